"""Linear algebra on a full matrix, for chains of ordinary size."""

import sys
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec

import numpy as np

from ladders.errors import GameError
from ladders.markov.arrays import ByState, Mask, Matrix, frozen

DENSE_SIZE = 1_000
"""A chain up to this size gets a full matrix; a larger one goes through SciPy's sparse solvers."""

MAX_MEAN = 1e150
"""The variance is about the mean squared, and floating point stops near 10³⁰⁸."""

TRUSTED_MEAN = 1e4
"""An ordinary solve loses about as many of its 16 digits as the longest mean has."""

POWER_CELLS = 50_000_000
"""The room for powers of P."""

SMALL_SIZE = 150
"""In a chain this small, a power of P costs less than the steps that it saves."""

STRIDE = 8
"""The turns that a small chain is moved on at once. A higher power would not repay its squaring."""

PANEL = 64
"""The states that are eliminated between two updates of the rest of the matrix."""


def require_scipy() -> None:
    if not find_spec("scipy"):
        raise GameError(
            f"A chain of over {DENSE_SIZE:,} states needs SciPy. In the console, "
            'run `import micropip; await micropip.install("scipy")` first.'
        )


class DenseSolver:
    """Products with P and N. Outside the transient states, Q is 0 and N is the identity."""

    def __init__(self, P: Matrix, transient: Mask) -> None:
        self.P = P = np.asarray(P)
        self.transient = transient
        self._starts, self._ends = np.nonzero(P)
        self._chances = P[self._starts, self._ends]
        self._powers = [P]
        self.most_doublings = min(POWER_CELLS // P.size, 1_000)

    @cached_property
    def N(self) -> Matrix:
        Q = self.P * np.outer(self.transient, self.transient)
        leaving = np.where(self.transient, self.P @ ~self.transient, 1)
        return frozen(fundamental_matrix(Q, leaving))

    def step(self, where: ByState) -> ByState:
        """where · P. Most of P is 0, so only the rest is visited."""
        moved = np.bincount(self._ends, where[self._starts] * self._chances, len(where))
        return moved.astype(np.float64, copy=False)

    def total(self, reward: ByState) -> ByState:
        """N · reward: what the chain collects from each state, given a reward for each turn."""
        return self.N @ reward

    def visits(self, where: ByState) -> ByState:
        """where · N: the turns begun on each state."""
        return where @ self.N

    def advance(self, where: ByState, turns: int) -> ByState:
        """where · Pⁿ, with one product for each binary 1 in n."""
        while turns:
            doublings = turns.bit_length() - 1
            where = where @ self.power(doublings)
            turns -= 1 << doublings
        return where

    def power(self, doublings: int) -> Matrix:
        """P, P², P⁴, P⁸…"""
        if doublings > self.most_doublings:
            raise GameError(
                f"That needs more than 2^{self.most_doublings} turns of a chain this large, "
                "and there is no room for so many powers of its matrix."
            )
        while len(self._powers) <= doublings:
            squared = product(self._powers[-1], self._powers[-1])
            squared[squared < 1e-200] = 0  # Processors crawl through numbers near underflow.
            # Rounding in the row sums would double each time, and swamp a rare way out.
            self._powers.append(squared / squared.sum(axis=1, keepdims=True))
        return self._powers[doublings]


def product(left: Matrix, right: Matrix) -> Matrix:
    """left @ right. In a browser NumPy has no BLAS, and there einsum is twice as quick."""
    in_browser = sys.platform == "emscripten"
    result: Matrix = np.einsum("ij,jk->ik", left, right) if in_browser else left @ right
    return result


def fundamental_matrix(Q: Matrix, leaving: ByState) -> Matrix:
    """N = (I − Q)⁻¹, where `leaving` is what each row of Q lacks of summing to 1."""
    with suppress(np.linalg.LinAlgError):
        # In the transpose no rows get swapped, so what cannot happen stays exactly 0.
        N = np.linalg.inv(np.eye(len(Q)) - Q.T).T.astype(np.float64, order="C")
        if is_trusted(N.sum(axis=1)):
            return np.maximum(N, 0)
    with np.errstate(all="ignore"):
        N = _inverse_without_subtracting(Q, leaving)
        if not N.sum(axis=1).max() < MAX_MEAN:
            raise too_long()
    return N


def mean_times(P: Matrix, among: Mask) -> ByState:
    """The mean turns until the chain leaves these states, to ten digits or more.

    One solve is cheaper than all of N.
    """
    Q = P * np.outer(among, among)
    with suppress(np.linalg.LinAlgError):
        times = np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))
        if times.min() > 0 and times.max() < 100 * TRUSTED_MEAN:
            return np.asarray(times * among)
    return np.asarray(fundamental_matrix(Q, np.where(among, P @ ~among, 1)) @ among)


