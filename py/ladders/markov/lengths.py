"""The distribution of T, the number of turns until the chain finishes.

The chances are stepped forward a turn at a time until next to nothing is left, or until a tail
can take over. Only in a very large chain is there neither; then the distribution is cut.
"""

import math
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ladders.errors import GameError, quoted
from ladders.markov.absorption import Absorption
from ladders.markov.arrays import Curve, frozen
from ladders.markov.extrapolation import GeometricTail, Points, PowersTail, strided_turns
from ladders.markov.stepping import step_until_settled
from ladders.words import counted, percent

NEGLIGIBLE = 1e-16
"""The share of the finishing runs that may be left out."""

LISTED_TURNS = 10_000
"""How far a geometric tail is written out in `pmf`."""


@lru_cache(maxsize=4)
def distribution(chain: Absorption) -> "Distribution":
    return Distribution(chain)


class Terms(NamedTuple):
    """A quadrature rule: the sum of f(pmf, survival) over all turns n ≥ 1 is weights · f."""

    weights: Curve
    pmf: Curve
    survival: Curve


class Distribution:
    """`pmf[n]` is P(T = n) and `survival[n]` is P(T > n), for n up to `cut`."""

    def __init__(self, chain: Absorption) -> None:
        self.chain = chain
        self.never = 1 - chain.finish_probability
        self._negligible = _negligible(chain)
        points, self._tail = step_until_settled(chain, self._negligible)
        if isinstance(self._tail, GeometricTail):
            rest = self._tail.at(range(len(points.now), self._written_out(self._tail) + 1))
            points = Points(*np.hstack([points, rest]))
        listed = 1 + np.count_nonzero(points.later > self._negligible)
        self._later = points.later[:listed]
        self._later[: np.argmax(points.now > 0)] = self._later[0]  # No rounding before any can end.
        self.pmf = frozen(points.now[:listed])
        self.survival = frozen(np.minimum(self.never + self._later, 1))

    def __repr__(self) -> str:
        landmarks = f"mode {self.mode}, median {self.median}, cut at {counted(self.cut, 'turn')}"
        return f"<Distribution for {self.chain.name}: {landmarks}>"

    @property
    def cut(self) -> int:
        """The last turn that `pmf` lists."""
        return len(self.pmf) - 1

    @property
    def tail(self) -> float:
        """P(T > cut), runs that never end included: with `pmf`, it sums to 1."""
        return float(self.survival[-1])

    @property
    def is_listed(self) -> bool:
        """Whether next to no run ends after the cut."""
        return bool(self._later[-1] <= self._negligible)

    @property
    def is_complete(self) -> bool:
        """Whether every turn is accounted for, in `pmf` or by a tail."""
        return self.is_listed or self._last_turn is not None

    @cached_property
    def mode(self) -> int | None:
        """The likeliest length; None if there is none, or it may lie past the cut."""
        peak = self.pmf.max()
        if not isinstance(self._tail, GeometricTail) and peak < self._later[-1]:
            rival = self.terms.pmf.max() if self.is_complete else self._later[-1]
            if rival > peak * (1 + 1e-12):
                return None
        return int(np.argmax(self.pmf >= peak * (1 - 1e-13))) if peak else None

    @property
    def median(self) -> int | None:
        return self.quantile(0.5)

    def quantile(self, p: float) -> int | None:
        """The least n with P(T ≤ n) ≥ p; None if there is none, or it is out of reach."""
        if not 0 < p < 1:
            raise GameError(f"A quantile needs a probability between 0 and 1, not {quoted(p)}.")
        tied = p * (1 - 1e-14)  # Rounding must not hide a chance of, say, exactly one half.
        allowed = self.chain.finish_probability - p
        only_in_the_limit = allowed < p - tied and self._later[-1] > 0 and not self.chain.ends
        if self.chain.finish_probability < tied or only_in_the_limit:
            return None
        if (turn := int(np.searchsorted(np.cumsum(self.pmf), tied))) <= self.cut:
            return turn
        if self.is_listed:
            return self.cut
        if self._last_turn is None:
            return None
        return _first(lambda turn: self._points([turn]).later[0] <= allowed, self._last_turn)

    def at(self, turns: Sequence[int]) -> tuple[Curve, Curve]:
        """P(T = n) and P(T > n) for rising turns n, even past the cut: for drawing long tails."""
        rising = [int(turn) for turn in turns]
        if sorted([0, *rising]) != [0, *rising]:
            raise GameError("The turns must be 0 or more, and in rising order.")
        now, later = self._points(rising)
        return now, np.minimum(self.never + later, 1)

    @cached_property
    def terms(self) -> Terms:
        """What a sum over every turn needs, in a few thousand terms however slow the chain."""
        if self.is_listed:
            return Terms(np.ones(self.cut), self.pmf[1:], self.survival[1:])
        if self._tail is None or self._last_turn is None:
            raise self._cut_short()
        stride = 1 << (self._tail.turn // (64 * self._tail.period)).bit_length()
        parts = strided_turns(stride, self._tail.period, self._last_turn)
        return Terms(*np.hstack([(weights, *self.at(turns)) for turns, weights in parts]))

    def _points(self, turns: Sequence[int]) -> Points:
        listed = bisect_right(turns, self.cut)
        near, far = list(turns[:listed]), turns[listed:]
        if not far or self.is_listed:
            beyond = Points(np.zeros(len(far)), np.zeros(len(far)))
        elif self._tail is None:
            raise self._cut_short()
        else:
            beyond = self._tail.at(far)
        return Points(*np.hstack([(self.pmf[near], self._later[near]), beyond]))

    @cached_property
    def _last_turn(self) -> int | None:
        """A turn after which the runs that are left add next to nothing to the mean."""
        if self._tail is None:
            return None
        chain, slowest = self.chain, _slowest(self.chain)
        last = self._tail.turn + math.ceil(slowest * (40 + math.log(slowest)))
        by_powers = isinstance(self._tail, PowersTail)
        return None if by_powers and last.bit_length() >= chain.dense.most_doublings else last

    def _written_out(self, tail: GeometricTail) -> int:
        """The turn by which next to nothing is left, unless that is too far to list."""
        turns = math.log(self._negligible / tail.later) / math.log1p(-tail.share)
        return min(tail.turn + math.ceil(turns) + 1, LISTED_TURNS)

    def _cut_short(self) -> GameError:
        return GameError(
            f"That needs the whole distribution, which in a chain this large is cut after "
            f"{counted(self.cut, 'turn')}, when {percent(self.tail)} of games are still going."
        )


def _negligible(chain: Absorption) -> float:
    """A chance too small to matter. It is smaller if a rare detour takes far longer than most."""
    if not chain.finish_probability:
        return 0
    detour = _slowest(chain) / chain.mean_if_finished
    return NEGLIGIBLE * chain.finish_probability / max(detour / 1_000, 1)


def _slowest(chain: Absorption) -> float:
    """The mean turns to finish from the worst state that can be reached."""
    live = chain.reachable & (chain.finishing_ever > 0)
    return float((chain.turns_to_finish[live] / chain.finishing_ever[live]).max())


def _first(holds: Callable[[int], bool], last: int) -> int:
    """Bisection, for turns too large for the standard library's."""
    first = 0
    while first < last:
        middle = (first + last) // 2
        first, last = (first, middle) if holds(middle) else (middle + 1, last)
    return first


def shortest_route(chain: Absorption) -> tuple[int, list[tuple[int, int]]]:
    """The fewest turns that finish, and the state and outcome of each step on one such route.

    It is a breadth-first search in which a free step jumps the queue. With no route, it is empty.
    """
    moves = chain.moves
    free = moves.next_state.shape[1] - 1 if moves.last_is_free else None
    came_by: dict[int, tuple[int, int]] = {}
    queue, queued = deque([(chain.start, 0, (chain.start, 0))]), {chain.start}
    while queue:
        state, turns, step = queue.popleft()
        if state in came_by:
            continue
        came_by[state] = step
        if chain.finished[state]:
            route = [step]
            while route[-1][0] != chain.start:
                route.append(came_by[route[-1][0]])
            return turns, route[::-1]
        for outcome, end in enumerate(chain.graph.after(state)):
            if outcome == free and not chain.finished[end]:
                queue.appendleft((end, turns, (state, outcome)))
            elif end not in queued:
                queued.add(end)
                queue.append((end, turns + 1, (state, outcome)))
    return 0, []
