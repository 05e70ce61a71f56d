"""A question, and the TOML that sets one. docs/instructors/questions.md lists their keys."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal
from zlib import crc32

from ladders.errors import GameError, quoted
from ladders.formats.numbers import nearest_reading

Kind = Literal["number", "choice", "text", "simulation", "placement"]
Blame = Callable[..., AbstractContextManager[None]]
"""Given the keys that lead to a value, it adds that value's place to any error raised within."""

STANDARD_ERRORS = 5
"""How far a simulated mean may be off. One honest simulation in 1.7 million goes further."""
WITHIN, WITHIN_SHARE = 0.01, 0.05
"""Unless a question says otherwise, a number must be within both: 0.01, and 5% of the answer."""
NONE = "∅"
"""The answer when no box applies."""
SINGLE_QUOTES = r"Put LaTeX in single quotes, as in '$\frac{1}{2}$'."

_KEYS: Mapping[Kind, str] = {
    "number": "answer within agrees_with at_least",
    "choice": "answer choices",
    "text": "",
    "simulation": "answer largest_error within error agrees_with",
    "placement": "target valid",
}
_REQUIRED = ("ask", "answer", "choices", "largest_error", "target")
_AMOUNTS = ("points", "within", "target", "valid")
_EXPRESSIONS = ("answer", "largest_error")


@dataclass(frozen=True)
class Question:
    name: str
    kind: Kind = "text"
    ask: str = ""
    hint: str = ""
    why: str = ""
    points: float = 1
    answer: str = ""
    """One of the choices, or an expression in a chapter's live values."""
    within: float | None = None
    choices: tuple[str, ...] = ()
    agrees_with: str = ""
    at_least: str = ""
    """These two name other questions, with whose answers the form compares this one's."""
    error: str = ""
    """The key of a simulation's standard error in the hand-in."""
    largest_error: str = ""
    """An expression for the largest standard error that is believed."""
    target: float = 0
    """The mean at which a placement earns all its points."""
    valid: float = 0
    """Those of its points that a placement earns for being valid."""
    fingerprint: str = ""
    """What a hand-in records of it: "ours" or "own", and digests of its words and its numbers."""
    has_cells: bool = False
    """For the form, which cannot tell from an answer that it lacks."""
    values: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """The names of its chapter's model, for the version that is asked."""

    @property
    def label(self) -> str:
        """What the form and the feedback call it."""
        words = re.sub("[_-]", " ", self.name)
        return words[0].upper() + words[1:]

    @property
    def keys(self) -> tuple[str, ...]:
        """Those of its fields, under a hand-in's [answers]."""
        second = {"simulation": self.error, "placement": "claimed_mean"}.get(self.kind)
        return (self.name, second) if second else (self.name,)

    def accepts(self, typed: str, truth: float | str | frozenset[str], error: float = 0) -> bool:
        """Whether an answer is right, given its standard error. It raises if none can be read."""
        if isinstance(truth, str):
            return typed.strip().casefold() == truth.casefold()
        if isinstance(truth, frozenset):
            return {*typed.strip().split("\n")} == (truth or {NONE})
        return self.is_near(nearest_reading(typed, truth), truth, error)

    def is_near(self, number: float, truth: float, error: float = 0) -> bool:
        allowed = (self.tolerance(truth) + STANDARD_ERRORS * error) * (1 + 1e-9)
        return math.isclose(number, truth, abs_tol=allowed) or max(abs(number), abs(truth)) < 1e-15

    def is_close(self, number: float, truth: float) -> bool:
        """Whether a miss is small enough to come from rounding too soon."""
        return math.isclose(number, truth, rel_tol=0.02, abs_tol=2 * self.tolerance(truth))

    def tolerance(self, truth: float) -> float:
        return min(WITHIN, WITHIN_SHARE * abs(truth)) if self.within is None else self.within

    @property
    def precision(self) -> str:
        """The tolerance, as the form states it without giving the answer away."""
        if self.within is None:
            return f"To within {WITHIN:g}, and within {WITHIN_SHARE:.0%}"
        return f"To within {self.within:.12f}".rstrip("0").rstrip(".") if self.within else "Exactly"

    def differs(self, fingerprint: str | None) -> bool:
        """Whether a hand-in's page put it in other words, or had a course's in place of ours."""
        return bool(fingerprint) and self._changes(fingerprint or "") != (False, False, False)

    def is_other_than(self, fingerprint: str) -> bool:
        """Whether more than its words differ, which may only have been corrected."""
        was_own, _, numbers = self._changes(fingerprint)
        return was_own or numbers

    def _changes(self, fingerprint: str) -> tuple[bool, bool, bool]:
        then, now = (f"{text}  ".split(" ") for text in (fingerprint, self.fingerprint))
        return (then[0], now[0]) == ("own", "ours"), then[1] != now[1], then[2] != now[2]


