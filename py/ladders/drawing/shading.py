"""Values as bands of one colour, so that a whole grid is drawn with a few paths."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladders.drawing.axis import Axis
from ladders.drawing.chart import Idea

BANDS = 8


class Shading(NamedTuple):
    """`bands` runs from 1 to BANDS along `scale`. Band 0 is left unpainted."""

    bands: NDArray[np.intp]
    scale: Axis
    idea: Idea

    @property
    def ends(self) -> tuple[str, str]:
        """The values of the palest shade and of the strongest, in words."""
        scale = self.scale
        return scale.format(scale.low), f"{scale.format(scale.high)} {scale.label}"

    @property
    def legend(self) -> list[tuple[str, str]]:
        palest, strongest = self.ends
        return [
            (f"bars {self.idea} shade-1", palest),
            (f"bars {self.idea} shade-{BANDS}", strongest),
        ]

    @property
    def squares(self) -> list[list[int]]:
        """For each band from 1, the indices of the values that fall in it."""
        squares: list[list[int]] = [[] for _ in range(BANDS + 1)]
        for square, band in enumerate(self.bands.tolist()):
            squares[band].append(square)
        return squares[1:]


def shade(values: ArrayLike, scale: Axis, idea: Idea = "exact") -> Shading:
    """Band each value along `scale`. Zeros, and values that are not finite, get no paint."""
    numbers = np.asarray(values, float)
    painted, bands = np.isfinite(numbers) & (numbers != 0), np.zeros(numbers.shape, dtype=np.intp)
    bands[painted] = np.minimum(scale.percent(numbers[painted]) * (BANDS / 100), BANDS - 1)
    return Shading(bands + painted, scale, idea)
