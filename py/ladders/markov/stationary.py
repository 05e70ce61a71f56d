"""Chains that never end: where they settle, and how long that takes.

P is a transition matrix whose rows are "from". A distribution is a row with a chance for each
state. The stationary distribution π is the one that a step leaves unchanged: πP = π.
"""

from collections.abc import Sequence

import numpy as np

from ladders.markov.arrays import ByState, Mask, Matrix
from ladders.markov.dense import DenseSolver, product

MIXED = 1 / 4
"""The customary distance from π within which a chain counts as mixed."""


def stationary_distribution(P: Matrix) -> ByState:
    """π, for a chain whose states all lead to each other.

    πP = π and π·1 = 1 together say that π(I − P + J) = 1, where J is all ones.
    """
    identity = np.eye(len(P))
    return np.asarray(np.linalg.solve((identity - P + 1).T, np.ones(len(P))), float)


def total_variation(one: ByState, other: ByState) -> float:
    """The share of one distribution that must be moved to make the other."""
    return float(abs(one - other).sum() / 2)


def distributions_after(P: Matrix, settled: ByState, start: int, steps: Sequence[int]) -> Matrix:
    """Row `start` of Pⁿ for each n in `steps`, for a chain in detailed balance with `settled`.

    Such a P is the symmetric matrix √(P ∘ Pᵀ) rescaled by √π, so one eigendecomposition gives every
    power. The rescaling magnifies rounding: entry j is good to about 10⁻¹⁶ √(π[j] / π[start]).
    """
    values, vectors = np.linalg.eigh(np.sqrt(P * P.T))
    rows = product(vectors[start] * values ** np.array(steps)[:, None], vectors.T)
    return np.asarray(np.maximum(rows * np.sqrt(settled / settled[start]), 0))


def mixing_time(P: Matrix) -> int:
    """The least n at which every row of Pⁿ is within MIXED of π, by bisection on powers of P."""
    solver = DenseSolver(P, transient=np.zeros(len(P), dtype=bool))
    settled = stationary_distribution(P)

    def has_mixed(power: Matrix) -> bool:
        return max(total_variation(row, settled) for row in power) <= MIXED

    doublings = 0
    while not has_mixed(solver.power(doublings)):
        doublings += 1
    # The distance never rises, so the last unmixed n can be found one binary digit at a time.
    steps, power = 0, np.eye(len(P))
    for digit in reversed(range(doublings)):
        if not has_mixed(further := power @ solver.power(digit)):
            steps, power = steps + 2**digit, further
    return steps + 1


def second_eigenvalue(P: Matrix) -> float:
    """|λ₂|: in the end, each step multiplies the distance from π by this."""
    return float(np.sort(abs(np.linalg.eigvals(P)))[-2])


def autocorrelation_time(P: Matrix, values: ByState) -> float:
    """1 + 2 Σ ρ(k) for a value of the state: the steps that are worth one independent sample.

    On centred values, the sum of Pᵏ over all lags is Kemeny and Snell's Z = (I − P + 1π)⁻¹.
    """
    settled = stationary_distribution(P)
    centred = values - settled @ values
    summed = np.linalg.solve(np.eye(len(P)) - P + settled, centred)
    return float(2 * (settled @ (centred * summed)) / (settled @ centred**2) - 1)


def hitting_times(P: Matrix, targets: Mask) -> ByState:
    """The mean steps from each state to the first of `targets`, which absorb: h = 1 + Qh."""
    # One solve, since DenseSolver would build all of N at each move of a slider.
    Q = P * ~targets[:, None]
    return np.asarray(np.linalg.solve(np.eye(len(P)) - Q, 1.0 * ~targets), float)


def first_arrivals(P: Matrix, targets: Mask, start: ByState) -> ByState:
    """For each of `targets`, the chance that it is the first to be reached: start · NR."""
    visits = DenseSolver(P, ~targets).visits(start * ~targets)
    return np.asarray((start + visits @ P) * targets)
