"""What a walker on the small boards does on average, solved rather than sampled."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from ladders.markov.arrays import ByState, Matrix, frozen
from ladders.markov.chain import Chain
from ladders.markov.custom import custom_chain
from ladders.markov.matrix import matrix_chain
from ladders.markov.metropolis import metropolis_chain
from ladders.markov.solvers.dense import product
from ladders.search.landscape.boards import (
    BOARDS,
    INDEX,
    Neighbours,
    Starts,
    means,
    nearby,
    ranking,
)
from ladders.search.landscape.walker import Walker

STEPPED = 10
GREEDY = Walker(temperature=0)
ANYWHERE = frozen(np.full(len(BOARDS), 1 / len(BOARDS)))
"""A start on a uniformly random board."""


@cache
def heights() -> ByState:
    """The means, by board."""
    return frozen(np.array(list(means().values())))


def best() -> int:
    """The index of the board with the shortest game."""
    return INDEX[ranking()[0]]


def boltzmann(temperature: float) -> ByState:
    """The target: a share for each board, in proportion to exp(−mean / temperature)."""
    weights = np.exp((heights().min() - heights()) / temperature)
    return np.asarray(weights / weights.sum())


@cache
def _greedy() -> Chain:
    return matrix_chain(GREEDY.matrix(), BOARDS)


@cache
def local_minima() -> list[Starts]:
    """The boards that a greedy walker never leaves."""
    return list(_greedy().endings)


@cache
def greedy_ends() -> ByState:
    """By board, the chance that a greedy walker from a random board ends there."""
    greedy = _greedy()
    ends = ANYWHERE * greedy.finished
    ends[greedy.finished] += ANYWHERE[greedy.transient] @ greedy.B
    return frozen(ends)


def crowds(temperature: float, origin: Starts, steps: Sequence[int]) -> Matrix:
    """Row `origin` of Pⁿ for each n in `steps`, for the plain walker.

    By detailed balance, P is the symmetric √(P ∘ Pᵀ) rescaled by √π, so one eigendecomposition
    gives every power. The rescaling magnifies rounding for walkers on the worst boards, so the
    first steps, in which they leave those, are taken one by one.
    """
    chain, root = walker_chain(Walker(temperature)), np.sqrt(boltzmann(temperature))
    early = [chain.point_mass(INDEX[origin])]
    for _ in range(STEPPED):
        early.append(early[-1] @ chain.P)
    values, vectors = np.linalg.eigh(np.sqrt(chain.P * chain.P.T))
    powers = values ** np.maximum(np.array(steps)[:, None] - STEPPED, 0)
    later = np.maximum(product((early[-1] / root) @ vectors * powers, vectors.T) * root, 0)
    return np.array([early[n] if n <= STEPPED else later[row] for row, n in enumerate(steps)])


def chance_of_ending_on_best(temperatures: Iterable[float]) -> float:
    """For a walker from a random board that takes one step at each of these temperatures."""
    # A chance of exp(−change / τ) is that at τ = 1, raised to the power 1 / τ.
    P, choices = np.asarray(walker_chain(Walker(1)).P), len(nearby(BOARDS[0]))
    starts, ends = np.nonzero(P - np.diag(P.diagonal()))
    where, chances = ANYWHERE, choices * P[starts, ends]
    for temperature in temperatures:
        traffic = where[starts] / choices * chances ** (1 / temperature)
        where = where + np.bincount(ends, traffic) - np.bincount(starts, traffic)
    return float(where[best()])


@cache
def _proposal(moves: Neighbours) -> Chain:
    """A proposal that is not valid is one to stay."""
    return custom_chain(
        BOARDS[0],
        lambda a: [(b if b in INDEX else a, 1 / len(moves(a))) for b in moves(a)],
        states=BOARDS,
    )


@lru_cache(maxsize=32)
def walker_chain(walker: Walker) -> "WalkerChain":
    return WalkerChain(walker)


class WalkerChain(Chain):
    """The Markov chain of a walker that is not greedy. Its states are the boards."""

    def __init__(self, walker: Walker) -> None:
        """Leaving out Hastings's factor is the same as favouring the boards with many moves."""
        bias = [1 if walker.hastings else len(walker.moves(board)) for board in BOARDS]
        built = metropolis_chain(boltzmann(walker.temperature) * bias, _proposal(walker.moves))
        super().__init__(built.moves, BOARDS, "a walker", BOARDS[0])

    @cached_property
    def steps_to_best(self) -> ByState:
        """The mean number of steps to the best board, by board."""
        return frozen(self.hitting_times(ranking()[0]))

    @property
    def best_share(self) -> float:
        return float(self.stationary[best()])

    @property
    def accepted(self) -> float:
        """The share of proposals that are accepted, in the long run."""
        return float(1 - self.stationary @ self.P.diagonal())

    @property
    def hitting_time(self) -> float:
        """The mean number of steps from a random board to the best."""
        return float(ANYWHERE @ self.steps_to_best)

    @property
    def second_eigenvalue(self) -> float:
        """|λ₂|: in the end, each step multiplies the distance from π by this."""
        return float(abs(self.eigenvalues[1]))

    @property
    def autocorrelation_time(self) -> float:
        """1 + 2 Σ ρ(k) for the mean: the steps that are worth one independent sample.

        On centred values, the sum of Pᵏ over all lags is Z = (I − P + 1π)⁻¹.
        """
        settled, centred = self.stationary, heights() - self.stationary @ heights()
        summed = np.linalg.solve(np.eye(len(settled)) - self.P + settled, centred)
        return float(2 * (settled @ (centred * summed)) / (settled @ centred**2) - 1)
