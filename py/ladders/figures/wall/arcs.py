"""Jumps as half ellipses over a line of squares, in a box 100 wide and from −50 to 50 high."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from ladders.drawing.axis import Axis
from ladders.figures.shared.effects import RARELY
from ladders.game.board import Jump

TALLEST = 42
THINNEST, THICKEST = 0.07, 1.0
"""In em. The thickest is a jump taken once a game, or the busiest if that is more."""


class Arc(NamedTuple):
    jump: Jump
    path: str
    width: float
    is_used: bool
    end: float
    """How far along the line it lands, as a percentage."""


def arcs(uses: Mapping[Jump, float], line: Axis, full: float) -> list[Arc]:
    """Ladders arch over and chutes swing under. One as long as `full` squares is the tallest."""
    busiest = max([1, *filter(math.isfinite, uses.values())])

    def across(square: int) -> float:
        return round(100 * (square - line.low) / (line.high - line.low), 2)

    def arc(jump: Jump) -> Arc:
        start, end = across(jump.start), across(jump.end)
        height = TALLEST * math.sqrt(abs(jump.length) / full)
        path = f"M{start},0A{abs(end - start) / 2:.2f},{height:.1f} 0 0 1 {end},0"
        width = max(THICKEST * min(uses[jump] / busiest, 1), THINNEST)
        return Arc(jump, path, round(width, 2), uses[jump] >= RARELY, end)

    return list(map(arc, uses))
