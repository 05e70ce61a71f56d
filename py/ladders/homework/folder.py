"""A class's files, from a folder or from a course platform's zip. Nothing is unpacked to disk."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from ladders.errors import GameError
from ladders.formats.text import MAX_FILE_BYTES, MAX_ZIP_BYTES
from ladders.homework.submission import Submission, read_file

MAX_FILES = 20_000
MAX_BYTES = (MAX_ZIP_BYTES, 200_000_000, MAX_FILE_BYTES)
"""For the platform's zip, a student's zip inside it, and a zip inside that."""

_CLUTTER = re.compile(
    r"(?:^|/)(?:__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$[^/]*|\._[^/]*"
    r"|\.(?:DS_Store|git|gitignore|ipynb_checkpoints|Rproj\.user|Rhistory|RData|venv))(?:/|$)"
)
"""What an operating system or an editor leaves among a person's files."""
_NAMES_ARE_UTF_8 = 0x800


def read_submissions(path: Path) -> Iterator[Submission]:
    """What each file in a folder or a zip says, in the order of their names."""
    if path.is_dir():
        for file in files_in(path):
            yield from _on_disk(_legible(os.fsencode(file.relative_to(path).as_posix())), file)
        return
    if not path.exists():
        raise GameError(f"There is no folder or file “{path}”.")
    _check_limits(f"“{path}”", 0, path.stat().st_size, MAX_BYTES[0])
    with path.open("rb") as opened:
        yield from _in_zip(opened, f"“{path}”", "", 0)


def files_in(folder: Path) -> list[Path]:
    """Every file under a folder, and every link and folder in it that leads nowhere we can go."""
    files = []
    for file in folder.rglob("*"):
        is_entered = file.is_dir() and not file.is_symlink() and os.access(file, os.R_OK)
        if not is_entered and not _CLUTTER.search(file.relative_to(folder).as_posix()):
            files.append(file)
        _check_limits(f"“{folder}”", len(files), 0, 0)
    return sorted(files, key=Path.as_posix)


def _on_disk(name: str, file: Path) -> list[Submission]:
    try:
        if not file.is_file():
            raise GameError("It is a broken link, or a folder or device that cannot be entered.")
        with file.open("rb") as opened:
            if _is_zip(name):
                return list(_in_zip(opened, "The zip", f"{name}/", 0))
            return read_file(name, opened.read(MAX_FILE_BYTES + 1))
    except GameError as error:
        return [Submission(name, fault=str(error))]
    except OSError as error:
        return [Submission(name, fault=f"It cannot be opened: {error.strerror}.")]


def _in_zip(file: IO[bytes], subject: str, prefix: str, depth: int) -> Iterator[Submission]:
    with _opened(file, subject) as archive:
        entries = archive.infolist()
        _check_limits(subject, len(entries), sum(e.file_size for e in entries), MAX_BYTES[depth])
        for entry in sorted(entries, key=_name_of):
            name = prefix + _name_of(entry)
            if name.endswith("/") or _CLUTTER.search(name):
                continue
            try:
                yield from _in_entry(archive, entry, name, depth + 1)
            except GameError as error:
                yield Submission(name, fault=str(error))
            except Exception:  # Each way of packing has errors of its own.
                yield Submission(name, fault="It is damaged, or has a password.")


def _in_entry(archive: ZipFile, entry: ZipInfo, name: str, depth: int) -> list[Submission]:
    with archive.open(entry) as opened:
        if not _is_zip(name):
            return read_file(name, opened.read(MAX_FILE_BYTES + 1))
        if depth == len(MAX_BYTES):
            raise GameError(f"Zips may lie only {depth} deep.")
        _check_limits("The zip", 0, entry.file_size, MAX_BYTES[depth])
        return list(_in_zip(io.BytesIO(opened.read()), "The zip", f"{name}/", depth))


def _opened(file: IO[bytes], subject: str) -> ZipFile:
    while True:
        try:
            return ZipFile(file)
        except UnicodeDecodeError as error:  # One name that is not the UTF-8 it claims to be.
            file.seek(0)
            mended = re.sub(rb"[\x80-\xff]", b"_", error.object)
            file = io.BytesIO(file.read().replace(error.object, mended))
        except Exception:
            raise GameError(f"{subject} is neither a folder nor a whole zip.") from None


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _NAMES_ARE_UTF_8:
        with suppress(UnicodeError):  # Many programs write UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return _legible(name.encode())


def _legible(name: bytes) -> str:
    return "".join(c if c.isprintable() else "\ufffd" for c in name.decode(errors="replace"))


def _check_limits(subject: str, files: int, size: int, most_bytes: int) -> None:
    if files > MAX_FILES:
        raise GameError(f"{subject} holds over {MAX_FILES:,} files, which is the limit.")
    if size > most_bytes:
        raise GameError(f"{subject} holds {size:,} bytes, and the limit is {most_bytes:,}.")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
