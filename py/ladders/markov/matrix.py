"""A chain from its transition matrix."""

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import Matrix, States
from ladders.markov.chain import Chain
from ladders.markov.chances import SLACK, checked_chance, dust, misses_one, rounding_in, wrong_total
from ladders.markov.moves import moves_from, outcomes_of, rows
from ladders.words import counted, shown

MAX_ROWS = 2_001
MAX_STATES = 100_000
"""Of a sparse matrix, and of rules."""


def matrix_chain(P: Any, states: Iterable[Hashable] | None = None, start: Any = None) -> Chain:
    """The Markov chain in which P[i][j] is the chance of going from the i-th state to the j-th.

    The states are 0, 1, 2… unless named, and the chain starts in the first unless told otherwise.
    A state that it never leaves is finished.
    """
    return chain_within(SLACK, P, states, start)


def chain_within(slack: float, P: Any, states: Iterable[Hashable] | None, start: Any) -> Chain:
    """`matrix_chain`, with rows that may miss 1 by `slack`."""
    size = _size(P)
    names = tuple(range(size)) if states is None else distinct_states(states, size)
    if len(names) != size:
        raise GameError(f"The matrix has {counted(size, 'row')}, so it needs as many states.")
    next_state, given = (_sparse_rows if hasattr(P, "tocsr") else _full_rows)(P, names)
    chances = given.astype(float)
    _require_totals(next_state, chances, names, slack)
    specks = dust(given if given.dtype.kind == "f" else chances)
    given[specks] = [0 if isinstance(x, float | np.floating) else x for x in given[specks]]
    return Chain(
        moves_from(next_state, given), names, f"a matrix of {counted(size, 'state')}", start
    )


def _require_totals(
    next_state: States, chances: Matrix, names: tuple[Any, ...], slack: float
) -> None:
    if not misses_one(totals := chances.sum(axis=1), 0).any():
        return
    columns = np.bincount(next_state.ravel(), chances.ravel(), len(names))
    miss, column_miss = abs(totals - 1).max(), abs(columns - 1).max()
    # A third is 0.33 in a row and in a column alike, so only a far better fit is a sign.
    is_turned = not misses_one(columns, slack).any() and column_miss < miss / 2
    if (wrong := misses_one(totals, SLACK if is_turned and column_miss < SLACK else slack)).any():
        error = wrong_total(names[wrong.argmax()], totals[wrong.argmax()])
        if not is_turned:
            raise error
        raise GameError(f"{error} The columns add up to 1: transpose it, so that rows are “from”.")


def distinct_states(states: Any, most: int) -> tuple[Any, ...]:
    """The states that a caller listed, read no further than one past `most`."""
    try:
        names = tuple(islice(states.tolist() if hasattr(states, "tolist") else states, most + 1))
        repeated = [name for name, times in Counter(names).items() if times > 1]
    except TypeError:
        raise GameError(
            f"The states must be a list of hashable values, such as names, not {shown(states)}."
        ) from None
    if repeated:
        raise GameError(f"The state {shown(repeated[0])} is listed twice.")
    return names


def _size(P: Any) -> int:
    is_sparse = hasattr(P, "tocsr")
    is_table = (
        P.ndim == 2 if is_sparse or isinstance(P, np.ndarray) else isinstance(P, list | tuple)
    )
    if not (is_table and (size := int(P.shape[0]) if is_sparse else len(P))):
        raise GameError(f"A matrix is a list of rows or a square NumPy array, not {shown(P)}.")
    if size > (MAX_STATES if is_sparse else MAX_ROWS):
        raise GameError(
            f"A matrix can have at most {MAX_ROWS:,} rows, or {MAX_STATES:,} if it is one of "
            f"SciPy's sparse ones, and this has {size:,}."
        )
    return size


def _sparse_rows(P: Any, names: tuple[Any, ...]) -> tuple[States, NDArray[Any]]:
    """As `_full_rows`, for a matrix of SciPy's."""
    if P.shape[1] != len(names):
        raise GameError(f"The matrix has {len(names):,} rows, so it needs as many columns.")
    P = P.tocsr().tocoo()
    given = P.data
    for n in np.flatnonzero(
        ~((given >= -rounding_in(given)) & (given <= 1)) | np.iscomplexobj(given)
    ):
        checked_chance(given.item(n), names[P.row[n]], names[P.col[n]])
    return rows(len(names), P.row, P.col.astype(np.intp)), rows(len(names), P.row, given.clip(0))


def _full_rows(P: Any, names: tuple[Any, ...]) -> tuple[States, NDArray[Any]]:
    """For each row: the columns of its entries above 0, and those as they were given."""
    P = np.asarray(P) if isinstance(P, np.ndarray) else P  # A row of an np.matrix is a matrix.
    for name, row in zip(names, P, strict=True):
        is_row = isinstance(row, list | tuple) or np.ndim(row) == 1
        if not is_row or len(row) != len(names):
            raise GameError(
                f"The row of state {shown(name)} must have {counted(len(names), 'chance')}, "
                f"one for each row, and it has {len(row) if is_row else shown(row)}."
            )
    kinds = {P.dtype.type} if isinstance(P, np.ndarray) else {type(x) for row in P for x in row}
    are_numbers = all(issubclass(kind, Real) for kind in kinds)
    given = np.array(P if are_numbers else [np.fromiter(row, object) for row in P])
    doubtful = np.ones(given.shape, dtype=bool)
    with suppress(OverflowError):
        if are_numbers:
            chances = given.astype(np.float64, copy=False)
            doubtful = ~((chances >= -rounding_in(given)) & (chances <= 1))
    for i, j in np.argwhere(doubtful).tolist():
        checked_chance(given.item(i, j), names[i], names[j])
    next_state, shares = outcomes_of(np.maximum(chances if are_numbers else given.astype(float), 0))
    return next_state, np.where(shares > 0, np.take_along_axis(given, next_state, axis=1), 0)
