"""The one error that bad input raises, and the check that most input passes through."""

import re
from numbers import Integral

MAX_SEED = 2**32 - 1


class GameError(ValueError):
    """Input that cannot be used. Its message is a sentence fit for the page."""

    def __init__(self, *args: object, square: int = 0) -> None:
        super().__init__(*args)
        self.square = square
        """The square at fault, where a caller needs it to point to a line of a file."""


class PlacedError(GameError):
    """A mistake in an author's file, whose message begins with the file and the line."""


def quoted(value: object) -> str:
    """A value as a message shows it: in quotes, and short enough to read."""
    text = str(value)
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """`value` as an integer from `low` to `high`, or an error that calls it `name`."""
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,30}\s*", value):
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise GameError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(value)
