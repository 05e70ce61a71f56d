"""An array as a dict, with a chain's states for keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError

if TYPE_CHECKING:
    from ladders.markov.chain import Chain


def by_state(chain: "Chain", array: NDArray[Any]) -> Any:
    """An array with states as keys. Its shape says which: all, the transient or the finished."""
    every, block, ends = chain.states, chain.named(chain.block), chain.named(chain.finished)
    if array.ndim == 2 and len(array) != len(every) == array.shape[1]:
        return [by_state(chain, row) for row in array]  # Several distributions.
    layouts: list[list[Sequence[Any]]] = [[every], [block], [ends]]
    layouts += [[every, every], [block, block], [block, ends]]
    fitting = [axes for axes in layouts if tuple(map(len, axes)) == array.shape]
    if array.ndim == 2 and len(fitting) > 1 and fitting[0][0] is block:  # B has the shape of N.
        fitting = [fitting[np.allclose(array.astype(float), chain.B)]]
    if not fitting:
        raise GameError(f"An array of shape {array.shape} is not by these {len(every):,} states.")
    if len(fitting) > 1 and fitting[0][0] is not every:
        raise GameError(
            f"These {len(array)} numbers could be by transient state or by finished state. "
            "Label the whole matrix, and then take the part that you need."
        )
    rows, *columns = fitting[0]
    values = [dict(zip(columns[0], x, strict=True)) if columns else x for x in array.tolist()]
    return dict(zip(rows, values, strict=True))
