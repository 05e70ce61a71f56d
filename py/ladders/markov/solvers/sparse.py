"""Linear algebra without a full matrix, for large chains. Only this and `factors` need SciPy.

It works step by step, since a turn of many steps can end almost anywhere. With S for any step
among the transient states and L for a step that ends the turn, N = I + (I − S)⁻¹·L.
"""

import math
from contextlib import suppress
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, diags_array

from ladders.errors import GameError
from ladders.markov.arrays import ByState, Mask, States
from ladders.markov.moves import Moves
from ladders.markov.solvers.dense import MAX_MEAN, too_long
from ladders.markov.solvers.factors import (
    MAX_CAREFUL_ENTRIES,
    MAX_CAREFUL_WORK,
    CarefulFactors,
    Factors,
    Iteration,
    lu_factors,
    lu_fits,
)

TRUSTED_STEPS = 1e7
"""An ordinary solve keeps about nine digits of a mean this long."""


class SparseSolver:
    """Products with P and N. Outside the transient states, Q is 0 and N is the identity."""

    def __init__(self, moves: Moves, transient: Mask) -> None:
        self.moves, self.transient = moves, transient
        last_step = step_matrix(moves.next_state, moves.closing_chances)
        self._forward = last_step.T
        self._last_step = self._among_transient(last_step)

    def step(self, where: ByState) -> ByState:
        moved: ByState = self._forward @ self.moves.steps_from(where)
        return moved

    def total(self, reward: ByState) -> ByState:
        return reward + np.maximum(self._factors.solve(self._last_step @ reward), 0)

    def visits(self, where: ByState) -> ByState:
        steps = np.maximum(self._factors.solve(where, trans="T"), 0)
        visits: ByState = where + steps @ self._last_step
        return visits

    @cached_property
    def _factors(self) -> Factors:
        step, S, ones = self._forward.T, self._last_step, np.ones(len(self.transient))
        if self.moves.last_is_free:
            step = step_matrix(self.moves.next_state, self.moves.chances)
            S = self._among_transient(step)
        # Whoever made a table with weights has bounded its factors, by the lengths of its moves.
        is_bounded = bool(self.moves.weights)
        fits = is_bounded or lu_fits(S)
        # Rounding may make the matrix singular, or keep an iteration from settling.
        with suppress(RuntimeError, GameError):
            factors = lu_factors(S) if fits else Iteration(S)
            steps = factors.solve(ones)
            if steps.min() > 0 and steps.max() < TRUSTED_STEPS:
                return factors
        leaving = np.where(self.transient, step @ (ones - self.transient), 1)
        most_work = MAX_CAREFUL_WORK / (1 if fits else 20)  # With little hope, give up soon.
        careful = CarefulFactors(
            S, leaving, most_work, math.inf if is_bounded else MAX_CAREFUL_ENTRIES
        )
        with np.errstate(all="ignore"):
            if not careful.solve(ones).max() < MAX_MEAN:
                raise too_long()
        return careful

    def _among_transient(self, matrix: csr_array) -> csr_array:
        keep = diags_array(self.transient.astype(float))
        return csr_array(keep @ matrix @ keep)


def visits_in_a_cycle(moves: Moves, groups: list[list[int]]) -> ByState:
    """In each of these closed classes, the mean visits between two visits to one of its states.

    That state must be a common one, or the wait for it would overflow. So it is the one where a
    chain started anywhere, and stopped after about 10⁹ turns, spends most time.
    """
    among = np.zeros(len(moves.next_state), dtype=bool)
    among[np.concatenate(groups)] = True
    P = step_matrix(moves.next_state, moves.chances)
    stopped = (1 - 1e-9) * P
    factors = lu_factors(stopped) if moves.weights or lu_fits(stopped) else Iteration(stopped)
    time_spent = factors.solve(among.astype(float), "T")
    homes = [group[time_spent[group].argmax()] for group in groups]
    among[homes] = False
    visits = SparseSolver(moves, among).visits(P[homes].sum(axis=0) * among)
    visits[homes] = 1
    return visits


def step_matrix(next_state: States, chances: ByState) -> csr_array:
    states, outcomes = next_state.shape
    cells = (
        np.repeat(np.arange(states, dtype=np.int32), outcomes),
        next_state.ravel().astype(np.int32),
    )
    return csr_array(
        (np.broadcast_to(chances, next_state.shape).ravel(), cells), shape=(states, states)
    )
