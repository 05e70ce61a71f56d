"""Gives a model's or program's whole numbers 64 bits in NumPy, where the browser's have 32.

NumPy's default is compiled in, so the program's own calls to NumPy are wrapped instead. Libraries
see NumPy as it is, and a type that the program names is kept.
"""

import ast
from collections.abc import Callable
from functools import partial
from operator import call
from typing import Any

import numpy as np

WRAPPER = "__in_64_bits__"
"""The name by which a rewritten program finds `in_64_bits`."""

_TOTALS = {"sum", "prod", "cumsum", "cumprod", "nansum", "nanprod", "trace"}
_ARITHMETIC = _TOTALS | {
    *("dot", "vdot", "inner", "outer", "cross", "kron", "tensordot", "einsum", "matrix_power"),
    *("convolve", "correlate", "polyval", "vander", "reduce", "accumulate"),
}
"""These work on a list in the default type, as every ufunc does, so its result comes too late."""
_METHODS = _TOTALS | {
    *("astype", "argsort", "argmax", "argmin", "nonzero", "searchsorted"),
    *("choice", "permutation", "multinomial"),
}
"""Those of arrays and generators that make whole numbers of the default type."""


def rewrite(tree: ast.Module) -> None:
    """Turn each `f(x)` that may be NumPy's into `in_64_bits(f, x)()`."""
    nodes, numpys = list(ast.walk(tree)), {"np"}
    for node in (each for each in nodes if isinstance(each, ast.Import | ast.ImportFrom)):
        for alias in node.names:
            if (getattr(node, "module", None) or alias.name).partition(".")[0] == "numpy":
                name = alias.asname or alias.name.partition(".")[0]
                numpys |= set(np.__all__) if name == "*" else {name}
    for use in (each for each in nodes if isinstance(each, ast.Call)):
        root = use.func
        while isinstance(root, ast.Attribute):
            root = root.value
        if getattr(root, "id", "") in numpys or getattr(use.func, "attr", "") in _METHODS:
            wrapped = ast.Call(ast.Name(WRAPPER, ast.Load()), [use.func, *use.args], use.keywords)
            use.func, use.args, use.keywords = wrapped, [], []
    ast.fix_missing_locations(tree)


def in_64_bits(function: Any, /, *args: Any, **options: Any) -> Callable[[], Any]:
    """The call, ready to be made with no frame of ours, so that warnings name the reader's line."""
    owner, name = getattr(function, "__self__", None), getattr(function, "__name__", "")
    homes = (getattr(function, "__module__", ""), type(function).__module__, type(owner).__module__)
    if not any(str(home).startswith("numpy") for home in homes):
        return partial(function, *args, **options)
    given = [owner, *args, *options.values()]
    args = tuple(map(_wide_type, args))
    options = {key: _wide_type(value) for key, value in options.items()}
    # On a laptop these count in 64 bits, however narrow the numbers.
    is_total = name in _TOTALS and not any(map(_is_type, given))
    counted = next((each for each in given[:2] if isinstance(each, np.ndarray)), None)
    if is_total and counted is not None and counted.dtype.kind in "biu":
        options["dtype"] = np.uint64 if counted.dtype.kind == "u" else np.int64
    if name == "reduceat":  # Alone in NumPy, it refuses wide indices.
        args = (*args[:1], *(np.asarray(each, np.intp) for each in args[1:2]), *args[2:])
    if not name.startswith("arg") and any(map(_is_narrow, [function, *given])):
        return partial(function, *args, **options)
    if args and (isinstance(function, np.ufunc) or name in _ARITHMETIC):
        # Beside an array, a lone number takes the array's type.
        has_array = any(isinstance(each, np.ndarray | np.generic) for each in args)
        kinds = list | tuple | range if has_array else list | tuple | range | int
        first = int(name == "einsum")
        if isinstance(args[first], kinds):
            args = (*args[:first], _widened(np.asarray(args[first])), *args[first + 1 :])
    return partial(next, map(_widened, map(call, [partial(function, *args, **options)])))


def _wide_type(value: Any) -> Any:
    return np.int64 if value is int else value


def _is_type(value: object) -> bool:
    return isinstance(value, type | np.dtype | str)


def _is_narrow(value: Any) -> bool:
    """Whether it names 32 bits, or holds them."""
    if isinstance(value, list | tuple):
        return any(map(_is_narrow, value[:1]))
    if isinstance(value, str):
        return value.lstrip("<=") in ("int32", "i4", "i")
    kind = getattr(value, "dtype", value)
    return value is np.int32 or (isinstance(kind, np.dtype) and kind == np.int32)


def _widened(result: Any) -> Any:
    if type(result) is tuple:
        return tuple(map(_widened, result))
    is_narrow = isinstance(result, np.ndarray | np.generic) and result.dtype == np.int32
    return result.astype(np.int64) if is_narrow else result