def passage_times(P: Matrix, costs: ByState) -> Matrix:
    """M[i, j] for an irreducible P, where a step from each state takes `costs` turns on average.

    For the targets in one half, watch only that half: a trip through the other is one long step.
    Nothing is subtracted, so a short time to a rare state keeps its digits.
    """
    M, halves = np.zeros(P.shape), (slice(len(P) // 2), slice(len(P) // 2, None))
    for kept, away in (halves, halves[::-1]) if len(P) > 1 else ():
        N = fundamental_matrix(P[away, away], P[away, kept].sum(axis=1))
        back, trip = product(N, P[away, kept]), N @ costs[away]
        watched = P[kept, kept] + product(P[kept, away], back)
        M[kept, kept] = passage_times(watched, costs[kept] + P[kept, away] @ trip)
        M[away, kept] = trip[:, None] + product(back, M[kept, kept])
    return M


def stationary_distribution(P: Matrix) -> ByState:
    """π for an irreducible P, by Grassmann, Taksar and Heyman's elimination (1985), in panels.

    Each state in turn is taken out, and its arrivals sent on. Nothing is subtracted, so even the
    smallest share keeps its digits.
    """
    A, n = P.copy(), len(P)
    leaving = np.empty(n)
    for first in range(0, n - 1, PANEL):
        last = min(first + PANEL, n - 1)
        for k in range(first, last):
            onward = A[k, k + 1 :] + A[k, first:k] @ A[first:k, k + 1 :]
            leaving[k] = onward.sum() + 1e-300
            A[k, k + 1 :] = onward / leaving[k]
            A[k + 1 :, k] += A[k + 1 :, first:k] @ A[first:k, k]
        A[last:, last:] += product(A[last:, first:last], A[first:last, last:])
    shares = np.ones(n)
    for k in reversed(range(n - 1)):
        shares[k] = share = shares[k + 1 :] @ A[k + 1 :, k] / leaving[k]
        if share > 1e6:  # Against a drift, the shares would overflow.
            shares[k:] /= share
    return np.asarray(shares / shares.sum())


def too_long() -> GameError:
    """The error for a chain whose mean is past MAX_MEAN."""
    return GameError(
        "From some places it takes more than 10¹⁵⁰ turns on average to get there, which is too "
        "long to compute with. Make it easier to finish."
    )


def is_trusted(means: ByState) -> bool:
    """Whether an ordinary solve that gave these means kept a dozen digits."""
    return bool(means.min() > 0 and means.max() < TRUSTED_MEAN)


def _inverse_without_subtracting(Q: Matrix, leaving: ByState) -> Matrix:
    """Block elimination after Grassmann, Taksar and Heyman (1985).

    In a very slow chain, 1 − (the chance of coming back) cancels to noise. It is also the chance
    of leaving, which is a sum of positive terms and keeps every digit however small it gets.
    """
    if len(Q) == 1:
        return 1 / leaving[:, None]
    low, high = slice(len(Q) // 2), slice(len(Q) // 2, None)
    within = _inverse_without_subtracting(Q[low, low], leaving[low] + Q[low, high].sum(axis=1))
    up, down = within @ Q[low, high], Q[high, low] @ within
    N = np.empty_like(Q)
    # Watch only the high states: a trip through the low ones counts as a single step.
    N[high, high] = _inverse_without_subtracting(
        Q[high, high] + Q[high, low] @ up, leaving[high] + down @ leaving[low]
    )
    N[high, low] = N[high, high] @ down
    N[low, high] = up @ N[high, high]
    N[low, low] = within + up @ N[high, low]
    return N
