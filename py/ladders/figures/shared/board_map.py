"""The small boards as a map: the chute's start runs across it, and the ladder's start up it."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from ladders.drawing.axis import Axis
from ladders.drawing.layout import Point
from ladders.drawing.numbers import number
from ladders.drawing.shading import Shading, shade
from ladders.search.landscape.boards import BOARDS, CHUTE_STARTS, LADDER_STARTS, Starts
from ladders.search.landscape.exact import heights

ROWS, COLUMNS = LADDER_STARTS[::-1], CHUTE_STARTS
CELLS: list[Starts] = [(ladder, chute) for ladder in ROWS for chute in COLUMNS]
"""Row by row from the top, holes included. The page sends a cell's place in this list."""
HOLES = sorted(set(CELLS) - set(BOARDS))

_WHOLE_RADIUS = 1.3
"""The radius, in cells, of a disc that stands for everything."""
_LEAST_RADIUS = 0.04


def centre(board: Starts) -> Point:
    """In cells from the top left. A proposal that leaves the map stops just outside it."""
    ladder, chute = board
    across, down = chute - COLUMNS[0] + 0.5, ROWS[0] - ladder + 0.5
    return Point(min(max(across, -0.3), len(COLUMNS) + 0.3), min(max(down, -0.3), len(ROWS) + 0.3))


def tiles(boards: Iterable[Starts]) -> str:
    """One path that covers these cells."""
    return "".join(f"M{chute - COLUMNS[0]},{ROWS[0] - ladder}h1v1h-1z" for ladder, chute in boards)


def paint(shading: Shading) -> list[str]:
    """A path for each band of a shading by board, from the palest."""
    return [tiles(BOARDS[index] for index in band) for band in shading.squares]


def discs(shares: ArrayLike) -> str:
    """One path with a disc on each board, whose area is in proportion to its share."""
    radii = (_WHOLE_RADIUS * np.sqrt(shares)).round(2).tolist()
    return "".join(
        f"M{middle}m-{r},0a{r},{r} 0 1 0 0,-.001z"
        for middle, r in zip(_centres(), radii, strict=True)
        if r >= _LEAST_RADIUS
    )


@cache
def terrain() -> Shading:
    """The means, painted more strongly the shorter the game."""
    depths = -heights()
    scale = Axis("turns", depths.min(), depths.max(), lambda depth: number(-depth, 1))
    return shade(depths, scale, "mean")


@cache
def _centres() -> Sequence[str]:
    return [str(centre(board)) for board in BOARDS]
