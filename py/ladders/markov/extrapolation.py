"""The tail of a distribution: what lies past the turns that were stepped one by one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ladders.markov.absorption import Absorption
from ladders.markov.arrays import ByState, Curve
from ladders.markov.graph import Graph
from ladders.markov.moves import outcomes_of


class Points(NamedTuple):
    """The chance of finishing on each of some turns, and of finishing on a later one."""

    now: Curve
    later: Curve


@dataclass(frozen=True)
class GeometricTail:
    """The chain has forgotten the start: each turn ends the same share of the runs left."""

    turn: int
    later: float
    share: float
    period = 1

    def at(self, turns: Sequence[int]) -> Points:
        waited = np.array([turn - self.turn - 1 for turn in turns], dtype=float)
        # Not (1 − share)ⁿ: in a slow chain that difference rounds to 1.
        left = self.later * np.exp(waited * math.log1p(-self.share))
        return Points(left * self.share, left * (1 - self.share))


@dataclass(frozen=True)
class PowersTail:
    """For a periodic chain, or one with several slow loops: get there by powers of P."""

    chain: Absorption
    turn: int
    where: ByState

    def at(self, turns: Sequence[int]) -> Points:
        """`turns` must be rising."""
        rows, turn, where = [], self.turn, self.where
        for target in turns:
            turn, where = target - 1, self.chain.dense.advance(where, target - 1 - turn)
            rows.append(where @ self._readout)
        return Points(*np.reshape(rows, (-1, 2)).T)

    @cached_property
    def period(self) -> int:
        turns = Graph(outcomes_of(self.chain.P)[0])
        groups = turns.components(self.chain.reachable & (self.chain.finishing_ever > 0))
        return math.lcm(*(turns.period(group) or 1 for group in groups))

    @cached_property
    def _readout(self) -> ByState:
        chain = self.chain
        return np.column_stack([chain.finishing_now, chain.P @ chain.finishing_ever])


Tail = GeometricTail | PowersTail

# A sum over billions of turns needs only a few of its terms. Where they change slowly, every
# m-th term times m gives the same sum, and the stride m can double whenever the turn does.
# Fading one stride into the next along a normal curve leaves no error at the joins (by Poisson's
# summation formula): each stride fades in around its 32nd step, and out around its 64th.
FIRST_STEP, LAST_STEP = 20, 88


def _faded_in(steps: float) -> float:
    return math.erfc((32 - steps) / 2.1) / 2


def strided_turns(stride: int, period: int, last: int) -> Iterator[tuple[list[int], Curve]]:
    """Lists of rising turns and their weights, which stand in for all turns from 1 to `last`.

    Every turn counts for itself at first; strides start at `stride` times the `period`, and are
    taken once from each phase of the period.
    """
    span = stride * period
    singly = range(1, LAST_STEP // 2 * span)
    fading = [1 - _faded_in((turn - turn % period) / span) for turn in singly]
    yield list(singly), np.array(fading)
    weights: dict[int, float] = {}
    while FIRST_STEP * span <= last:
        for step in range(FIRST_STEP, LAST_STEP):
            share = _faded_in(step) - _faded_in(step / 2)
            weights[step * span] = weights.get(step * span, 0) + share * (span // period)
        span *= 2
    turns = sorted(weights)
    for phase in range(period):
        yield [turn + phase for turn in turns], np.array([weights[turn] for turn in turns])
