"""A chart that needs no script: marks stretch with its box, and labels sit at percentages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ladders.drawing.axis import Axis

WIDTH, HEIGHT = 1000, 400
"""The units that marks are drawn in, before they are stretched."""

Idea = Literal["exact", "simulated", "mean", "ladder", "chute", "quiet", "ink"]
"""What a mark stands for. Each idea has one colour, in prose, formula and figure."""

_LETTER = 2.7
"""The width of a letter, as a percentage of the narrowest chart."""


class Mark(NamedTuple):
    shape: str
    idea: Idea
    path: str
    label: str


class Label(NamedTuple):
    x: float
    y: float
    text: str
    idea: Idea
    anchor: str
    row: int = 0


@dataclass
class Chart:
    """Add marks, then `tabulate` what they show. A mark with a label joins the legend."""

    title: str
    x: Axis
    y: Axis
    summary: str = ""
    """What the chart shows, in a sentence, for a reader who cannot see it."""
    marks: list[Mark] = field(default_factory=list)
    landmarks: list[Label] = field(default_factory=list)
    notes: list[Label] = field(default_factory=list)
    table: Mapping[str, Sequence[object]] = field(default_factory=dict)
    stops: str = ""

    def line(
        self, xs: ArrayLike, ys: ArrayLike, idea: Idea, label: str = "", dashed: bool = False
    ) -> None:
        points = self._points(xs, ys)
        path = "M" + " ".join(points) if points else ""
        self.marks.append(Mark("dashed" if dashed else "line", idea, path, label))

    def faint_line(self, xs: ArrayLike, ys: ArrayLike, idea: Idea) -> None:
        """A thin line, for detail behind the others."""
        self.line(xs, ys, idea)
        self.marks[-1] = self.marks[-1]._replace(shape="faint")

    def dots(
        self, xs: ArrayLike, ys: ArrayLike, idea: Idea, label: str = "", large: bool = False
    ) -> None:
        path = "".join(f"M{point}h.01" for point in self._points(xs, ys))
        self.marks.append(Mark("large-dots" if large else "dots", idea, path, label))

    def band(
        self, xs: ArrayLike, lows: ArrayLike, highs: ArrayLike, idea: Idea, label: str = ""
    ) -> None:
        """The area between two curves. Either may be a single number."""
        outline = self._points(xs, highs) + self._points(xs, lows)[::-1]
        self.marks.append(Mark("band", idea, f"M{' '.join(outline)}z" if outline else "", label))

    def bars(
        self, xs: ArrayLike, ys: ArrayLike, idea: Idea, label: str = "", width: float = 0.8
    ) -> None:
        """Bars from 0, centred on `xs` and `width` wide, in the x axis's units."""
        centres = np.asarray(xs, float)
        floor = f"{HEIGHT * (1 - self.y.percent(0) / 100):.1f}"
        corners = zip(
            self._points(centres - width / 2, ys),
            self._points(centres + width / 2, ys),
            strict=True,
        )
        path = "".join(
            f"M{left} {right}V{floor}H{left.partition(',')[0]}z"
            for left, right in corners
            if left.partition(",")[2] != floor
        )
        self.marks.append(Mark("bars", idea, path, label))

    def landmark(self, x: float, text: str, idea: Idea = "quiet") -> None:
        """A labelled upright rule, if `x` is on the chart. Labels that would collide stack."""
        if not self.x.low <= x <= self.x.high:
            return
        place = round(float(self.x.percent(x)), 2)
        label = Label(place, 0, text, idea, "start" if place + len(text) * _LETTER < 103 else "end")
        while any(_collide(label, other) for other in self.landmarks):
            label = label._replace(row=label.row + 1)
        self.landmarks.append(label)

    def note(self, x: float, y: float, text: str, idea: Idea = "ink") -> None:
        """A label just above a point."""
        across, up = round(float(self.x.percent(x)), 2), round(float(self.y.percent(y)), 2)
        half = len(text) * _LETTER / 2
        anchor = "start" if across < half else "end" if across > 100 - half else "middle"
        self.notes.append(Label(across, round(100 - up, 2), text, idea, anchor))

    def tabulate(
        self, xs: ArrayLike, ys: ArrayLike, columns: Mapping[str, Sequence[object]]
    ) -> None:
        """The chart's data table, one row for each point. The read-out shows the same rows."""
        across, up = self.x.percent(xs), np.nan_to_num(self.y.percent(ys))
        self.stops = " ".join(_each("%.12g,%.1f,%.1f", xs, across, 100 - up))
        self.table = columns

    @property
    def legend(self) -> list[tuple[str, str]]:
        return [(f"{mark.shape} {mark.idea}", mark.label) for mark in self.marks if mark.label]

    def _points(self, xs: ArrayLike, ys: ArrayLike) -> list[str]:
        """Each point as SVG writes it. A point that is not finite is left out."""
        x, y = np.broadcast_arrays(np.asarray(xs, float), np.asarray(ys, float))
        finite = np.isfinite(x) & np.isfinite(y)
        across = self.x.percent(x[finite]) * (WIDTH / 100)
        down = HEIGHT * (1 - self.y.percent(y[finite]) / 100)
        return _each("%.1f,%.1f", across, down)


def _each(pattern: str, *columns: ArrayLike) -> list[str]:
    """The pattern filled in with each row. One long format is quicker than many short ones."""
    rows = np.array(columns, dtype=float).T
    return (f"{pattern} " * len(rows) % tuple(rows.ravel().tolist())).split()


def _collide(one: Label, other: Label) -> bool:
    (left, right), (other_left, other_right) = _extent(one), _extent(other)
    return one.row == other.row and left < other_right and other_left < right


def _extent(label: Label) -> tuple[float, float]:
    width = (len(label.text) + 1) * _LETTER
    return (label.x, label.x + width) if label.anchor == "start" else (label.x - width, label.x)
