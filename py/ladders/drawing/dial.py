"""The face of a spinner: a wedge for each number, as wide as its chance."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ladders.drawing.layout import Point
from ladders.game.spinner import Spinner

RADIUS = 50
LEAST_LABELLED = 0.08
"""A thinner wedge has no room for its number."""


class Wedge(NamedTuple):
    face: int
    path: str
    label: Point | None


@dataclass(frozen=True)
class Dial:
    spinner: Spinner

    @property
    def wedges(self) -> list[Wedge]:
        return [
            Wedge(
                face,
                _outline(start, end),
                _at((start + end) / 2, 0.76 * RADIUS) if end - start >= LEAST_LABELLED else None,
            )
            for face, (start, end) in self._spans().items()
        ]

    def angle(self, face: int) -> int:
        """Degrees clockwise from the top to the middle of a face's wedge."""
        return round(180 * sum(self._spans()[face]))

    def _spans(self) -> dict[int, tuple[float, float]]:
        edges = list(accumulate(self.spinner.chances, initial=0.0))
        return {face: (edges[i], edges[i + 1]) for i, face in enumerate(self.spinner.faces)}


def _outline(start: float, end: float) -> str:
    # Two arcs, since one cannot draw the whole circle of a spinner with a single face.
    arcs = "".join(f"A{RADIUS},{RADIUS} 0 0 1 {_at(to)}" for to in ((start + end) / 2, end))
    return f"M0,0L{_at(start)}{arcs}z"


def _at(share: float, radius: float = RADIUS) -> Point:
    return Point(radius * math.sin(math.tau * share), -radius * math.cos(math.tau * share))
