"""What a jump does to the mean: whether it is more than rounding, and in a word."""

import math

RARELY = 0.01
"""A jump that a game takes less often than this, on average, is out of the way."""
ROUNDING = 1e-10
"""Two means that differ by less than this share are the same."""


def verdict(effect: float) -> str:
    """What a jump does, given the turns that it adds."""
    return "helps" if effect < 0 else "hurts" if effect > 0 else "leaves the mean as it is"


def change(before: float, after: float) -> float:
    """The difference between two means; 0 if it is only rounding, or both are infinite."""
    return 0 if math.isclose(before, after, rel_tol=ROUNDING) else after - before
