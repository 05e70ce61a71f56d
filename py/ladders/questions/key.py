"""The questions that a course sets, and their answers for any game. Students never get this."""

import math
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import TemplateError, Undefined, meta

from ladders.errors import GameError, quoted
from ladders.game.settings import Settings
from ladders.game.transitions import is_chain
from ladders.page.templating import TEMPLATES, environment
from ladders.prose.facts import Facts, of
from ladders.prose.passages import language
from ladders.prose.values import Grid, grid_of
from ladders.questions.problems import BANK, Problem
from ladders.questions.question import Blame, Question, no_place, read_questions
from ladders.words import listed

Answer = float | str | frozenset[str] | Grid
MOST_CELLS = 12
"""In a row or a column of an answer."""
PROBLEMS = {"length": "02-length.toml", "design": "03-design.toml"}
"""The built-in homework: each chapter's file of questions, in templates/student."""


@cache
def questions_in(path: Path) -> Mapping[str, Question]:
    """Those of one of our own files."""
    return read_questions(tomllib.loads(path.read_text("utf-8"))["questions"], whose="ours")


def built_in(chapters: Iterable[str] = PROBLEMS) -> dict[str, Question]:
    """The questions that these chapters of the student edition ask."""
    files = (TEMPLATES / "student" / PROBLEMS[name] for name in PROBLEMS if name in chapters)
    return {name: question for file in files for name, question in questions_in(file).items()}


def of_the_bank(chapters: Iterable[Path]) -> dict[str, Question]:
    """The questions of those chapters that are our problems."""
    files = (path.with_suffix(".toml") for path in chapters if path.parent == BANK)
    return {name: question for file in files for name, question in questions_in(file).items()}


def homework_of(course: Mapping[str, Any], chapters: Sequence[Path] = ()) -> dict[str, Question]:
    """The built-in questions that a course keeps: those of its chapters."""
    names = course.get("chapters")
    if not isinstance(names, list):
        return built_in()
    ours = built_in(names) | of_the_bank(chapters)
    # A course that sets no questions may pose our problems in its own words, or somewhere else.
    has_own_words = not ours or any(str(name).lower().endswith(".md") for name in names)
    is_as_ours = has_own_words and "questions" not in course and not of_the_bank(chapters)
    return built_in() if is_as_ours else ours


def with_own(
    ours: Mapping[str, Question],
    course: Mapping[str, Any],
    at: Blame = no_place,
    problems: Iterable[Problem] = (),
) -> dict[str, Question]:
    """Our questions and a course's own, checked together. Its own replace ours of their names."""
    own = read_questions(course.get("questions", {}), at)
    questions = {**ours, **own}
    for problem in problems:
        for name in questions.keys() & problem.questions:
            questions[name] = replace(questions[name], values=problem.model.run().names)
    for name in own:
        question = questions[name]
        with at("questions", name):
            _check_among(question, questions)
        for key in ("answer", "largest_error"):
            with at("questions", name, key):
                if (text := getattr(question, key)) and text not in question.choices:
                    _facts_in(question, text)
    return questions


def answer_to(question: Question, settings: Settings) -> Answer:
    """For this game. The shape of its value says whether it is one thing or several."""
    if question.answer in question.choices:
        return question.answer
    value = _value(question, question.answer, settings)
    if question.kind == "choice":
        is_set = isinstance(value, set | frozenset | list | tuple)
        members: Any = value if is_set else [value]
        chosen = [f"{x:g}" if isinstance(x, float) else str(x) for x in members]
        if not {*chosen} <= {*question.choices}:
            raise _not_a_choice(question)
        return frozenset(chosen) if is_set else chosen[0]
    is_several = is_chain(value) or isinstance(value, Mapping | list | tuple | np.ndarray)
    if question.kind == "number" and is_several:
        return _grid(question, value)
    return _number(question, question.answer, value)


def number_for(question: Question, expression: str, settings: Settings) -> float:
    """The value of one of a question's expressions."""
    return _number(question, expression, _value(question, expression, settings))


