"""The plain Metropolis sampler: move one jump, solve the board, and toss a weighted coin."""

import math
from random import Random
from typing import Generic, NamedTuple, TypeVar

from ladders.search.placement import Placement, Problem

Board = TypeVar("Board")


class Step(NamedTuple, Generic[Board]):
    """One proposal, and what became of it."""

    board: Board
    proposal: Board
    mean: float
    """The proposed board's mean; infinite if it breaks a rule."""
    change: float
    """What the move would add to the cost."""
    chance: float
    toss: float

    @property
    def is_valid(self) -> bool:
        return math.isfinite(self.mean)

    @property
    def accepted(self) -> bool:
        return self.toss < self.chance


def acceptance(change: float, temperature: float, odds: float = 1) -> float:
    """The chance of accepting: min(1, odds · exp(−change / τ))."""
    if temperature == 0:  # Greedy. Rounding must not decide a tie.
        return float(change < -1e-9)
    return math.exp(min(0, math.log(odds) - change / temperature))


def propose(problem: Problem, starts: Placement, rng: Random) -> Placement:
    """Pick a jump at random, and put it anywhere on the board."""
    jump = rng.randrange(len(starts))
    proposal = starts.copy()
    proposal[jump] = rng.choice(problem.places(problem.lengths[jump]))
    return proposal


def metropolis_step(
    problem: Problem, starts: Placement, mean: float, temperature: float, rng: Random
) -> Step[Placement]:
    """Propose a board, solve it, and toss for it. A board that breaks a rule is rejected."""
    proposal = propose(problem, starts, rng)
    new_mean = math.inf if problem.fault(proposal) else problem.mean(proposal)
    change = problem.cost(new_mean) - problem.cost(mean)
    chance = acceptance(change, temperature)
    return Step(starts, proposal, new_mean, change, chance, toss=rng.random())
