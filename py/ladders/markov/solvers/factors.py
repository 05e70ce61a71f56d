"""Three ways to solve (I − S)x = b for a large, sparse S, with bounds on time and memory."""

from itertools import pairwise
from typing import Literal, Protocol, cast

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array, triu
from scipy.sparse.linalg import bicgstab, spilu, spsolve_triangular

from ladders.errors import GameError
from ladders.markov.arrays import ByState
from ladders.markov.solvers.dense import MAX_MEAN, too_long

MAX_ENTRIES, MAX_PRODUCTS = 25_000_000, 2e10
"""In each of SuperLU's two factors: about 700 MB, and several seconds."""

MAX_ITERATED = 1_000_000_000
"""Iterations times the entries of S: a few seconds."""

MAX_CAREFUL_WORK = 200_000_000
MAX_CAREFUL_ENTRIES = 3_000_000
"""Those that elimination adds, in Python's dicts: about 600 MB."""


class Factors(Protocol):
    """A solver for I − S, or with "T" for its transpose."""

    def solve(self, rhs: ByState, /, trans: Literal["N", "T"] = ...) -> ByState: ...


def too_tangled() -> GameError:
    return GameError(
        "This chain is so slow, and so many ways lead back in it, that it cannot be solved "
        "accurately in fair time and memory. Use fewer states."
    )


def lu_factors(S: csr_array) -> Factors:
    """Complete factors. `splu` gives the same, but first reserves thirty times the room of S."""
    A = (eye_array(S.shape[0], format="csr") - S).tocsc()
    return cast(
        Factors,
        spilu(A, drop_tol=0, fill_factor=2, drop_rule="basic", diag_pivot_thresh=0, panel_size=2),
    )


def lu_fits(S: csr_array) -> bool:
    """Whether `lu_factors` is affordable, by a symbolic factorisation of the symmetric pattern."""
    A = (2 * eye_array(S.shape[0]) - S).tocsc()
    # An incomplete factorisation that drops everything is the cheap way to learn SuperLU's order.
    order = np.argsort(spilu(A, drop_tol=1, fill_factor=1, diag_pivot_thresh=0).perm_c)
    later = csr_array(triu((S + S.T).tocsr()[order][:, order], 1))
    inherited: dict[int, set[int]] = {}
    entries = products = 0
    for state, (first, last) in enumerate(pairwise(later.indptr.tolist())):
        row = inherited.pop(state, set()).union(later.indices[first:last].tolist()) - {state}
        entries, products = entries + len(row), products + len(row) ** 2
        if entries > MAX_ENTRIES or products > MAX_PRODUCTS:
            return False
        if row:
            inherited.setdefault(min(row), set()).update(row)
    return True


class Iteration:
    """BiCGSTAB. Factors fill in where all states are near each other, and there it is quick."""

    def __init__(self, S: csr_array) -> None:
        self._matrix = csr_array(eye_array(S.shape[0]) - S)

    def solve(self, rhs: ByState, /, trans: Literal["N", "T"] = "N") -> ByState:
        A, scale = self._matrix.T if trans == "T" else self._matrix, rhs.max() or 1
        # From a regular guess, a regular chain can make the method divide by 0.
        x = np.random.default_rng(0).random(len(rhs)) * rhs.any()
        for _ in range(4):
            x, _ = bicgstab(A, rhs / scale, x, rtol=1e-15, maxiter=MAX_ITERATED // (4 * A.nnz))
            if abs(A @ x - rhs / scale).max() <= 1e-14 * abs(x).max():
                return np.asarray(x * scale)
        raise too_tangled()


class CarefulFactors:
    """Elimination that never subtracts, for very slow chains: see `dense.fundamental_matrix`."""

    def __init__(
        self, S: csr_array, leaving: ByState, most_work: float, most_entries: float
    ) -> None:
        rows = _rows(S)
        sources = [set(column) for column in _rows(S.T.tocsr())]
        exits, pivots, work, entries = leaving.tolist(), np.empty(len(rows)), 0, 0
        # From the last state down, so that only moves that lead back fill in.
        for state in reversed(range(len(rows))):
            row = rows[state]
            row.pop(state, None)
            onward = [(end, chance) for end, chance in row.items() if end < state]
            pivots[state] = pivot = exits[state] + sum(chance for _, chance in onward)
            if pivot < 1 / MAX_MEAN:
                raise too_long()
            earlier = [source for source in sources.pop() if source < state]
            work += len(earlier) * len(onward)
            for source in earlier:
                other = rows[source]
                entries -= len(other)
                other[state] = share = other[state] / pivot
                exits[source] += share * exits[state]
                for end, chance in onward:
                    other[end] = other.get(end, 0) + share * chance
                entries += len(other)
                if work > most_work or entries > most_entries:
                    raise too_tangled()
            for end, _ in onward:
                sources[end].update(earlier)
        self._upper = eye_array(len(rows)) - _triangle(rows, above=True)
        self._lower = diags_array(pivots) - _triangle(rows, above=False)

    def solve(self, rhs: ByState, /, trans: Literal["N", "T"] = "N") -> ByState:
        upper, lower = self._upper, self._lower
        if trans == "T":
            upper, lower = lower.T, upper.T
        halfway = spsolve_triangular(csr_array(upper), rhs, lower=False)
        return spsolve_triangular(csr_array(lower), halfway, lower=True)


def _rows(matrix: csr_array) -> list[dict[int, float]]:
    ends, chances, bounds = matrix.indices.tolist(), matrix.data.tolist(), matrix.indptr.tolist()
    return [dict(zip(ends[a:b], chances[a:b], strict=True)) for a, b in pairwise(bounds)]


def _triangle(rows: list[dict[int, float]], above: bool) -> csr_array:
    starts = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    ends = np.fromiter((end for row in rows for end in row), int)
    values = np.fromiter((value for row in rows for value in row.values()), float)
    kept = (ends > starts) == above
    return csr_array((values[kept], (starts[kept], ends[kept])), shape=(len(rows), len(rows)))