def no_place(*_: str) -> AbstractContextManager[None]:
    return nullcontext()


def read_questions(tables: object, at: Blame = no_place, whose: str = "own") -> dict[str, Question]:
    """The questions under [questions], by name."""
    with at("questions"):
        if not isinstance(tables, dict) or not all(type(t) is dict for t in tables.values()):
            raise GameError("Each question is a table, under a line such as [questions.median].")
    questions = {}
    for name, table in tables.items():
        with at("questions", name):
            kind = _kind_of(name, table)
        values: dict[str, Any] = {"text": {"points": 0}, "simulation": {"error": f"{name}_error"}}
        values = values.get(kind, {})
        for key, value in table.items():
            with at("questions", name, key):
                values[key] = _checked(name, kind, key, value)
        with at("questions", name):
            words = " ".join([*values.get("ask", "").split(), *values.get("choices", ())])
            digests = (f"{crc32(text.encode()):08x}" for text in (words, re.sub(r"\D", "", words)))
            values |= {"kind": kind, "fingerprint": " ".join([whose, *digests])}
            questions[name] = _complete(name, values)
    return questions


def _kind_of(name: str, table: Mapping[str, Any]) -> Kind:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
        raise GameError(f"A question's name has only a to z, digits, - and _, not {quoted(name)}.")
    usual = "choice" if "choices" in table else "number" if "answer" in table else "text"
    for kind in _KEYS:
        if kind == table.get("kind", usual):
            return kind
    raise GameError(f"The kind of {quoted(name)} must be one of {', '.join(_KEYS)}.")


def _keys_of(kind: Kind) -> list[str]:
    return ["ask", *_KEYS[kind].split(), "points", "hint", "why", "kind"]


def _checked(name: str, kind: Kind, key: str, value: Any) -> object:
    """A key's value, as a Question holds it."""
    if key not in _keys_of(kind):
        known = ", ".join(_keys_of("number" if kind == "text" else kind))
        if kind == "text" and key in _keys_of("number"):
            raise GameError(f"The question {quoted(name)} has {quoted(key)}, but no “answer”.")
        raise GameError(f"The question {quoted(name)} cannot have {quoted(key)}. Use {known}.")
    texts = value if type(value) is list else [value]
    if any(re.search(r"[\b\f\r]|\t[a-z]+\b[^$\n]*\$", str(text)) for text in texts):
        raise GameError(
            f"In {quoted(name)}, TOML has taken a backslash for its own. {SINGLE_QUOTES}"
        )
    if key in _AMOUNTS:
        wanted = "a number from 0 to a million, with no quotes"
        if type(value) in (int, float) and 0 <= value <= 1e6:
            return value
    elif key == "choices":
        wanted = 'a list of different texts, such as ["Yes", "No"]'
        if type(value) is list and len(value) > 1 and all(map(_is_text_or_number, value)):
            choices = tuple(str(choice).strip() for choice in value)
            if len(set(map(str.casefold, choices))) == len(choices):
                return choices
    else:
        wanted = "a number, or text in quotes" if key in _EXPRESSIONS else "text in quotes"
        if _is_text_or_number(value) and (type(value) is str or key in _EXPRESSIONS):
            return str(value).strip()
    raise GameError(f"In {quoted(name)}, {quoted(key)} must be {wanted}, not {quoted(value)}.")


def _is_text_or_number(value: object) -> bool:
    return type(value) in (str, int, float) and bool(str(value).strip())


def _complete(name: str, values: Mapping[str, Any]) -> Question:
    question = Question(name, **values)
    for key in _keys_of(question.kind):
        if key in _REQUIRED and key not in values:
            raise GameError(f"The question {quoted(name)} needs {quoted(key)}.")
    if (question.kind == "placement") != (name == "placement"):
        raise GameError('Only a question called “placement” has kind = "placement", and it must.')
    if question.valid > question.points:
        raise GameError("A placement cannot earn more for being “valid” than its “points”.")
    return question
