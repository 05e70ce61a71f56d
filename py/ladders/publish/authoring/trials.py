"""A model is tried in the build as readers will run it, so that none meets a failure first."""

import ast
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import lru_cache
from time import monotonic
from types import FrameType
from typing import Any

from ladders.errors import GameError, PlacedError, quoted
from ladders.markov.solvers.dense import DENSE_SIZE
from ladders.prose.models import Chosen, Model, in_words
from ladders.questions.versions import plain

PATIENCE = 10
"""Seconds, for one run of a model or of a paragraph."""
_IN_THE_BROWSER = sys.stdlib_module_names | {"ladders", "numpy"}


class _Stopped(BaseException):
    """It is no Exception, so that a model's own `except` lets it through."""


@lru_cache(maxsize=64)
def trials(model: Model, versions: int) -> list[Chosen]:
    """The defaults, each value of each parameter, and so many seeded combinations. Each is run."""
    _check_imports(model)
    # A reader's browser has none of the files that lie beside the model.
    with tempfile.TemporaryDirectory() as nowhere, chdir(nowhere):
        with watched(model, {}):
            _check_repeats(model)
            parameters = model.run().parameters
            mixed = model.versions(versions) if parameters else []
        alone = [{name: text} for name, each in parameters.items() for text in each.values]
        found = {}
        for chosen in [{}, *mixed, *alone]:
            with watched(model, chosen):
                run = model.run(chosen)
            if run.parameters.keys() != parameters.keys():
                raise GameError(
                    f"{model.file} has other parameters with {in_words(chosen)}. "
                    "Call parameter(…) for each of them, whatever the others are."
                )
            found[in_words(run.chosen)] = run.chosen
    return list(found.values())


def _check_repeats(model: Model) -> None:
    """Or the page, the reader's browser and marking would each have other numbers."""
    first, second = model.run().names, model.rerun().names
    for name in first:
        if plain(first[name]) != plain(second.get(name)):
            raise PlacedError(
                f"{model.file}: {quoted(name)} differs from one run to the next. "
                "Give its random numbers a seed, or choose it with parameter(…)."
            )


def _check_imports(model: Model) -> None:
    try:
        tree = ast.parse(model.source, model.file)
    except SyntaxError as error:
        raise model.blame(error, {}) or error from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", each.name) or "." for each in node.names]
            if lacking := {name.partition(".")[0] for name in modules} - _IN_THE_BROWSER:
                raise PlacedError(
                    f"{model.file}, line {node.lineno}: A model runs in the reader's browser, "
                    f"with NumPy, ladders and Python's own modules, but not {quoted(min(lacking))}."
                )


@contextmanager
def watched(model: Model, chosen: Chosen) -> Iterator[None]:
    """Stop work that takes too long or needs SciPy. It traces, since a browser has no signals."""
    deadline, earlier = monotonic() + PATIENCE, sys.gettrace()
    loops = {n for n, line in enumerate(model.source.split("\n"), 1) if "while" in line}

    def trace(frame: FrameType, *_: object) -> Any:
        if monotonic() > deadline:
            raise _Stopped(f"It has not finished in {PATIENCE} seconds.")
        if frame.f_globals.get("__name__") == "ladders.markov.solvers.sparse":
            raise _Stopped(f"A chain of over {DENSE_SIZE:,} states needs SciPy.")
        if frame.f_code.co_filename != model.file:
            return None
        frame.f_trace_opcodes = frame.f_lineno in loops  # `while True: pass` begins no new line.
        return trace

    sys.settrace(trace)
    try:
        yield
    except _Stopped as stop:
        error = GameError(stop).with_traceback(stop.__traceback__)
        raise model.blame(error, chosen) or error from None
    finally:
        sys.settrace(earlier)
