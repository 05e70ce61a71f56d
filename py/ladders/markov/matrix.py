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
from ladders.markov.arrays import Matrix
from ladders.markov.chain import Chain
from ladders.markov.chances import ROUNDING, SLACK, checked_chance, misses_one, wrong_total
from ladders.markov.moves import Moves, absorbing, outcomes_of
from ladders.words import counted, shown

MAX_ROWS = 2_001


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
    given, chances = _entries(P, names)
    totals = chances.sum(axis=1)
    if (wrong := misses_one(totals, slack)).any():
        error = wrong_total(names[wrong.argmax()], totals[wrong.argmax()])
        if misses_one(chances.sum(axis=0), slack).any():
            raise error
        raise GameError(f"{error} The columns add up to 1: transpose it, so that rows are “from”.")
    if start is not None and not (isinstance(start, Hashable) and start in names):
        raise GameError(f"The start, {shown(start)}, is not one of the states {shown(names)}.")
    next_state, shares = outcomes_of(chances)
    moves = Moves(
        next_state,
        shares / totals[:, None],
        start=0 if start is None else names.index(start),
        finished=absorbing(next_state),
        given=list(np.take_along_axis(given, next_state, axis=1)),
    )
    return Chain(moves, names, f"a matrix of {counted(size, 'state')}")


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
    is_table = len(P.shape) == 2 if isinstance(P, np.ndarray) else isinstance(P, list | tuple)
    if not (is_table and len(P)):
        raise GameError(f"A matrix is a list of rows or a square NumPy array, not {shown(P)}.")
    if len(P) > MAX_ROWS:
        raise GameError(
            f"A matrix can have at most {MAX_ROWS:,} rows, not {len(P):,}. "
            "Give a larger chain by its rules, to custom_chain."
        )
    return len(P)


def _entries(P: Any, names: tuple[Any, ...]) -> tuple[NDArray[Any], Matrix]:
    """A copy of the entries as they were given, and the same as floats."""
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
            doubtful = ~((chances >= -ROUNDING) & (chances <= 1))
    for i, j in np.argwhere(doubtful).tolist():
        checked_chance(given.item(i, j), names[i], names[j])
    return given, np.maximum(chances if are_numbers else given.astype(np.float64), 0)
