"""An axis: where values fall along a chart, and which of them get a label."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladders.drawing.numbers import compact

MOST_TICKS = 6


class Tick(NamedTuple):
    percent: float
    label: str


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    format: Callable[[float], str] = compact
    log: bool = False
    whole: bool = False
    """Whether only whole numbers make sense as ticks."""
    at: Sequence[float] | None = None
    """Where to put the ticks, if not at round numbers."""

    def percent(self, values: ArrayLike) -> NDArray[np.float64]:
        """How far along the axis each value lies. Values beyond an end stop there."""
        place = np.minimum(np.maximum(np.asarray(values, float), self.low), self.high)
        low, high = self.low, self.high
        if self.log:
            place, low, high = np.log(place), np.log(low), np.log(high)
        return np.asarray(100 * (place - low) / (high - low or 1))

    @property
    def ticks(self) -> list[Tick]:
        values = self._round_values() if self.at is None else self.at
        places = self.percent(values).round(2).tolist()
        return [Tick(place, self.format(v)) for place, v in zip(places, values, strict=True)]

    def _round_values(self) -> list[float]:
        if not self.log:
            return round_numbers(self.low, self.high, self.whole)
        powers = round_numbers(math.log10(self.low), math.log10(self.high), whole=True)
        if len(powers) > 2:
            return [10.0**power for power in powers]
        decades = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        finer = (digit * 10.0**power for power in decades for digit in (1, 2, 5))
        return [value for value in finer if self.low <= value <= self.high]


def round_up(value: float) -> float:
    """A round number a little above `value`, for the top of an axis that starts at 0."""
    if not 0 < value < math.inf:
        return 1.0
    step = round_step(value / (MOST_TICKS - 1))
    return step * math.ceil(value / step - 1e-9)


def round_numbers(low: float, high: float, whole: bool) -> list[float]:
    """A few evenly spaced round numbers, from `low` to `high`."""
    if high <= low:
        return [low]
    step = max(round_step((high - low) / MOST_TICKS), 1 if whole else 0)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


def round_step(least: float) -> float:
    """The first of …, 0.5, 1, 2, 5, 10, 20, … that is at least so much."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(digit * decade for digit in (1, 2, 5, 10) if digit * decade >= least * (1 - 1e-9))
