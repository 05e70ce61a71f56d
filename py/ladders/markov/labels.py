"""Arrays that know which state each row and column is for, and the same as dicts by state."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError

Labels = tuple[Sequence[Any], ...]
"""For each axis, its states."""

Array = TypeVar("Array", bound=NDArray[Any])


class Labelled(np.ndarray[Any, Any]):
    """Arithmetic, products, `round`, `astype`, `T` and a whole row or column keep the `labels`.

    Anything else may have moved the entries, so its result has none.
    """

    labels: Labels = ()

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if return_scalar or context is None:
            return np.asarray(array)[()]
        function, inputs, _ = context
        if function is np.matmul:
            left, right = map(labels_of, inputs[:2])
            return labelled(array, *left[:-1], *right[1:])
        first, *others = [x for x in map(labels_of, inputs) if len(x) == array.ndim] or [()]
        agree = not function.signature and all(other == first for other in others)
        return labelled(array, *first * agree)

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        if self.ndim == 2 and isinstance(part, np.ndarray) and part.ndim == 1:
            keys = (*key, slice(None))[:2] if isinstance(key, tuple) else (key, slice(None))
            whole = [isinstance(each, slice) and each == slice(None) for each in keys]
            return labelled(part, *(x for x, kept in zip(self.labels, whole, strict=False) if kept))
        return part

    def round(self, *arguments: Any, **options: Any) -> Any:
        return labelled(np.asarray(self).round(*arguments, **options), *self.labels)

    def astype(self, *arguments: Any, **options: Any) -> Any:
        return labelled(np.asarray(self).astype(*arguments, **options), *self.labels)

    @property
    def T(self) -> Any:
        return labelled(np.asarray(self).T, *self.labels[::-1])


def labelled(array: Array, *labels: Sequence[Any]) -> Array:
    """A view of the array with these labels, or a plain one if they do not fit its shape."""
    if not labels or tuple(map(len, labels)) != array.shape:
        return cast(Array, np.asarray(array))
    view = array.view(Labelled)
    view.labels = labels
    return cast(Array, view)


def labels_of(array: object) -> Labels:
    return array.labels if isinstance(array, Labelled) else ()


def by_state(array: Any, every: Sequence[Any], block: Sequence[Any], ends: Sequence[Any]) -> Any:
    """An array with states as keys. One without labels must have a shape that leaves no doubt."""
    labels, array = labels_of(array), np.asarray(array)
    if not labels and array.ndim == 2 and len(array) != len(every) == array.shape[1]:
        return [by_state(row, every, block, ends) for row in array]  # Several distributions.
    layouts: list[Labels] = [(every,), (block,), (ends,)]
    layouts += [(every, every), (block, block), (block, ends)]
    fitting = [labels] if labels else [x for x in layouts if tuple(map(len, x)) == array.shape]
    if not fitting:
        raise GameError(f"An array of shape {array.shape} is not by these {len(every):,} states.")
    if len(fitting) > 1 and fitting[0][0] is not every:
        raise GameError(
            "These numbers could be by transient state or by finished state. "
            "Label the chain's own matrix, and then take the part that you need."
        )
    rows, *columns = fitting[0]
    values = [dict(zip(columns[0], x, strict=True)) if columns else x for x in array.tolist()]
    return dict(zip(rows, values, strict=True))
