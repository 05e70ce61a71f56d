"""Names for the arrays that the analysis passes around."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Curve = NDArray[np.float64]
"""A number for each turn, from 0."""

ByState = NDArray[np.float64]
"""A number for each state."""

States = NDArray[np.intp]
"""States, by their numbers."""

Matrix = NDArray[np.float64]

Mask = NDArray[np.bool_]
"""Yes or no for each state."""

Item = TypeVar("Item", bound=np.generic)


def frozen(array: NDArray[Item]) -> NDArray[Item]:
    """Lock an array that a cache shares, so that no caller can change another's answer."""
    array.flags.writeable = False
    return array
