"""A square matrix as a picture: one path for each shade, and its entries as one line of text."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladders.drawing.axis import Axis, Tick, round_numbers
from ladders.drawing.chart import Idea
from ladders.drawing.numbers import compact, number
from ladders.drawing.shading import BANDS, shade
from ladders.markov.arrays import Matrix

FEW = 11
"""With no more rows than this, each has room for a label, and each cell for its entry."""

Texts = NDArray[np.object_]


class Side(NamedTuple):
    """The colour of the entries of one sign, and what the legend calls them."""

    idea: Idea
    label: str = ""


class Key(NamedTuple):
    """A strip of the legend: the values of its palest and its strongest shade."""

    idea: Idea
    palest: str
    strongest: str


PLAIN = Side("exact")


@dataclass(frozen=True, eq=False)
class Heatmap:
    """`values[i, j]` is from `squares[i]` to `squares[j]`. Its size is shaded along `scale`."""

    title: str
    values: Matrix
    texts: Texts
    """Each entry as the read-out says it; empty where there is nothing to say."""
    squares: Sequence[int]
    scale: Axis
    summary: str
    positive: Side = PLAIN
    negative: Side | None = None
    tints: Mapping[Idea, NDArray[np.bool_]] = field(default_factory=dict)
    """Entries that take another idea's colour, whatever their sign."""
    names: Sequence[str] = ()
    """What to call the rows, if not by their squares."""

    @property
    def size(self) -> int:
        return len(self.squares)

    @property
    def has_room(self) -> bool:
        return self.size <= FEW

    @property
    def keys(self) -> list[Key]:
        write, low, high = self.scale.format, self.scale.low, self.scale.high
        return [
            Key(side.idea, write(sign * low), f"{write(sign * high)} {side.label}")
            for sign, side in ((-1, self.negative), (1, self.positive))
            if side
        ]

    @cached_property
    def entries(self) -> str:
        """Row after row, for the page to read out by position."""
        return ";".join(self.texts.ravel().tolist())

    @cached_property
    def ticks(self) -> tuple[Tick, ...]:
        labels = self.names or self.squares
        rows = range(self.size) if self.has_room else self._round_rows()
        return tuple(Tick(self.middle(row), short(str(labels[row]))) for row in rows)

    @property
    def legend(self) -> list[tuple[str, str]]:
        return [
            (f"bars {key.idea} shade-{band}", text)
            for key in self.keys
            for band, text in ((1, key.palest), (BANDS, key.strongest))
        ]

    def middle(self, row: int) -> float:
        """The middle of a row or column, as a percentage."""
        return round(100 * (row + 0.5) / self.size, 2)

    @cached_property
    def paths(self) -> list[tuple[str, str]]:
        """The classes and outline of each shade."""
        bands = shade(np.minimum(abs(self.values), self.scale.high), self.scale).bands
        sides = [self.negative, self.positive, *map(Side, self.tints)]
        colours = (self.values > 0).astype(np.intp)
        for colour, entries in enumerate(self.tints.values(), 2):
            colours[entries] = colour
        # Each cell gets the place of its paint in this list, counting from 1.
        paints = product(sides, range(1, BANDS + 1))
        outlines = _outlines((BANDS * colours + bands) * (bands > 0))
        return [
            (f"{side.idea} shade-{band}", outlines[paint])
            for paint, (side, band) in enumerate(paints, 1)
            if side and paint in outlines
        ]

    def _round_rows(self) -> list[int]:
        marks = round_numbers(self.squares[0], self.squares[-1], whole=True)
        return list(dict.fromkeys(bisect_left(self.squares, mark) for mark in marks))


def short(name: str) -> str:
    return name if len(name) <= 5 else f"{name[:4]}…"


def written(
    values: Matrix, where: NDArray[np.bool_] | None = None, digits: int = 2, signed: bool = False
) -> Texts:
    """Entries as text, to so many significant digits. By default, zeros are left blank."""
    where = values != 0 if where is None else where
    rounded = _significant(values[where], digits)
    # Thousands of entries share a few hundred values, and only those need formatting.
    rising = np.sort(rounded)
    distinct = np.append(rising[:1], rising[1:][rising[1:] != rising[:-1]])
    words = ["", *(_word(value, signed) for value in distinct.tolist())]
    choices = np.zeros(values.shape, dtype=np.intp)
    choices[where] = 1 + np.searchsorted(distinct, rounded)
    texts: Texts = np.array(words, dtype=object)[choices]
    return texts


def _significant(values: Matrix, digits: int) -> Matrix:
    unit = 10 ** (np.floor(np.log10(abs(values).clip(1e-290, 1e290))) + 1 - digits)
    rounded: Matrix = np.rint(values / unit) * unit
    return rounded


@lru_cache(maxsize=4096)
def _word(value: float, signed: bool) -> str:
    return "+" * (signed and value > 0) + (compact if math.isfinite(value) else number)(value)


def _outlines(paints: NDArray[np.intp]) -> dict[int, str]:
    """A path round the cells of each paint but 0. Like cells side by side make one rectangle."""
    begins = np.ones(paints.shape, dtype=bool)
    begins[:, 1:] = paints[:, 1:] != paints[:, :-1]
    cells = np.flatnonzero(begins)
    widths, used = np.diff(cells, append=paints.size), paints.ravel()[cells].astype(np.uint8)
    counts = np.bincount(used, minlength=1)
    runs = used.argsort(kind="stable")[counts[0] :]
    # Each rectangle is placed relative to the last of its paint, which compresses well.
    corners = np.stack(np.divmod(cells[runs], len(paints))[::-1])
    steps = np.diff(corners, prepend=0)
    bounds = counts.cumsum() - counts[0]
    firsts = bounds[:-1][counts[1:] > 0]
    steps[:, firsts] = corners[:, firsts]
    across, down, wide = _commands(len(paints))
    words = np.column_stack([across[steps[0]], down[steps[1]], wide[widths[runs]]]).ravel().tolist()
    return {
        paint: "".join(words[3 * first : 3 * last])
        for paint, (first, last) in enumerate(pairwise(bounds.tolist()), 1)
        if first < last
    }


@lru_cache(maxsize=4)
def _commands(size: int) -> Texts:
    """A path's text for each step across, step down and width. Negative ones count from the end."""
    numbers = [*range(size + 1), *range(-size, 0)]
    return np.array([(f"m{n} ", str(n), f"h{n}v1h-{n}z") for n in numbers], dtype=object).T
