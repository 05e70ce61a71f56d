"""The two samplers behind one interface: each takes its walkers one step at a given temperature.

A step's random numbers depend only on the seed and the step's number, so a run can stop and go on
anywhere, even in another process.
"""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from ladders.game.transitions import Squares
from ladders.markov.arrays import Matrix
from ladders.search.metropolis import metropolis_step
from ladders.search.moves import Proposals, draw_proposals, proposed_starts
from ladders.search.placement import Problem
from ladders.search.scoring import Scorer

Seed = tuple[int, int]
"""The search's seed, and the number of one of its chains."""

TRIES = 10
STEPS_DRAWN_AT_ONCE = 100

_scorer = lru_cache(maxsize=1)(Scorer)


class Walkers(NamedTuple):
    """starts[walker, jump] and means[walker]. A step changes both in place."""

    starts: Squares
    means: Matrix


class StepCounts(NamedTuple):
    """The boards that one step scored, and the proposals that it made and accepted."""

    scored: int
    proposed: Squares
    """How many proposals each walker considered."""
    accepted: int


class Plain:
    """One walker, one jump moved, one board built and solved."""

    walkers = 1
    cooling_lengths = 2.5, 10, 10, 10, 10, 10, 20, 20, 20, 30
    """The steps of each cooling in turn, for each jump and square; the last repeats. The first is
    short, to have an answer early. A search that is still going may have a hard problem."""

    def __init__(self, problem: Problem, seed: Seed) -> None:
        self.problem, self.seed = problem, seed

    def schedule(self, cooled: float) -> float:
        """The share of the first temperature that is left, as `cooled` goes from 0 to 1."""
        return math.pow(0.055 / 0.6, cooled)

    def step(self, walkers: Walkers, temperature: float, number: int) -> StepCounts:
        rng, starts = Random(f"{self.seed} {number}"), walkers.starts[0].tolist()
        step = metropolis_step(self.problem, starts, walkers.means[0], temperature, rng)
        if step.accepted:
            walkers.starts[0], walkers.means[0] = step.proposal, step.mean
        return StepCounts(int(step.is_valid), np.ones(1, np.intp), int(step.accepted))


class Tuned:
    """Metropolis–Hastings with better moves, for many walkers in one array.

    Most proposals fail, and NumPy scores several boards almost as soon as one. So each walker lines
    up several proposals, and takes the first that it accepts: just what it would have done had it
    met them one by one.
    """

    walkers = 12
    cooling_lengths = 0.75, 1.5, 3, 3, 3, 4.5

    def __init__(self, problem: Problem, seed: Seed) -> None:
        self.problem, self.seed, self.scorer = problem, seed, _scorer(problem)
        self._batch = -1

    def schedule(self, cooled: float) -> float:
        """A parabola down to zero, since some games' best boards differ by 0.001 turns."""
        return (1 - cooled) ** 2

    def step(self, walkers: Walkers, temperature: float, number: int) -> StepCounts:
        moves, allowance = self._draw(number)
        current = walkers.starts.repeat(TRIES, axis=0)
        proposals = proposed_starts(current, moves)
        worth_scoring = self.scorer.valid(proposals) & (proposals != current).any(axis=1)
        means = np.full(len(proposals), math.inf)
        highest_cost = self.problem.cost(walkers.means).repeat(TRIES) + temperature * allowance
        ceilings = (self.problem.target or 0) + highest_cost[worth_scoring]
        means[worth_scoring] = scores = self.scorer.means(proposals[worth_scoring], ceilings)

        accepted = (self.problem.cost(means) < highest_cost).reshape(-1, TRIES)
        first, moved = accepted.argmax(axis=1), accepted.any(axis=1)
        chosen = (first + np.arange(0, len(proposals), TRIES))[moved]
        walkers.starts[moved], walkers.means[moved] = proposals[chosen], means[chosen]
        return StepCounts(len(scores), np.where(moved, first + 1, TRIES), len(chosen))

    def _draw(self, number: int) -> tuple[Proposals, Matrix]:
        """A step's moves, and how many temperatures uphill each may go."""
        batch, step = divmod(number, STEPS_DRAWN_AT_ONCE)
        if batch != self._batch:
            rng = np.random.default_rng([*self.seed, batch])
            shape = STEPS_DRAWN_AT_ONCE, self.walkers * TRIES
            jumps, size = len(self.problem.lengths), self.problem.game.board.size
            self._batch, self._moves = batch, draw_proposals(*shape, jumps, size, rng)
            # An exponential variable passes x with chance exp(−x), which is Metropolis's rule.
            self._allowance = rng.standard_exponential(shape)
        moves = self._moves[step]
        return moves, self._allowance[step] + moves.log_odds[:, 0]


Sampler = Plain | Tuned
SAMPLERS: dict[str, type[Sampler]] = {"plain": Plain, "tuned": Tuned}
