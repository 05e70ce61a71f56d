"""Linear algebra without a full matrix, for large boards. Only this module needs SciPy.

It works spin by spin, since a turn of many spins can end almost anywhere. With S for any spin
among the transient squares and L for a spin that ends the turn, N = I + (I − S)⁻¹·L.
"""

from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Literal, Protocol, cast

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.sparse.linalg import splu, spsolve_triangular

from ladders.analysis.limits import MAX_MEAN, too_long
from ladders.errors import GameError
from ladders.game.transitions import Squares
from ladders.markov.arrays import BySquare, Mask
from ladders.markov.moves import Turn

TRUSTED_SPINS = 1e7
"""An ordinary solve keeps about nine digits of a mean this long."""

MAX_CAREFUL_WORK = 200_000_000


class Factors(Protocol):
    """A factorised I − S."""

    def solve(self, rhs: BySquare, /, trans: Literal["N", "T"] = ...) -> BySquare: ...


class SparseSolver:
    """Products with P and N. Outside the transient squares, Q is 0 and N is the identity."""

    def __init__(self, turn: Turn, transient: Mask) -> None:
        self.turn, self.transient = turn, transient
        last_spin = _spin_matrix(turn.moves, turn.last_spin_chances)
        self._forward = last_spin.T.tocsr()
        self._last_spin = self._among_transient(last_spin)

    def step(self, where: BySquare) -> BySquare:
        moved: BySquare = self._forward @ self.turn.spins_from(where)
        return moved

    def total(self, reward: BySquare) -> BySquare:
        return reward + np.maximum(self._factors.solve(self._last_spin @ reward), 0)

    def visits(self, where: BySquare) -> BySquare:
        spins = np.maximum(self._factors.solve(where, trans="T"), 0)
        visits: BySquare = where + spins @ self._last_spin
        return visits

    @cached_property
    def _factors(self) -> Factors:
        spin = _spin_matrix(self.turn.moves, self.turn.chances)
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

    def __init__(self, S: csr_array, leaving: BySquare) -> None:
        rows = _rows(S)
        sources = [set(column) for column in _rows(S.T.tocsr())]
        exits, pivots, work = leaving.tolist(), np.empty(len(rows)), 0
        # From the last square down, so that only the ends of chutes fill in.
        for square in reversed(range(len(rows))):
            row = rows[square]
            row.pop(square, None)
            onward = [(end, chance) for end, chance in row.items() if end < square]
            pivots[square] = pivot = exits[square] + sum(chance for _, chance in onward)
            if pivot < 1 / MAX_MEAN:
                raise too_long()
            earlier = [source for source in sources.pop() if source < square]
            for source in earlier:
                other = rows[source]
                other[square] = share = other[square] / pivot
                exits[source] += share * exits[square]
                for end, chance in onward:
                    other[end] = other.get(end, 0) + share * chance
            for end, _ in onward:
                sources[end].update(earlier)
            if (work := work + len(earlier) * len(onward)) > MAX_CAREFUL_WORK:
                raise GameError(
                    f"This game takes over {TRUSTED_SPINS:,.0f} spins from some squares, and so "
                    "many jumps overlap that its mean cannot be found accurately in fair time."
                )
        self._upper = eye_array(len(rows)) - _triangle(rows, above=True)
        self._lower = diags_array(pivots) - _triangle(rows, above=False)

    def solve(self, rhs: BySquare, /, trans: Literal["N", "T"] = "N") -> BySquare:
        upper, lower = self._upper, self._lower
        if trans == "T":
            upper, lower = lower.T, upper.T
        halfway = spsolve_triangular(csr_array(upper), rhs, lower=False)
        return spsolve_triangular(csr_array(lower), halfway, lower=True)


def _spin_matrix(moves: Squares, chances: BySquare) -> csr_array:
    squares, faces = moves.shape
    cells = np.repeat(np.arange(squares), faces), moves.ravel()
    return csr_array((np.tile(chances, squares), cells), shape=(squares, squares))


def _rows(matrix: csr_array) -> list[dict[int, float]]:
    ends, chances, bounds = matrix.indices.tolist(), matrix.data.tolist(), matrix.indptr.tolist()
    return [dict(zip(ends[a:b], chances[a:b], strict=True)) for a, b in pairwise(bounds)]


def _triangle(rows: list[dict[int, float]], above: bool) -> csr_array:
    starts = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    ends = np.fromiter((end for row in rows for end in row), int)
    values = np.fromiter((value for row in rows for value in row.values()), float)
    kept = (ends > starts) == above
    return csr_array((values[kept], (starts[kept], ends[kept])), shape=(len(rows), len(rows)))
