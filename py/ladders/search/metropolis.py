"""The plain Metropolis sampler: move one jump, solve the board, and toss a weighted coin."""

import math
from random import Random
from typing import NamedTuple

from ladders.search.placement import Placement, Problem


class Step(NamedTuple):
    """One proposal, and what became of it."""

    proposal: Placement
    mean: float
    """The proposed board's mean; infinite if it breaks a rule."""
    chance: float
    toss: float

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
) -> Step:
    """Propose a board, solve it, and toss for it. A board that breaks a rule is rejected."""
    proposal = propose(problem, starts, rng)
    new_mean = math.inf if problem.fault(proposal) else problem.mean(proposal)
    change = problem.cost(new_mean) - problem.cost(mean)
    return Step(proposal, new_mean, acceptance(change, temperature), toss=rng.random())
