"""A chapter's model: a file of Python, which is run afresh for each choice of its parameters."""

import ast
import io
import json
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from numbers import Rational, Real
from types import CodeType, ModuleType
from typing import Any, NamedTuple, TypeVar

from ladders.errors import GameError, PlacedError, quoted
from ladders.prose import integers
from ladders.words import first_few, listed

Value = TypeVar("Value")
Chosen = Mapping[str, str]
"""Values by parameter, as a link writes them."""

MOST_VALUES = 1_000
VERSIONS = 50


class Parameter(NamedTuple):
    name: str
    label: str
    values: Mapping[str, object]
    """By their texts."""
    default: str

    def spelling(self, text: str) -> str | None:
        """The text of the value that a link means: 0.50 and 1/2 both mean 0.5."""
        if text in self.values:
            return text
        with suppress(ValueError, ZeroDivisionError):
            if re.fullmatch(r"[-\d./]{1,40}", text):
                numbers = (each for each, value in self.values.items() if isinstance(value, Real))
                return next((each for each in numbers if Fraction(each) == Fraction(text)), None)
        return None

    def refusal(self, text: str) -> GameError:
        offered = first_few(list(self.values), str)
        return GameError(f"{quoted(self.label)} must be one of {offered}, not {quoted(text)}.")


_choosing: ContextVar[Callable[[Parameter], str]] = ContextVar("choosing")


def parameter(
    name: str, values: Iterable[Value], *, default: Value | None = None, label: str | None = None
) -> Value:
    """One of the values: the reader's choice, a version's, or else the default or the first."""
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)):
        raise GameError(f"A parameter's name has only a to z, digits and _, not {quoted(name)}.")
    is_list = isinstance(values, Iterable) and not isinstance(values, str | set | frozenset)
    given = list(islice(values, MOST_VALUES + 1)) if is_list else []
    if not 0 < len(given) <= MOST_VALUES:
        raise GameError(f"{quoted(name)} needs a list of 1 to {MOST_VALUES:,} values.")
    by_text = {_text(value): value for value in given}
    asked = Parameter(name, str(label or name), by_text, next(iter(by_text)))
    if default is not None:
        if (text := asked.spelling(_text(default))) is None:
            raise GameError(f"The default of {quoted(name)}, {default}, is not among its values.")
        asked = asked._replace(default=text)
    return by_text[_choosing.get(lambda each: each.default)(asked)]


def _text(value: object) -> str:
    if isinstance(value, str | Rational):
        return str(value)
    if isinstance(value, Real) and abs(number := float(value)) < float("inf"):
        return f"{number:z.12g}"
    raise GameError(f"A parameter's values are numbers, fractions or words, not {quoted(value)}.")


class Run(NamedTuple):
    """What a model came to."""

    names: Mapping[str, Any]
    parameters: Mapping[str, Parameter]
    chosen: Chosen
    """For every parameter."""

    @property
    def changes(self) -> dict[str, str]:
        """The values that are not the defaults."""
        chosen = self.chosen.items()
        return {name: text for name, text in chosen if text != self.parameters[name].default}


NO_MODEL = Run({}, {}, {})


def in_words(chosen: Chosen) -> str:
    """p = 0.4 and n = 5."""
    return listed([f"{name} = {text}" for name, text in chosen.items()]) if chosen else ""


class _AllChosen(BaseException):
    """Stops a model of which only the parameters are wanted."""


@dataclass(frozen=True)
class Model:
    file: str
    source: str

    def run(self, chosen: Chosen | None = None) -> Run:
        """One list may depend on an earlier choice. A value that has left it gives the default."""
        return _run(self, tuple(sorted((chosen or {}).items())))

    def rerun(self) -> Run:
        """At the defaults, and not from the cache."""
        return self._execute(lambda each: each.default)

    def version(self, number: int) -> Chosen:
        """Homework relies on these values in every release, so the hash may never change."""
        return _version(self, number)

    def versions(self, count: int = VERSIONS) -> list[Chosen]:
        """The first so many, without repeats."""
        return list({json.dumps(each): each for each in map(self.version, range(count))}.values())

    def blame(self, error: BaseException, chosen: Chosen) -> PlacedError | None:
        """An error with its place, if the model's code was running when it was raised."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.file]
        reason = str(error) if isinstance(error, GameError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename == self.file:
            lines, reason = [error.lineno or 1], f"Python cannot read this: {error.msg}"
        if not lines:
            return None
        values = f" That is with {in_words(chosen)}." * bool(chosen)
        return PlacedError(f"{self.file}, line {lines[-1]}: {reason.rstrip('.')}.{values}")

    def _execute(self, choose: Callable[[Parameter], str], stop_after: int = -1) -> Run:
        parameters: dict[str, Parameter] = {}
        chosen: dict[str, str] = {}

        def note(asked: Parameter) -> str:
            if parameters.setdefault(asked.name, asked) is not asked:
                raise GameError(f"There is already a parameter called {quoted(asked.name)}.")
            chosen[asked.name] = choose(asked)
            if len(chosen) == stop_after:
                raise _AllChosen
            return chosen[asked.name]

        module = sys.modules["__model__"] = ModuleType("__model__")  # Dataclasses look for it.
        setattr(module, integers.WRAPPER, integers.in_64_bits)
        token = _choosing.set(note)
        try:
            with suppress(_AllChosen), redirect_stdout(io.StringIO()):
                exec(_compiled(self), vars(module))
        except (Exception, SystemExit) as error:
            raise self.blame(error, chosen) or error from None
        finally:
            _choosing.reset(token)
        names = {name: value for name, value in vars(module).items() if not name.startswith("__")}
        return Run(names, parameters, chosen)


@lru_cache(maxsize=64)
def _compiled(model: Model) -> CodeType:
    integers.rewrite(tree := ast.parse(model.source, model.file))
    return compile(tree, model.file, "exec", dont_inherit=True)


@lru_cache(maxsize=256)
def _run(model: Model, pairs: tuple[tuple[str, str], ...]) -> Run:
    chosen = dict(pairs)
    return model._execute(
        lambda each: each.spelling(chosen.get(each.name, each.default)) or each.default
    )


@lru_cache(maxsize=4096)
def _version(model: Model, number: int) -> Chosen:
    def draw(each: Parameter) -> str:
        digest = sha256(f"chutes-and-ladders version 1 {number} {each.name}".encode()).digest()
        return list(each.values)[int.from_bytes(digest) % len(each.values)]

    count = len(model.run().parameters)
    return model._execute(draw, stop_after=count).chosen if count else {}
