"""A TOML file that can say which line a key is on, which tomllib cannot."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ladders.errors import GameError
from ladders.publish.authoring.sources import at, read_text

MAX_LINES = 1_000

Key = str | int
"""A table's key, or a place in a list."""


class TomlFile:
    def __init__(self, path: Path) -> None:
        self.path, text = path, read_text(path)
        self.lines = text.removesuffix("\n").split("\n")
        if len(self.lines) > MAX_LINES:
            raise GameError(f"{path} has over {MAX_LINES:,} lines. Put a long board in a file.")
        try:
            self.values = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            reason, _, place = str(error).rpartition(" (at ")
            line = re.match(r"line (\d+)", place)
            with at(path, int(line[1]) if line else len(self.lines)):
                raise GameError(f"This is not valid TOML. {reason}.") from None

    @contextmanager
    def at(self, *keys: Key) -> Iterator[None]:
        """Blame any error raised within on the line of these keys, such as "game", "size"."""
        try:
            yield
        except GameError:
            with at(self.path, self._line(keys)):
                raise

    def _line(self, keys: tuple[Key, ...]) -> int:
        """Read ever more of the file, closing any list that is open, until the keys appear."""
        last_whole = 0
        for count in range(1, len(self.lines) + 1):
            for closing in ("", "\n]"):
                with suppress(tomllib.TOMLDecodeError):
                    if _holds(tomllib.loads("\n".join(self.lines[:count]) + closing), keys):
                        return last_whole + 1
                    last_whole = count
        return 1


def _holds(values: Any, keys: tuple[Key, ...]) -> bool:
    try:
        for key in keys:
            values = values[key]
    except LookupError:
        return False
    return True