def _number(question: Question, expression: str, value: object) -> float:
    if not isinstance(value, Real) or isinstance(value, bool) or math.isnan(value):
        advice = ". A set needs “choices”" * isinstance(value, set | frozenset)
        reason = f"it gives {quoted(value)}, which is not a number{advice}"
        raise _failure(question, expression, reason)
    return float(value)


def _grid(question: Question, value: object) -> Grid:
    grid = grid_of(value)
    if max(len(grid.cells), len(grid.cells[0])) > MOST_CELLS:
        raise _failure(question, question.answer, f"it is over {MOST_CELLS} cells long")
    number = partial(_number, question, question.answer)
    return grid._replace(cells=[list(map(number, row)) for row in grid.cells])


def needs_the_game(question: Question) -> bool:
    """Whether its answer depends on the board."""
    expressions = {question.answer, question.largest_error} - {"", *question.choices}
    return question.kind == "placement" or any(_facts_in(question, each) for each in expressions)


def written(question: Question, answer: Answer) -> str:
    """An answer, to as many decimals as its tolerance calls for, and two digits at least."""
    if isinstance(answer, str):
        return quoted(answer)
    if isinstance(answer, frozenset):
        return listed([quoted(each) for each in question.choices if each in answer] or ["none"])
    if isinstance(answer, Grid):
        return "; ".join(
            f"({', '.join(written(question, x) for x in row)})" for row in answer.cells
        )
    if question.within == 0 or round(answer, 12).is_integer() or math.isinf(answer):
        return f"{answer if abs(answer) > 1e-15 else 0:.10g}".replace("inf", "∞")
    place = min(question.tolerance(answer), abs(answer) / 10)
    return f"{answer:.{max(2, -math.floor(math.log10(place)))}f}"


def _check_among(question: Question, questions: Mapping[str, Question]) -> None:
    others = [other for other in questions.values() if other is not question]
    taken = {"code", *(key for other in others for key in other.keys)}
    for key in question.keys:
        if key in taken or question.keys.count(key) > 1:
            raise GameError(f"The hand-in has a field called {quoted(key)}. Choose another name.")
    numbers = [other.name for other in others if other.kind == "number"]
    for name in filter(None, (question.agrees_with, question.at_least)):
        if name not in numbers:
            raise GameError(f"No other question that asks for a number is called {quoted(name)}.")


@cache
def _compiled(expression: str) -> tuple[Callable[..., object], set[str]]:
    """It, and the names that it needs."""
    names = meta.find_undeclared_variables(language().parse(f"{{{{ {expression} }}}}"))
    return language().compile_expression(expression, undefined_to_none=False), names


def _facts_in(question: Question, expression: str) -> set[str]:
    """Those of the game's values that it names."""
    try:
        names = _compiled(expression)[1] - {*question.values, *environment().globals, "of"}
    except TemplateError as error:
        raise _failure(question, expression, str(error)) from None
    if strangers := names - Facts.names():
        advice = "" if question.values else ". If it is a model's, give its chapter and that model"
        reason = f"there is no value called {quoted(min(strangers))}{advice}"
        raise _failure(question, expression, reason)
    return names


def _value(question: Question, expression: str, settings: Settings) -> object:
    names = _facts_in(question, expression)
    try:
        facts = {name: getattr(Facts(settings), name) for name in names}
        value = _compiled(expression)[0](
            {**environment().globals, "of": of, **facts, **question.values}
        )
        if isinstance(value, Undefined):  # An attribute that does not exist raises only when used.
            str(value)
    except Exception as error:  # A model's own function may raise anything.
        raise _failure(question, expression, str(error)) from None
    return value


def _failure(question: Question, expression: str, reason: str) -> GameError:
    if question.kind == "choice":
        return _not_a_choice(question)
    where = f"In {quoted(question.name)}, {quoted(expression)}"
    return GameError(f"{where} cannot be worked out: {reason.rstrip('.')}.")


def _not_a_choice(question: Question) -> GameError:
    return GameError(
        f"In {quoted(question.name)}, the answer {quoted(question.answer)} is not among the "
        f"choices, and does not work out to one: {', '.join(map(quoted, question.choices))}."
    )
