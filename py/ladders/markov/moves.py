"""The table of moves: all that the mathematics knows of a game."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ladders.markov.arrays import ByState, Matrix, States


@dataclass(frozen=True, eq=False)
class Moves:
    """Where each outcome of one random choice, a *spin*, leads from each state."""

    ends: States
    """ends[state, outcome] is the next state."""
    chances: Matrix
    """By outcome, if they are the same in every state; otherwise by state and outcome."""
    start: int
    playing: int
    """So many states come first. In the rest the game is over, and every outcome stays put."""
    weights: tuple[int, ...] = ()
    """Whole numbers in the exact ratio of the chances, where those are known."""
    last_is_free: bool = False
    """Whether the last outcome is followed by another spin, within the same turn."""

    @cached_property
    def closing_chances(self) -> Matrix:
        """The chances of the outcomes that end a turn, and 0 for a free one."""
        closing = self.chances.copy()
        if self.last_is_free:
            closing[-1] = 0
        return closing

    def matrix(self) -> Matrix:
        """P[i, j], the chance that a turn begun in state i ends in state j."""
        P = self.per_turn(square_matrix(self.ends, self.closing_chances))
        if self.last_is_free:
            np.fill_diagonal(P[self.playing :, self.playing :], 1)  # The runs fall a hair short.
        return P

    def spins_from(self, where: ByState) -> ByState:
        """The mean number of spins made from each state, in turns begun as `where` says."""
        for chance, ends in self._free_runs:
            where = where + chance * np.bincount(ends, where, len(where))
        return where

    def per_turn(self, per_spin: ByState) -> ByState:
        """What a turn from each state collects, given what a spin from each state collects."""
        for chance, ends in self._free_runs:
            per_spin = per_spin + chance * per_spin[ends]
        return per_spin

    def average_after(self, values: ByState) -> ByState:
        """P · values, without building P: the average value of the state where a turn ends."""
        return self.per_turn(np.vecdot(values[self.ends], self.closing_chances))

    @cached_property
    def _free_runs(self) -> list[tuple[float, States]]:
        """The chance of 1, 2, 4, 8… free spins in a row, and where each run leads from each state.

        With F for one free spin, I + F + F² + … = (I + F)(I + F²)(I + F⁴)…. Unlike a solve, the
        product never subtracts, so an impossible turn keeps a chance of exactly 0.
        """
        runs, ends = [], self.ends[:, -1]
        chance = float(self.chances[-1]) if self.last_is_free else 0
        while chance > 1e-300:
            runs.append((chance, ends))
            chance, ends = chance**2, ends[ends]
        return runs


def square_matrix(ends: States, chances: Matrix) -> Matrix:
    """M[i, j] adds up the chances of the outcomes that lead from state i to state j."""
    n = len(ends)
    cells = np.arange(n)[:, None] * n + ends
    weights = np.broadcast_to(chances, ends.shape)
    return np.bincount(cells.ravel(), weights.ravel(), n * n).reshape(n, n).astype(np.float64)
