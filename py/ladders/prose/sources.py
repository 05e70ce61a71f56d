"""An author's files: reading them, and saying where in them a mistake is."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

from ladders.errors import GameError, PlacedError, quoted
from ladders.formats.text import decoded

MAX_BYTES = 20_000_000


class Mistake(GameError):
    """An error that knows how many lines into a paragraph it lies."""

    def __init__(self, message: str, lines_in: int = 0) -> None:
        super().__init__(message)
        self.lines_in = lines_in


@contextmanager
def at(path: Path, line: int) -> Iterator[None]:
    """Name the file and the line in any error raised within that has none yet."""
    try:
        yield
    except PlacedError:
        raise
    except GameError as error:
        line += error.lines_in if isinstance(error, Mistake) else 0
        raise PlacedError(f"{path}, line {line}: {error}") from None


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """A sentence for a name that does not exist, with the likeliest one or else all of them."""
    names = list(known)
    close = get_close_matches(name, names, n=1, cutoff=0.75)
    advice = f"Did you mean {quoted(close[0])}?" if close else f"Choose from {', '.join(names)}."
    return f"There is no {kind} called {quoted(name)}. {advice}"


def slug(chapter: Path) -> str:
    """A chapter's name in links: that of 08-spinner.md is "spinner"."""
    return re.sub(r"\W+", "-", re.sub(r"^\d+-(?=.)", "", chapter.stem.lower()))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise GameError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(content) > MAX_BYTES:
        raise GameError(f"{path} is over {MAX_BYTES // 10**6} MB, which is the most for one file.")
    return content


def read_text(path: Path) -> str:
    return decoded(read_bytes(path)).replace("\r\n", "\n")
