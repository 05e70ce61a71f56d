"""The table of moves: all that the mathematics knows of a chain.

A *step* is one random choice. A *turn*, the chain's unit of time, is one step, unless an outcome
is free: then another step follows within the same turn.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import ByState, Mask, Matrix, States

MAX_MOVES = 12_000_000
"""The states, times the most next states that any one of them has."""


@dataclass(frozen=True, eq=False)
class Moves:
    """Where each outcome of one step leads from each state."""

    next_state: States
    """By state and outcome."""
    chances: Matrix
    """By outcome, if they are the same in every state; otherwise by state and outcome."""
    start: int
    finished: Mask
    """The states in which the chain has ended. From them, every outcome stays put."""
    weights: tuple[int, ...] = ()
    """Whole numbers in the exact ratio of the chances, if those are the same in every state."""
    last_is_free: bool = False
    """Whether the last outcome is followed by another step, within the same turn."""
    given: Sequence[Iterable[Any]] | NDArray[Any] = ()
    """Without `weights`: by state, its outcomes' chances or counts as they were given."""
    exactly: Callable[[], NDArray[Any]] | None = None
    """Where `given` was computed in floats: the same in fractions, on request."""

    @cached_property
    def closing_chances(self) -> Matrix:
        """The chances of the outcomes that end a turn, and 0 for a free one."""
        return np.append(self.chances[:-1], 0) if self.last_is_free else self.chances

    def matrix(self) -> Matrix:
        """P[i, j], the chance that a turn begun in state i ends in state j."""
        P = self.per_turn(square_matrix(self.next_state, self.closing_chances))
        if self.last_is_free:
            P[self.finished, self.finished] = 1  # The runs fall a hair short.
        return P

    def arrows(self, with_loops: bool = False) -> tuple[States, States, ByState]:
        """The start, end and chance of each possible step, sorted. A loop may have no chance."""
        size = len(self.next_state)
        origins = np.arange(size, dtype=np.int64)  # Its square may pass a browser's 32 bits.
        cells = np.append(origins[:, None] * size + self.next_state, origins * (size + 1))
        cells, places = np.unique(cells, return_inverse=True)
        chances = np.bincount(places[:-size], self.chances.ravel(), len(cells))
        kept = (chances > 0) | (with_loops & (cells % (size + 1) == 0))
        return cells[kept] // size, cells[kept] % size, chances[kept].astype(float)

    def steps_from(self, where: ByState) -> ByState:
        """The mean number of steps made from each state, in turns begun as `where` says."""
        for chance, ends in self._free_runs:
            where = where + chance * np.bincount(ends, where, len(where))
        return where

    def per_turn(self, per_step: ByState) -> ByState:
        """What a turn from each state collects, given what a step from each state collects."""
        for chance, ends in self._free_runs:
            per_step = per_step + chance * per_step[ends]
        return per_step

    def average_after(self, values: ByState) -> ByState:
        """P · values, without building P: the average value of the state where a turn ends."""
        return self.per_turn(np.vecdot(values[self.next_state], self.closing_chances))

    @cached_property
    def _free_runs(self) -> list[tuple[float, States]]:
        """The chance of 1, 2, 4, 8… free steps in a row, and where each run leads from each state.

        With F for one free step, I + F + F² + … = (I + F)(I + F²)(I + F⁴)…. Unlike a solve, the
        product never subtracts, so an impossible turn keeps a chance of exactly 0.
        """
        runs, ends = [], self.next_state[:, -1]
        chance = float(self.chances[-1]) if self.last_is_free else 0
        while chance > 1e-300:
            runs.append((chance, ends))
            chance, ends = chance**2, ends[ends]
        return runs


def square_matrix(next_state: States, chances: Matrix) -> Matrix:
    """M[i, j] adds up the chances of the outcomes that lead from state i to state j."""
    n = len(next_state)
    cells = np.arange(n)[:, None] * n + next_state
    weights = np.broadcast_to(chances, next_state.shape)
    matrix = np.bincount(cells.ravel(), weights.ravel(), n * n).reshape(n, n)
    return matrix.astype(np.float64, copy=False)


def outcomes_of(P: Matrix) -> tuple[States, Matrix]:
    """The inverse of `square_matrix`. A short row repeats its first move, with no chance."""
    impossible = P == 0
    width = len(P) - impossible.sum(axis=1).min()
    order = np.argsort(impossible, axis=1, kind="stable")[:, :width]
    chances = np.take_along_axis(P, order, axis=1)
    return np.where(chances > 0, order, order[:, :1]), chances


def moves_from(next_state: States, given: NDArray[Any], exactly: Any = None) -> Moves:
    """Moves with chances in proportion to each row of `given`. What absorbs is finished."""
    chances = given.astype(float)
    likeliest = np.take_along_axis(next_state, chances.argmax(axis=1)[:, None], axis=1)
    next_state = np.where(chances > 0, next_state, likeliest)  # No chance, so no arrow.
    chances /= chances.sum(axis=1, keepdims=True)
    return Moves(next_state, chances, 0, absorbing(next_state), given=given, exactly=exactly)


def moves_along(size: int, starts: States, ends: States, given: Any, exactly: Any = None) -> Moves:
    """`moves_from` for a list of arrows that is sorted by their starts."""
    exactly = exactly and partial(_rows_of, size, starts, exactly)
    return moves_from(rows(size, starts, ends.astype(np.intp)), rows(size, starts, given), exactly)


def rows(size: int, starts: States, values: NDArray[Any]) -> NDArray[Any]:
    """A value for each arrow, laid out in a row for each state, and padded with 0."""
    places = np.arange(len(starts)) - starts.searchsorted(starts)
    require_room(size, width := int(places.max(initial=0)) + 1)
    table = np.zeros((size, width), dtype=values.dtype)
    table[starts, places] = values
    return table


def _rows_of(size: int, starts: States, values: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    return rows(size, starts, values())


def require_room(size: int, width: int) -> None:
    if size * width > MAX_MOVES:
        raise GameError(
            f"{size:,} states, with up to {width:,} next states each, make {size * width:,} moves, "
            f"and the limit is {MAX_MOVES:,}."
        )


def absorbing(next_state: States) -> Mask:
    """The states that every outcome leads back to."""
    return np.asarray((next_state == np.arange(len(next_state))[:, None]).all(axis=1))
