"""Linear algebra without a full matrix, for large chains. Only this module needs SciPy.

It works spin by spin, since a turn of many spins can end almost anywhere. With S for any spin
among the transient states and L for a spin that ends the turn, N = I + (I − S)⁻¹·L.
"""

from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Literal, Protocol, cast

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.sparse.linalg import splu, spsolve_triangular

from ladders.errors import GameError
from ladders.markov.arrays import ByState, Mask, States
from ladders.markov.dense import MAX_MEAN, too_long
from ladders.markov.moves import Moves

TRUSTED_SPINS = 1e7
"""An ordinary solve keeps about nine digits of a mean this long."""

MAX_CAREFUL_WORK = 200_000_000


class Factors(Protocol):
    """A factorised I − S."""

    def solve(self, rhs: ByState, /, trans: Literal["N", "T"] = ...) -> ByState: ...


class SparseSolver:
    """Products with P and N. Outside the transient states, Q is 0 and N is the identity."""

    def __init__(self, moves: Moves, transient: Mask) -> None:
        self.moves, self.transient = moves, transient
        last_spin = _spin_matrix(moves.next_state, moves.closing_chances)
        self._forward = last_spin.T.tocsr()
        self._last_spin = self._among_transient(last_spin)

    def step(self, where: ByState) -> ByState:
        moved: ByState = self._forward @ self.moves.steps_from(where)
        return moved

    def total(self, reward: ByState) -> ByState:
        return reward + np.maximum(self._factors.solve(self._last_spin @ reward), 0)

    def visits(self, where: ByState) -> ByState:
        spins = np.maximum(self._factors.solve(where, trans="T"), 0)
        visits: ByState = where + spins @ self._last_spin
        return visits

    @cached_property
    def _factors(self) -> Factors:
        spin = _spin_matrix(self.moves.next_state, self.moves.chances)
        S, ones = self._among_transient(spin), np.ones(len(self.transient))
        with suppress(RuntimeError):  # SuperLU's word for a matrix that rounding made singular.
            factors = splu((eye_array(len(ones)) - S).tocsc(), diag_pivot_thresh=0)
            spins = factors.solve(ones)
            if spins.min() > 0 and spins.max() < TRUSTED_SPINS:
                return cast(Factors, factors)
        careful = CarefulFactors(S, np.where(self.transient, spin @ (ones - self.transient), 1))
        with np.errstate(all="ignore"):
            if not careful.solve(ones).max() < MAX_MEAN:
                raise too_long()
        return careful

    def _among_transient(self, matrix: csr_array) -> csr_array:
        keep = diags_array(self.transient.astype(float))
        return csr_array(keep @ matrix @ keep)


class CarefulFactors:
    """Elimination that never subtracts, for very long games: see `dense.fundamental_matrix`."""

    def __init__(self, S: csr_array, leaving: ByState) -> None:
        rows = _rows(S)
        sources = [set(column) for column in _rows(S.T.tocsr())]
        exits, pivots, work = leaving.tolist(), np.empty(len(rows)), 0
        # From the last state down, so that only moves that lead back fill in.
        for state in reversed(range(len(rows))):
            row = rows[state]
            row.pop(state, None)
            onward = [(end, chance) for end, chance in row.items() if end < state]
            pivots[state] = pivot = exits[state] + sum(chance for _, chance in onward)
            if pivot < 1 / MAX_MEAN:
                raise too_long()
            earlier = [source for source in sources.pop() if source < state]
            for source in earlier:
                other = rows[source]
                other[state] = share = other[state] / pivot
                exits[source] += share * exits[state]
                for end, chance in onward:
                    other[end] = other.get(end, 0) + share * chance
            for end, _ in onward:
                sources[end].update(earlier)
            if (work := work + len(earlier) * len(onward)) > MAX_CAREFUL_WORK:
                raise GameError(
                    f"This game takes over {TRUSTED_SPINS:,.0f} spins from some places, and so "
                    "many ways lead back that its mean cannot be found accurately in fair time."
                )
        self._upper = eye_array(len(rows)) - _triangle(rows, above=True)
        self._lower = diags_array(pivots) - _triangle(rows, above=False)

    def solve(self, rhs: ByState, /, trans: Literal["N", "T"] = "N") -> ByState:
        upper, lower = self._upper, self._lower
        if trans == "T":
            upper, lower = lower.T, upper.T
        halfway = spsolve_triangular(csr_array(upper), rhs, lower=False)
        return spsolve_triangular(csr_array(lower), halfway, lower=True)


def visits_in_a_cycle(moves: Moves, groups: list[list[int]]) -> ByState:
    """In each of these closed classes, the mean visits between two visits to one of its states.

    That state must be a common one, or the wait for it would overflow. So it is the one where a
    chain started anywhere, and stopped after about 10⁹ turns, spends most time.
    """
    among = np.zeros(len(moves.next_state), dtype=bool)
    among[np.concatenate(groups)] = True
    P = _spin_matrix(moves.next_state, moves.chances)
    stopped = splu((eye_array(len(among)) - (1 - 1e-9) * P.T).tocsc(), diag_pivot_thresh=0)
    time_spent = stopped.solve(among.astype(float))
    homes = [group[time_spent[group].argmax()] for group in groups]
    among[homes] = False
    visits = SparseSolver(moves, among).visits(P[homes].sum(axis=0) * among)
    visits[homes] = 1
    return visits


def _spin_matrix(moves: States, chances: ByState) -> csr_array:
    states, outcomes = moves.shape
    cells = np.repeat(np.arange(states), outcomes), moves.ravel()
    return csr_array((np.broadcast_to(chances, moves.shape).ravel(), cells), shape=(states, states))


def _rows(matrix: csr_array) -> list[dict[int, float]]:
    ends, chances, bounds = matrix.indices.tolist(), matrix.data.tolist(), matrix.indptr.tolist()
    return [dict(zip(ends[a:b], chances[a:b], strict=True)) for a, b in pairwise(bounds)]


def _triangle(rows: list[dict[int, float]], above: bool) -> csr_array:
    starts = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    ends = np.fromiter((end for row in rows for end in row), int)
    values = np.fromiter((value for row in rows for value in row.values()), float)
    kept = (ends > starts) == above
    return csr_array((values[kept], (starts[kept], ends[kept])), shape=(len(rows), len(rows)))
