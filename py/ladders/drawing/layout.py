"""Where each square lies in a picture of a board: rows snake upwards from the bottom left."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

CELL = 40


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{round(self.x, 1):zg},{round(self.y, 1):zg}"


@dataclass(frozen=True)
class Layout:
    """A board of `size` squares, with square 0 in a row of its own below square 1."""

    size: int

    @property
    def columns(self) -> int:
        return max(3, math.isqrt(self.size - 1) + 1)

    @property
    def rows(self) -> int:
        return -(-self.size // self.columns)

    @property
    def is_dense(self) -> bool:
        """Whether the squares are too small to hold much."""
        return self.columns > 12

    @property
    def width(self) -> int:
        return self.columns * CELL

    @property
    def height(self) -> int:
        return (self.rows + 1) * CELL

    def corner(self, square: int) -> Point:
        """The top left of a square."""
        if square == 0:
            return Point(0, self.rows * CELL)
        row, steps = divmod(square - 1, self.columns)
        column = self.columns - 1 - steps if row % 2 else steps
        return Point(column * CELL, (self.rows - 1 - row) * CELL)

    def spot(self, square: int) -> Point:
        """Where jumps, arrows and tokens meet a square: clear of the number in its corner."""
        x, y = self.corner(square)
        return Point(x + 0.58 * CELL, y + 0.64 * CELL)

    def tiles(self, squares: Iterable[int]) -> str:
        """One path that covers these squares."""
        return "".join(map(_outlines(self).__getitem__, squares))

    def text(self, labels: Iterable[str]) -> Markup:
        """A label at the corner of each square, from 0. One element is quicker to lay out."""
        placed = zip(_span_tags(self), labels, strict=False)
        spans = (f"{tag}{escape(label)}</tspan>" for tag, label in placed if label)
        return Markup(f"<text>{''.join(spans)}</text>")


@lru_cache(maxsize=4)
def _span_tags(layout: Layout) -> list[str]:
    return [f'<tspan x="{x}" y="{y}">' for x, y in map(layout.corner, range(layout.size + 1))]


@lru_cache(maxsize=4)
def _outlines(layout: Layout) -> list[str]:
    corners = map(layout.corner, range(layout.size + 1))
    return [f"M{corner}h{CELL}v{CELL}h-{CELL}z" for corner in corners]
