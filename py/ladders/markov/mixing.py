"""How quickly a chain forgets where it started, and settles to its stationary distribution π."""

import numpy as np

from ladders.markov.arrays import ByState, Matrix
from ladders.markov.solvers.dense import DenseSolver

MIXED = 1 / 4
"""The customary distance from π within which a chain counts as mixed."""


def total_variation(one: ByState, other: ByState) -> float:
    """The share of one distribution that must be moved to make the other."""
    return float(abs(one - other).sum() / 2)


def mixing_time(powers: DenseSolver, settled: ByState, within: float) -> int:
    """The least n at which every row of Pⁿ is so near to π, by bisection on powers of P."""

    def has_mixed(power: Matrix) -> bool:
        return bool(abs(power - settled).sum(axis=1).max() / 2 <= within + 1e-14)

    steps, power, doublings = 0, np.eye(len(settled)), 0
    if has_mixed(power):
        return 0
    while not has_mixed(powers.power(doublings)):
        doublings += 1
    # The distance never rises, so the last unmixed n can be found one binary digit at a time.
    for digit in reversed(range(doublings)):
        if not has_mixed(further := power @ powers.power(digit)):
            steps, power = steps + 2**digit, further
    return steps + 1
