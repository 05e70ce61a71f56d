"""A chain's answers as exact fractions: the same equations, solved in whole numbers."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError, whole_number
from ladders.markov.answers import Answers
from ladders.markov.arrays import Mask, frozen
from ladders.markov.chances import as_fraction, as_fractions
from ladders.markov.structure import Structure

Fractions = NDArray[np.object_]
"""An array of `Fraction`s, with `math.inf` for a mean that is infinite."""

Row = dict[int, Fraction]
"""A sparse row: its entries other than 0, by column."""

Equation = dict[int, int]
"""Whole coefficients c, for which Σ c[key]·x[key] = 0. The key ~k stands for the k-th constant."""

MAX_STATES = 401
MAX_BITS = 14_000
"""Of a power's denominator: Python prints no longer number."""
MAX_WORK = 1e10
"""Coefficients made, each weighed by its length in bytes: several seconds."""


class Exact(Answers):
    """Each attribute means what it does on the `Chain`."""

    def __init__(self, chain: Structure) -> None:
        self._chain, self._size = chain, len(chain.states)
        if self._size > MAX_STATES:
            raise GameError(
                f"Exact fractions need a chain of at most {MAX_STATES} states, "
                f"and this one has {self._size:,}."
            )
        self._given = chain.moves.exactly() if chain.moves.exactly else chain.moves.given

    @cached_property
    def P(self) -> Fractions:
        return self._by_state(_array(self._turns, self._size))

    @property
    def Q(self) -> Fractions:
        return self._chain.part(self.P, self._chain.block)

    @cached_property
    def N(self) -> Fractions:
        return self._chain.part(self._visits_within(self._chain.transient), self._chain.block)

    @property
    def B(self) -> Fractions:
        return self._chain.part(self._endings, self._chain.finished)

    @property
    def endings(self) -> dict[Any, Fraction]:
        chain = self._chain
        chances = self._endings[chain.start, chain.finished]
        return dict(zip(chain.named(chain.finished), chances, strict=True))

    @property
    def class_probabilities(self) -> dict[tuple[Any, ...], Fraction]:
        classes = map(self._chain.named, self._chain.closed_groups)
        return dict(zip(classes, self._fates[self._chain.start], strict=True))

    def after(self, turns: int, start: Any = None) -> Fractions:
        return self._moved(self._begun(start), turns)

    def power(self, n: int) -> Fractions:
        return self._moved(self._numbers(np.eye(self._size, dtype=int)), n)

    def path_probability(self, path: Any, start: Any = None) -> Fraction:
        first, numbers = self._path(path, start)
        return Fraction(math.prod(self.P[numbers[:-1], numbers[1:]], start=first))

    @cached_property
    def turns_left(self) -> Fractions:
        return self._times(
            self._steps, self._chain.finished, self._chain.must_finish, self._closing
        )

    @property
    def mean(self) -> Fraction | float:
        chain = self._chain
        if not chain.ends or chain.finished[chain.start]:
            return Fraction(0) if chain.ends else math.inf
        # With the start eliminated last, its equation alone gives the answer.
        others = np.flatnonzero(chain.reachable & chain.transient).tolist()
        order = sorted(others, key=lambda state: state != chain.start)
        last = self._eliminated(self._steps, order, self._closing)[chain.start]
        return Fraction(-last[~0], last[chain.start])

    def hitting_times(self, *states: Any) -> Fractions:
        targets, _, sure = self._chain.reaching(states)
        return self._times(self._turns, targets, sure, {n: {0: 1} for n in range(self._size)})

    @cached_property
    def _shares(self) -> Fractions:  # type: ignore[override]
        """In proportion to the mean visits between two visits to a class's first state."""
        shares: Row = {}
        for first, *others in self._chain.closed_groups:
            arrivals = [
                {n: self._turns[n][end] for n in others if end in self._turns[n]}
                for end in range(self._size)
            ]
            leaving = {end: {0: chance} for end, chance in self._turns[first].items()}
            solved = self._solve(arrivals, np.isin(range(self._size), others), leaving)
            visits = {first: Fraction(1)} | {n: solved[n][0] for n in others}
            total = sum(visits.values())
            shares |= {state: count / total for state, count in visits.items()}
        return np.asarray(_array([shares], self._size)[0])

    def _numbers(self, values: Any) -> Fractions:
        return as_fractions(values)

    def _visits_within(self, among: Mask) -> Fractions:
        ones = {state: {state: 1} for state in range(self._size)}
        return _array(self._solve(self._turns, among, ones), self._size)

    def _chances_of_leaving(self, among: Mask, into: Mask) -> Fractions:
        now = {
            n: {0: sum(row[end] for end in row if into[end])} for n, row in enumerate(self._turns)
        }
        return _array(self._solve(self._turns, among, now), 1)[:, 0]

    def _passage_times_if_irreducible(self) -> Fractions:
        return np.asarray((self.Z.diagonal() - self.Z) / self._shares)

    def _moved(self, where: Fractions, turns: int) -> Fractions:
        """where · Pⁿ, a turn at a time in whole numbers, over one denominator."""
        scale = math.lcm(*(chance.denominator for chance in self.P.ravel().tolist()))
        below = math.lcm(*(chance.denominator for chance in where.ravel().tolist()))
        starts, ends = self.P.nonzero()
        # Each turn multiplies a number for each arrow and row, and makes them all longer.
        work, bits = len(starts) * where.size // self._size, scale.bit_length()
        most = min(math.isqrt(int(MAX_WORK * 600 / (work * bits * (30 + bits)))), MAX_BITS // bits)
        turns = whole_number(turns, "For exact fractions, the number of turns", 0, most)
        whole, ways = (where * below) // 1, (self.P[starts, ends] * scale) // 1
        for _ in range(turns):
            moved, whole = whole[..., starts] * ways, np.zeros_like(whole)
            np.add.at(whole.T, ends, moved.T)
        return self._by_state(whole * Fraction(1, below * scale**turns))

    @cached_property
    def _steps(self) -> list[Row]:
        """The chances of one step."""
        return [self._row(state, slice(None)) for state in range(self._size)]

    @cached_property
    def _turns(self) -> list[Row]:
        """The chances of one turn: any free steps, and then one that is not."""
        if not self._chain.moves.last_is_free:
            return self._steps
        free = [self._row(state, slice(-1, None)) for state in range(self._size)]
        closing = {state: self._row(state, slice(-1)) for state in range(self._size)}
        return self._solve(free, np.ones(self._size, dtype=bool), closing)

    @cached_property
    def _closing(self) -> dict[int, Row]:
        """As constant 0: the chance that a step ends its turn. One that finishes always does."""
        moves = self._chain.moves
        free = Fraction(moves.weights[-1], sum(moves.weights)) if moves.last_is_free else Fraction()
        goes_on = ~moves.finished[moves.next_state[:, -1]]
        return {state: {0: 1 - free * on} for state, on in enumerate(goes_on.tolist())}

    @cached_property
    def _endings(self) -> Fractions:
        """By state and finished state: the chance of ending there."""
        finished = self._chain.finished
        now = [{end: c for end, c in row.items() if finished[end]} for row in self._steps]
        ever = self._solve(self._steps, self._chain.transient, dict(enumerate(now)))
        return _array([later or row for later, row in zip(ever, now, strict=True)], self._size)

    def _row(self, state: int, outcomes: slice) -> Row:
        moves = self._chain.moves
        if not moves.weights:
            row: Row = defaultdict(Fraction)
            for end, chance in zip(
                moves.next_state[state].tolist(), self._given[state], strict=False
            ):
                row[end] += as_fraction(chance)
            total = sum(row.values())
            return {end: chance / total for end, chance in row.items()}
        ways: dict[int, int] = defaultdict(int)
        ends, all_ways = moves.next_state[state, outcomes].tolist(), sum(moves.weights)
        for end, weight in zip(ends, moves.weights[outcomes], strict=True):
            ways[end] += weight
        return {end: Fraction(weight, all_ways) for end, weight in ways.items()}

    def _times(
        self, rows: list[Row], targets: Mask, sure: Mask, costs: Mapping[int, Any]
    ) -> Fractions:
        times = _array(self._solve(rows, sure & ~targets, costs), 1)[:, 0]
        return self._by_state(frozen(np.where(sure, times, math.inf)))

    def _solve(self, rows: list[Row], among: Mask, constants: Mapping[int, Any]) -> list[Row]:
        """X = constants + rows·X among these states, and 0 elsewhere, by back substitution."""
        X: list[Row] = [{} for _ in rows]
        order = np.flatnonzero(among).tolist()
        for state, equation in self._eliminated(rows, order, constants).items():
            pivot, sums = -equation.pop(state), defaultdict[int, Fraction](Fraction)
            for key, coefficient in equation.items():
                for column, value in X[key].items() if key >= 0 else [(~key, 1)]:
                    sums[column] += coefficient * value
            X[state] = {column: total / pivot for column, total in sums.items()}
        return X

    def _eliminated(
        self, rows: list[Row], order: list[int], constants: Mapping[int, Any]
    ) -> dict[int, Equation]:
        """Gaussian elimination. Each state's equation is left with no state later in `order`."""
        equations, unknown, work = {}, set(order), 0
        for state in order:
            terms = {end: chance for end, chance in rows[state].items() if end in unknown}
            terms |= {~column: value for column, value in constants.get(state, {}).items()}
            terms[state] = terms.get(state, Fraction()) - 1
            scale = math.lcm(*(term.denominator for term in terms.values()))
            equations[state] = {k: t.numerator * scale // t.denominator for k, t in terms.items()}
        # From the last state down, only moves that lead back stay unknown, so equations stay short.
        for place, state in reversed(list(enumerate(order))):
            known = equations[state]
            others = [other for other in order[:place] if state in equations[other]]
            work += len(others) * len(known) * (30 + known[state].bit_length() // 30) ** 2
            if work > MAX_WORK and not self._chain.moves.weights:
                raise GameError(
                    "The exact fractions of this chain are too long to find in fair time. "
                    "Give its chances as short fractions, or use fewer states."
                )
            for other in others:
                equations[other] = _without(state, equations[other], known)
        return equations


def _without(state: int, equation: Equation, known: Equation) -> Equation:
    """Combine two equations so that x[state] drops out."""
    common = math.gcd(known[state], equation[state])
    mine, theirs = -known[state] // common, equation[state] // common
    combined = {
        key: mine * equation.get(key, 0) + theirs * known.get(key, 0)
        for key in (equation.keys() | known.keys()) - {state}
    }
    common = math.gcd(*combined.values())
    return {key: value // common for key, value in combined.items()}


def _array(rows: Sequence[Row], width: int) -> Fractions:
    array = np.full((len(rows), width), Fraction(0), dtype=object)
    for number, row in enumerate(rows):
        array[number, list(row)] = list(row.values())
    return frozen(array)
