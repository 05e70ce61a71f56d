"""What a walker on the small boards does on average, solved rather than sampled."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

import numpy as np

from ladders.markov import stationary
from ladders.markov.arrays import ByState, Mask, Matrix, frozen
from ladders.search.landscape.boards import (
    BOARDS,
    INDEX,
    Starts,
    means,
    nearby,
    ranking,
    valid_nearby,
)
from ladders.search.landscape.walker import Walker

GREEDY = Walker(temperature=0)
ANYWHERE = frozen(np.full(len(BOARDS), 1 / len(BOARDS)))
"""A start on a uniformly random board."""


def only(*boards: Starts) -> Mask:
    """By board, whether it is one of these."""
    return np.array([board in boards for board in BOARDS])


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
def local_minima() -> list[Starts]:
    """The boards that a greedy walker never leaves."""
    return [a for a in BOARDS if not any(GREEDY.chance(a, b) for b in valid_nearby(a))]


@cache
def greedy_ends() -> ByState:
    """By board, the chance that a greedy walker from a random board ends there."""
    return frozen(stationary.first_arrivals(GREEDY.matrix(), only(*local_minima()), ANYWHERE))


def chance_of_ending_on_best(temperatures: Iterable[float]) -> float:
    """For a walker from a random board that takes one step at each of these temperatures."""
    starts, ends = np.array([(INDEX[a], INDEX[b]) for a in BOARDS for b in valid_nearby(a)]).T
    # A chance of exp(−change / τ) is that at τ = 1, raised to the power 1 / τ.
    choices = len(nearby(BOARDS[0]))
    chances = choices * Walker(1).matrix()[starts, ends]
    where = ANYWHERE
    for temperature in temperatures:
        traffic = where[starts] / choices * chances ** (1 / temperature)
        where = where + np.bincount(ends, traffic) - np.bincount(starts, traffic)
    return float(where[best()])


@lru_cache(maxsize=32)
def solved(walker: Walker) -> "Solved":
    return Solved(walker)


class Solved:
    """A walker as a Markov chain. Each answer is computed when first asked for."""

    def __init__(self, walker: Walker) -> None:
        self.P: Matrix = frozen(walker.matrix())

    @cached_property
    def shares(self) -> ByState:
        """The stationary distribution, by board."""
        return frozen(stationary.stationary_distribution(self.P))

    @cached_property
    def steps_to_best(self) -> ByState:
        """The mean number of steps to the best board, by board."""
        return frozen(stationary.hitting_times(self.P, only(ranking()[0])))

    @property
    def best_share(self) -> float:
        return float(self.shares[best()])

    @property
    def accepted(self) -> float:
        """The share of proposals that are accepted, in the long run."""
        return float(1 - self.shares @ self.P.diagonal())

    @property
    def hitting_time(self) -> float:
        """The mean number of steps from a random board to the best."""
        return float(ANYWHERE @ self.steps_to_best)

    @property
    def mixing_time(self) -> int:
        return stationary.mixing_time(self.P)

    @property
    def second_eigenvalue(self) -> float:
        return stationary.second_eigenvalue(self.P)

    @property
    def autocorrelation_time(self) -> float:
        return stationary.autocorrelation_time(self.P, heights())
