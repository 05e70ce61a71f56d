"""The table of moves: all that the mathematics knows of a chain.

A *step* is one random choice. A *turn*, the chain's unit of time, is one step, unless an outcome
is free: then another step follows within the same turn.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ladders.markov.arrays import ByState, Mask, Matrix, States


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
    given: Sequence[Iterable[Any]] = ()
    """Without `weights`: by state, its outcomes' chances as they were given, perhaps exactly."""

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


def absorbing(next_state: States) -> Mask:
    """The states that every outcome leads back to."""
    return np.asarray((next_state == np.arange(len(next_state))[:, None]).all(axis=1))
