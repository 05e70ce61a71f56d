"""The files that a command reads and writes. It never writes over one that it has read."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ladders.cli.output import err
from ladders.errors import GameError, quoted
from ladders.formats.text import MAX_FILE_BYTES, decoded
from ladders.publish.saving import save

inputs: list[os.stat_result] = []
"""The files that this run has read, by identity, since one file may have several names."""


def read_input(name: str, if_missing: str = "") -> bytes:
    """The bytes of a file, or for "-" of standard input: just enough to see if it is too long."""
    try:
        if name == "-":
            return _read(sys.stdin.buffer)
        with Path(name).open("rb") as file:
            return _read(file)
    except FileNotFoundError:
        raise GameError(f"There is no file “{name}”. {if_missing}".strip()) from None
    except OSError as error:
        raise GameError(f"Cannot read {quoted(name)}: {error.strerror}.") from None


def _read(file: BinaryIO) -> bytes:
    with suppress(io.UnsupportedOperation):  # It is no file of the system's.
        if stat.S_ISREG((identity := os.fstat(file.fileno())).st_mode):
            inputs.append(identity)
    return file.read(MAX_FILE_BYTES + 1)


def write_text(text: str, path: Path | None) -> None:
    """Write UTF-8 to a file or to standard output, whatever the terminal's code page."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        sys.stdout.write(text)
    else:
        write_bytes(text.encode(), path)


def write_bytes(content: bytes, path: Path | None) -> None:
    """Write a file's own bytes, in whatever encoding they are, to a file or standard output."""
    if path:
        write_file(path, content)
        err.print(f"Wrote {path}", style="dim")
    elif isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.buffer.write(content)
    else:
        sys.stdout.write(decoded(content))


def write_file(path: Path, content: bytes) -> None:
    check_writable(path)
    with _writing(path):
        save(path, content)


def check_writable(path: Path) -> None:
    """Refuse now a file that could not be written later, or that is this command's input."""
    with _writing(path):
        if path.exists() and any(os.path.samestat(path.stat(), each) for each in inputs):
            raise GameError(f"“{path}” is this command's input, and would be lost. Choose another.")
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            reason = "It is a folder" if path.is_dir() else "Permission denied"
            raise GameError(f"Cannot write “{path}”: {reason}.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GameError(f"Cannot write “{path}”: {error.strerror}.") from None
