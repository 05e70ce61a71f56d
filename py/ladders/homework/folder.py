"""A class's files, from a folder or from a course platform's zip. Nothing is unpacked to disk."""

import io
import lzma
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from ladders.errors import GameError
from ladders.formats.text import MAX_FILE_BYTES
from ladders.homework.submission import Submission, read_submission

MAX_FILES = 20_000
MAX_BYTES = 1_000_000_000

_DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)
"""What zipfile raises for an archive that is cut short, has a password, or is packed oddly."""


def read_submissions(path: Path) -> list[Submission]:
    """What each file in a folder or a zip says, in the order of their names."""
    if not path.exists():
        raise GameError(f"There is no folder or file “{path}”.")
    if not path.is_dir():
        return list(_in_zip(path, "", MAX_BYTES))
    files = []
    for file in path.rglob("*"):
        if file.is_file() and not _is_clutter(name := file.relative_to(path).as_posix()):
            files.append((name, file))
        _check_limits(f"“{path}”", len(files), 0, MAX_BYTES)
    return [each for name, file in sorted(files) for each in _on_disk(name, file)]


def _on_disk(name: str, file: Path) -> list[Submission]:
    try:
        if _is_archive(name):
            return list(_in_zip(file, f"{name}/", MAX_BYTES))
        with file.open("rb") as opened:
            return [read_submission(name, opened.read(MAX_FILE_BYTES + 1))]
    except (GameError, OSError) as error:
        return [Submission(name, fault=str(error))]


def _in_zip(file: Path | io.BytesIO, prefix: str, most_bytes: int) -> Iterator[Submission]:
    subject = f"“{file}”" if isinstance(file, Path) else "The zip"
    if isinstance(file, Path):
        _check_limits(subject, 0, file.stat().st_size, most_bytes)
    try:
        archive = ZipFile(file)
    except _DAMAGE:
        raise GameError(f"{subject} is neither a folder nor a whole zip.") from None
    with archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        _check_limits(subject, len(entries), sum(each.file_size for each in entries), most_bytes)
        for entry in entries:
            if entry.is_dir() or _is_clutter(name := prefix + entry.filename):
                continue
            try:
                with archive.open(entry) as opened:
                    data = opened.read(MAX_FILE_BYTES + 1)
                if _is_archive(name) and isinstance(file, Path):  # A student's own zip.
                    yield from _in_zip(io.BytesIO(data), f"{name}/", MAX_FILE_BYTES)
                else:
                    yield read_submission(name, data)
            except GameError as error:
                yield Submission(name, fault=str(error))
            except _DAMAGE:
                yield Submission(name, fault="It is damaged, or has a password.")


def _check_limits(subject: str, files: int, size: int, most_bytes: int) -> None:
    if files > MAX_FILES:
        raise GameError(f"{subject} holds over {MAX_FILES:,} files, which is the limit.")
    if size > most_bytes:
        raise GameError(f"{subject} holds {size:,} bytes, and the limit is {most_bytes:,}.")


def _is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    """Whether an operating system or an editor put it there."""
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in parts)
