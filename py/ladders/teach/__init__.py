"""The door that teach.html calls, with the instructor's files in the working folder."""

import json
import re
import tempfile
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from ladders.errors import GameError
from ladders.progress import Progress
from ladders.prose.sources import read_bytes

_TASKS = {
    "columns": "marking:columns_in",
    "mark": "marking:mark",
    "preview": "setting:preview",
    "quiz": "setting:write_quiz",
    "site": "setting:build",
}


def handle(request: str, progress: Progress) -> str:
    """JSON in and out. A reply's bytes go in base 64."""
    arguments: dict[str, Any] = json.loads(request)
    task = resolve_name(f"ladders.teach.{_TASKS[arguments.pop('task')]}")
    try:
        with _laid_out(arguments.pop("course", [])) as course:
            reply = task(progress, course, **arguments)
    except GameError as refusal:
        reply = {"error": str(refusal)}
    return json.dumps(reply, default=lambda content: b64encode(content).decode())


@contextmanager
def _laid_out(names: Sequence[str]) -> Iterator[Path | None]:
    """The course's file, among the others. A browser drops their folders, so those are put back."""
    courses = [name for name in names if name.lower().endswith(".toml")]
    if names and len(courses) != 1:
        raise GameError(
            "Choose one .toml file, with the chapters, models and pictures that it uses."
        )
    files = {name: read_bytes(Path(name)) for name in names}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "a/b/course")  # With room for paths that begin with "..".
        folder.mkdir(parents=True)
        try:
            for name in courses:
                _place(folder / name, files, Path(scratch))
            yield folder / courses[0] if courses else None
        except GameError as error:
            raise GameError(str(error).replace(f"{folder}/", "")) from None


def _place(path: Path, files: dict[str, bytes], within: Path) -> None:
    """Write a file, and then each that it names, where it names it."""
    if path.exists() or not path.resolve().is_relative_to(within.resolve()):
        return
    path.resolve().parent.mkdir(parents=True, exist_ok=True)
    path.resolve().write_bytes(files[path.name])
    if path.suffix.lower() in (".toml", ".md"):
        text = files[path.name].decode(errors="replace").replace("%20", " ")
        for name in files:
            named = rf"""["'(<:] *([^"'(<:\n]*/)?{re.escape(name)}"""
            for folders in {"", *re.findall(named, text)}:
                _place(path.parent / folders / name, files, within)
