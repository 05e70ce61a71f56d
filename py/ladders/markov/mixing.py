"""How quickly a chain forgets where it started, and settles to its stationary distribution π."""

import numpy as np

from ladders.errors import GameError
from ladders.markov.arrays import ByState, Matrix
from ladders.markov.chain import Chain

MIXED = 1 / 4
"""The customary distance from π within which a chain counts as mixed."""


def total_variation(one: ByState, other: ByState) -> float:
    """The share of one distribution that must be moved to make the other."""
    return float(abs(one - other).sum() / 2)


def mixing_time(chain: Chain) -> int:
    """The least n at which every row of Pⁿ is within MIXED of π, by bisection on powers of P."""
    settled = _limit(chain)

    def has_mixed(power: Matrix) -> bool:
        return max(total_variation(row, settled) for row in power) <= MIXED

    doublings = 0
    while not has_mixed(chain.dense.power(doublings)):
        doublings += 1
    # The distance never rises, so the last unmixed n can be found one binary digit at a time.
    steps, power = 0, np.eye(len(settled))
    for digit in reversed(range(doublings)):
        if not has_mixed(further := power @ chain.dense.power(digit)):
            steps, power = steps + 2**digit, further
    return steps + 1


def second_eigenvalue(chain: Chain) -> float:
    """|λ₂|: in the end, each step multiplies the distance from π by this."""
    return float(abs(np.linalg.eigvals(chain.P - _limit(chain))).max())


def autocorrelation_time(chain: Chain, values: ByState) -> float:
    """1 + 2 Σ ρ(k) for a value of the state: the steps that are worth one independent sample.

    On centred values, the sum of Pᵏ over all lags is Kemeny and Snell's Z = (I − P + 1π)⁻¹.
    """
    settled = _limit(chain)
    centred = values - settled @ values
    summed = np.linalg.solve(np.eye(len(settled)) - chain.P + settled, centred)
    return float(2 * (settled @ (centred * summed)) / (settled @ centred**2) - 1)


def _limit(chain: Chain) -> ByState:
    """π, if every row of Pⁿ tends to it."""
    if [each.period for each in chain.classes if each.closed] != [1]:
        raise GameError(f"This chain never forgets its start. {chain.summary}")
    return chain.stationary
