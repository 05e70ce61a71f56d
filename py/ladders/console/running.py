"""Runs one program from its first line to its last, as a `__main__` of its own."""

import ast
import inspect
import json
import linecache
import logging
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import dropwhile
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import Any, NoReturn

import numpy as np

import ladders
from ladders.console import packages
from ladders.console.names import lenders
from ladders.console.output import Emit, Output, Stream
from ladders.console.pictures import Pictures
from ladders.errors import GameError
from ladders.game.board import Board
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.game.transitions import is_chain
from ladders.prose import integers

FILE = "<your code>"
Program = tuple[str, str]
"""A title and its code."""


async def handle(request: str, emit: Emit) -> str:
    """The console's door: like `ladders.browser.handle`, but it may await, and it emits output."""
    return json.dumps(await run(emit=emit, **json.loads(request)))


async def run(
    code: str, query: dict[str, str], index: str, emit: Emit, earlier: Sequence[Program] = ()
) -> dict[str, Any]:
    """Run `code` with the game in `query` to hand. Nothing that it raises gets out.

    It may use names from the `earlier` programs. Returns `failed`, `rules` and `seconds`.
    """
    output, began = Output(emit), perf_counter()
    pictures, rules, failed = Pictures(output), "", False
    with (
        redirect_stdout(Stream(output, "text")),
        redirect_stderr(Stream(output, "warning")),
        warnings.catch_warnings(),  # Or a warning would show only in the first run.
        np.printoptions(),
        np.errstate(),
        _fresh_logging(),
    ):
        try:
            settings = Settings.from_query(query)
            rules = describe(settings.game)
            # Importing micropip takes a while, and few programs need it.
            if any("micropip" in text for text in (code, *dict(earlier).values())):
                packages.use_index(index)
            namespace = _namespace(settings, pictures)
            namespace |= await _borrowed(code, earlier, settings, output)
            with _as_main(namespace) as main:
                value = await _evaluate(code, main, FILE)
                if isinstance(value, Board | Game) or is_chain(value):
                    pictures.show(value)
                    value = None
                output.finish("value", _written(value))
        except SystemExit as stop:
            failed = stop.code not in (None, 0)
            output.finish("error", f"SystemExit: {stop.code}" if failed else "")
        except BaseException as error:
            failed = True
            output.finish("error", _explained(error, index))
    return {"failed": failed, "rules": rules, "seconds": perf_counter() - began}


def _namespace(settings: Settings, pictures: Pictures) -> dict[str, Any]:
    return {
        "ladders": ladders,
        "np": np,
        "game": settings.game,
        "players": settings.players,
        "seed": settings.seed,
        "show": pictures.show,
        "plot": pictures.plot,
        "input": _no_input,
    }


async def _borrowed(
    code: str, earlier: Sequence[Program], settings: Settings, output: Output
) -> dict[str, Any]:
    """The names that `code` lacks, from running the earlier programs that define them, unseen."""
    unseen = Output(lambda kind, text: None)
    given = _namespace(settings, Pictures(unseen))
    borrowed: dict[str, Any] = {}
    for place, names in lenders(code, [text for _, text in earlier], given.keys()).items():
        title, text = earlier[place]
        output.emit("note", f"Running “{title}” first, for {', '.join(sorted(names))}.")
        namespace = given | await _borrowed(text, earlier[:place], settings, output)
        with (
            _as_main(namespace) as main,
            redirect_stdout(Stream(unseen, "text")),
            suppress(SystemExit),  # As unittest.main() raises.
        ):
            await _evaluate(text, main, f"<your code: {title}>")
        borrowed |= {name: main[name] for name in names & main.keys()}
    return borrowed


@contextmanager
def _fresh_logging() -> Iterator[None]:
    """A handler would go on writing to the output of the run that made it."""
    root, loggers = logging.root, logging.root.manager.loggerDict
    handlers, level, before = root.handlers, root.level, dict(loggers)
    root.handlers = []
    try:
        yield
    finally:
        root.handlers = handlers
        root.setLevel(level)
        logging.disable(logging.NOTSET)
        for name in loggers.keys() - before.keys():
            del loggers[name]


@contextmanager
def _as_main(names: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The globals of a new `__main__`, which is where doctest, unittest and pickle look."""
    main, before = ModuleType("__main__"), (sys.modules["__main__"], sys.argv)
    vars(main).update(names | {integers.WRAPPER: integers.in_64_bits})
    sys.modules["__main__"], sys.argv = main, [FILE]
    try:
        yield vars(main)
    finally:
        sys.modules["__main__"], sys.argv = before


async def _evaluate(code: str, namespace: dict[str, Any], file: str) -> object:
    """Run the statements, and return the value of the last if it is an expression."""
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
    tree = ast.parse(code, file)
    integers.rewrite(tree)
    parts: list[tuple[ast.Module | ast.Expression, str]] = [(tree, "exec")]
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        tree.body.pop()
        parts.append((ast.Expression(last.value), "eval"))
    value = None
    for part in [compile(part, file, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) for part, mode in parts]:
        value = eval(part, namespace)
        if part.co_flags & inspect.CO_COROUTINE:
            value = await value
    return value


def _written(value: object) -> str:
    if inspect.iscoroutine(value):
        value.close()
        return f"{value.__name__}() has not run: put await before it."
    return "" if value is None else repr(value.item() if isinstance(value, np.generic) else value)


def _explained(error: BaseException, index: str) -> str:
    """The traceback from the reader's first frame, without those of the console itself."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        error.__notes__ = [packages.advice(error.name, index)]
    report = traceback.TracebackException.from_exception(error)
    theirs = dropwhile(lambda frame: not frame.filename.startswith("<your code"), report.stack)
    # A GameError explains itself, and the way through the package would only bury it.
    ours = Path(ladders.__file__ if isinstance(error, GameError) else __file__).parent
    report.stack[:] = [frame for frame in theirs if ours not in Path(frame.filename).parents]
    return "".join(report.format()).replace(f"{Path(np.__file__).parents[1]}/", "")


def _no_input(_: object = "") -> NoReturn:
    raise EOFError("The console cannot ask for input. Write the value into the program.")
