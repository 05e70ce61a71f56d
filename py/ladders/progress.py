"""How long work reports to a command or a page."""

from collections.abc import Callable

Progress = Callable[[str, int, int], object]
"""Told what is being done, how many are done, and of how many; 0 if that is not yet known."""


def no_progress(*_: object) -> None:
    pass
