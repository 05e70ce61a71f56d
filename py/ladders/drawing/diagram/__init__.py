"""A state diagram: a disc for each state, an arrow for each chance, and labels that keep clear."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from textwrap import wrap
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from ladders.drawing import shapes
from ladders.drawing.chart import Idea
from ladders.drawing.diagram.labels import Label, half_size, place_labels
from ladders.drawing.diagram.places import Places, arrange
from ladders.drawing.diagram.routes import Routes, route
from ladders.drawing.layout import Point

MOST_STATES = 12
"""With more, a matrix is easier to read as a heat map."""
MOST_LABELS = 36
MOST_UNCLEAR = 2
LONGEST_LINE = 10
"""Of a name in its disc."""
PHONE_WIDTH = 400
"""A diagram that is any wider is hard to read on a phone."""


class Edge(NamedTuple):
    """An entry of a transition matrix that is not 0. States are counted from 0."""

    start: int
    end: int
    chance: float
    text: str
    idea: Idea = "exact"

    @property
    def weight(self) -> float:
        """The width of its arrow."""
        return round(1 + 1.6 * self.chance, 1)

    @property
    def opacity(self) -> float:
        """Of its arrow, if that has no label."""
        return round(0.18 + 0.7 * self.chance, 2)


class Arrow(NamedTuple):
    edge: Edge
    curve: shapes.Curve
    label: Point | None
    is_cut: bool
    """Whether its label lies on it, and not beside it."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Diagram:
    names: tuple[str, ...]
    edges: tuple[Edge, ...]
    given: tuple[Point, ...] = ()
    """The middle of each disc, unless the diagram is to lay itself out."""
    chosen: int = 0
    """The state whose arrows keep their labels if there is no room for all."""
    is_turned: bool = False

    @cached_property
    def lines(self) -> list[list[str]]:
        """Each name as its disc has it."""
        return list(map(_lines, self.names))

    @cached_property
    def has_words(self) -> bool:
        """Whether the names need smaller letters than numbers do."""
        return max(map(len, self.names)) > 2

    @cached_property
    def radius(self) -> int:
        corners = (
            math.hypot(max(map(_width, lines)) / 2, 13 * (len(lines) - 1)) for lines in self.lines
        )
        return max(21, round(max(corners)) + 4)

    @cached_property
    def places(self) -> tuple[Point, ...]:
        if self.given:
            return self.given
        pairs = frozenset((min(a, b), max(a, b)) for a, b, *_ in self.edges if a != b)
        places = arrange(len(self.names), pairs)
        places = self._spacing(places) * (1j * places.conjugate() if self.is_turned else places)
        return tuple(Point(round(place.real), round(place.imag)) for place in places.tolist())

    def _spacing(self, places: Places) -> float:
        """A few states spread out, and many close up until an arrow has just room for its label."""
        disc, size = 2 * self.radius, max(np.ptp(places.real), 1.15 * np.ptp(places.imag), 1)
        if places.imag.any():
            room, least = min(170 + 9 * len(self.edges), 400), 52
        else:
            needs_a_row = size * (disc + 34) + disc > PHONE_WIDTH and not self.is_turned
            room, least = 520 if needs_a_row else 300, 30 if self.is_turned else 34
        return float(np.clip(room / size, disc + least, disc + 140))

    @cached_property
    def arrows(self) -> list[list[Arrow]]:
        """The arrows out of each state."""
        arrows: list[list[Arrow]] = [[] for _ in self.names]
        for index, (edge, curve) in enumerate(zip(self.edges, self._routes.curves, strict=True)):
            label = self._labels.get(index)
            middle = Point(label.middle.real, label.middle.imag) if label else None
            arrows[edge.start].append(Arrow(edge, curve, middle, bool(label and label.is_on_arrow)))
        return arrows

    @property
    def is_crowded(self) -> bool:
        return len(self._labels) < len(self.edges)

    @property
    def remark(self) -> str:
        """A sentence about the arrows that have no label, if there are any."""
        bare = [edge for index, edge in enumerate(self.edges) if index not in self._labels]
        if not bare:
            return ""
        if len({edge.text for edge in bare}) == 1:
            return f"Each arrow without a label has chance {bare[0].text}."
        if all(map(self._is_faint, bare)):
            return f"Arrows with a chance under 1/{len(self.names)} have no label."
        return f"Only arrows from {self.names[self.chosen]} have labels; thicker ones are likelier."

    @cached_property
    def box(self) -> Box:
        """The least that holds it all, with a margin."""
        discs, rim = self._discs, (self.radius + 4) * (1 + 1j)
        corners = [
            label.middle + side * half_size(self.edges[index].text)
            for index, label in self._labels.items()
            for side in (-1, 1)
        ]
        points = np.concatenate([discs - rim, discs + rim, self._routes.points.ravel(), corners])
        left, right = round(points.real.min()) - 5, round(points.real.max()) + 5
        top, bottom = round(points.imag.min()) - 5, round(points.imag.max()) + 5
        return Box(left, top, right - left, bottom - top)

    @property
    def is_long(self) -> bool:
        """Whether it needs the whole width of a figure."""
        return self.box.width > max(PHONE_WIDTH, 2.5 * self.box.height)

    @cached_property
    def upright(self) -> "Diagram | None":
        """A long diagram stood on end, for a phone. None if it does well enough as it is."""
        is_wide = self.box.width > max(PHONE_WIDTH, 1.5 * self.box.height)
        return replace(self, is_turned=True) if is_wide and not self.given else None

    @cached_property
    def _discs(self) -> Places:
        return np.array([complex(*place) for place in self.places])

    @cached_property
    def _routes(self) -> Routes:
        ends = tuple(edge[:2] for edge in self.edges)
        return route(tuple(self._discs.tolist()), self.radius, ends)

    @cached_property
    def _labels(self) -> dict[int, Label]:
        """By edge: all if they can be read, or all but the faint, or else the chosen state's."""
        every = list(range(len(self.edges)))
        strong = [index for index in every if not self._is_faint(self.edges[index])]
        for edges in (every, strong) if strong != every else (every,):
            if len(edges) <= MOST_LABELS:
                labels = self._labels_for(edges)
                unclear = sum(not label.is_clear for label in labels.values())
                if len(labels) == len(edges) and unclear <= MOST_UNCLEAR:
                    return labels
        return self._labels_for([i for i in every if self.edges[i].start == self.chosen])

    def _is_faint(self, edge: Edge) -> bool:
        """Whether it is less likely than a jump to any state at random."""
        return edge.chance * len(self.names) < 1 - 1e-9

    def _labels_for(self, edges: list[int]) -> dict[int, Label]:
        texts = [self.edges[index].text for index in edges]
        placed = place_labels(texts, self._routes.points[edges], self._discs, self.radius)
        return {edges[row]: label for row, label in placed.items()}


def _lines(name: str) -> list[str]:
    """A name on one line or two, and cut short if even that is too long."""
    even = min(max(6, math.ceil(len(name) / 2), *map(len, name.split())), LONGEST_LINE)
    lines = wrap(name, even) or [""]
    lines = lines if len(lines) <= 2 else wrap(name, LONGEST_LINE)
    return lines if len(lines) <= 2 else [lines[0], lines[1][: LONGEST_LINE - 1] + "…"]


def _width(line: str) -> float:
    """An estimate, since the reader's font is not at hand."""
    return sum(map(_letter_width, line))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 16
    return 11 if letter.isupper() or letter in "mw" else 8.2
