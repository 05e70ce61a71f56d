"""Metropolis on a line of states, whose target is any row of weights."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ladders.markov.arrays import ByState
from ladders.markov.chain import Chain
from ladders.markov.metropolis import metropolis_chain


@dataclass(frozen=True)
class Line:
    """The walker proposes each of the 2 × `reach` nearest places, on the line or off its ends."""

    weights: tuple[float, ...]
    reach: int

    @cached_property
    def chain(self) -> Chain:
        return metropolis_chain(self.weights, self.reach)

    @property
    def target(self) -> ByState:
        return np.asarray(np.divide(self.weights, sum(self.weights)))

    def proposals(self, state: int) -> list[int]:
        return [state + by for by in range(-self.reach, self.reach + 1) if by]

    def holds(self, place: int) -> bool:
        return 0 <= place < len(self.weights)

    def chance(self, state: int, proposal: int) -> float:
        """The chance of accepting a proposal, from a state that has some weight."""
        return min(1, self.weights[proposal] / self.weights[state]) if self.holds(proposal) else 0

    @property
    def gap(self) -> tuple[int, int]:
        """The two sides of the widest run of zeros, which a walker must cross in one step."""
        footholds = np.flatnonzero(self.weights).tolist()
        return max(pairwise(footholds), key=lambda pair: pair[1] - pair[0], default=(0, 0))

    @property
    def mixing_time(self) -> float:
        """Infinite if the gap is out of reach."""
        left, right = self.gap
        return math.inf if right - left > self.reach else self.chain.mixing_time()

    @property
    def accepted(self) -> float:
        """The share of proposals that are accepted, by walkers spread as the target."""
        return float(self.target @ (1 - self.chain.P.diagonal()))

    @property
    def off_the_ends(self) -> float:
        """The share that fall off the line."""
        past_the_first = np.maximum(self.reach - np.arange(len(self.weights)), 0)
        return float(self.target @ (past_the_first + past_the_first[::-1])) / (2 * self.reach)
