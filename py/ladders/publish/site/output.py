"""Put a new site in the place of the old, without ever deleting somebody else's files."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ladders.errors import GameError
from ladders.publish.archives import read_tree, write_zip

INVENTORY = "built-files.txt"
_HEADING = "# `ladders build` made these files, and replaces them when it runs again."
_DROPPINGS = {".DS_Store", "Thumbs.db", "desktop.ini"}


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """An empty folder to build in, which becomes `out` only if the build succeeds."""
    out = out.resolve()
    try:
        _check_is_ours(out)
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as scratch:
            staging = Path(scratch, "new")
            staging.mkdir()
            yield staging
            inventory = "\n".join([_HEADING, *sorted(_files(staging)), ""])
            (staging / INVENTORY).write_text(inventory, encoding="utf-8", newline="\n")
            _check_is_ours(out)
            _swap(staging, out, Path(scratch, "old"))
    except OSError as error:
        where = error.filename or out
        raise GameError(f"Could not build the site: {where}: {error.strerror}.") from error


def zip_site(site: Path) -> Path:
    """Write the site as one archive beside its folder, with index.html at the top."""
    site = site.resolve()
    archive = site.with_name(f"{site.name}.zip")
    try:
        if archive.exists() and not _is_zipped_site(archive):
            raise GameError(f"{archive} exists, and no build made it. Move it first.")
        write_zip(archive, read_tree(site))
    except OSError as error:
        raise GameError(f"Could not write {archive}: {error.strerror}.") from error
    return archive


def _is_zipped_site(archive: Path) -> bool:
    return zipfile.is_zipfile(archive) and zipfile.Path(archive, INVENTORY).exists()


def _files(folder: Path) -> set[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths if path.name not in _DROPPINGS}


def _check_is_ours(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise GameError(f"{out} is a file. Choose a folder for the site.")
    if out == Path.cwd().resolve():
        raise GameError(
            f"{out} is the current folder, which a build would replace. Choose another."
        )
    inventory = out / INVENTORY
    listed = inventory.read_text("utf-8", "replace").splitlines() if inventory.is_file() else []
    if listed[:1] != [_HEADING]:
        if any(path.name not in _DROPPINGS for path in out.iterdir()):
            raise GameError(f"{out} holds files that no build made. Choose a new or empty folder.")
    elif strangers := _files(out) - {INVENTORY, *listed}:
        raise GameError(
            f"{out} holds {min(strangers)}, which no build made and a new one would delete. "
            "Move it, or choose another folder."
        )


def _swap(new: Path, out: Path, old: Path) -> None:
    if out.exists():
        out.rename(old)
    try:
        new.rename(out)
    except OSError:
        if old.exists():
            old.rename(out)
        raise
