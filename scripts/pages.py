"""What the Pages workflow publishes: the essay, the student edition, and each zip in editions/."""

import os
import shutil
import sys
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from ladders.errors import GameError
from ladders.publish.authoring.course import read_course
from ladders.publish.site.build import build_site
from ladders.publish.site.output import zip_site

SITE, COURSE, DROPPED = Path("essay"), Path("examples/student.toml"), Path("editions")
INSTEAD = (
    "Anyone can read a public repository, and its history, so set other questions. "
    "Build their site in teach.html, and upload only its zip to the folder editions/."
)


def check_course() -> None:
    edition = read_course(COURSE)
    if edition.student and edition.has_own_answers and os.environ.get("IS_PRIVATE") != "true":
        raise GameError(f"{COURSE} has answers or a model of its own. {INSTEAD}")


def pages_in(path: Path) -> dict[PurePosixPath, bytes]:
    """A zip's files, from the folder of its index.html: some systems zip a folder with its name."""
    try:
        with ZipFile(path) as archive:
            entries = (each for each in archive.infolist() if not each.is_dir())
            files = {PurePosixPath(each.filename): archive.read(each) for each in entries}
    except BadZipFile:
        raise GameError(f"{path} is not a zip, or is cut short. Upload it again.") from None
    if courses := [name for name in files if name.suffix == ".toml" and "assets" not in name.parts]:
        raise GameError(f"{path} holds {courses[0]}, which is not for students. {INSTEAD}")
    if any(name.is_absolute() or ".." in name.parts for name in files):
        raise GameError(f"{path} has a file outside its own folder.")
    if not (tops := [name.parent for name in files if name.name == "index.html"]):
        raise GameError(f"{path} has no index.html. Upload a site's zip, and not a quiz's.")
    top = min(tops, key=lambda folder: len(folder.parts))
    return {name.relative_to(top): data for name, data in files.items() if name.is_relative_to(top)}


def publish() -> None:
    check_course()
    dropped = {path: pages_in(path) for path in sorted(DROPPED.glob("*.[zZ][iI][pP]"))}
    build_site(SITE)
    build_site(Path("student"), COURSE)
    for made in (zip_site(SITE), zip_site(Path("student")), Path("student")):
        shutil.move(made, SITE)
    for path, files in dropped.items():
        if (folder := SITE / path.stem).exists():
            raise GameError(f"The site already has “{path.stem}”. Give {path} another name.")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


if __name__ == "__main__":
    try:
        publish()
    except GameError as refusal:
        sys.exit(f"::error::{refusal}")  # GitHub shows this on the run's first page.
