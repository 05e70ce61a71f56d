"""The questions that a course sets, and their answers for any game. Students never get this."""

import math
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from numbers import Real
from pathlib import Path
from typing import Any

from jinja2 import TemplateError, Undefined, meta

from ladders.errors import GameError, quoted
from ladders.game.settings import Settings
from ladders.page.templating import TEMPLATES, environment
from ladders.prose.facts import Facts, of
from ladders.prose.passages import language
from ladders.questions.problems import Problem
from ladders.questions.question import Blame, Question, no_place, read_questions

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


def questions_set_by(course: str = "") -> list[Question]:
    """What is to be marked, from the text of a course.toml alone. With none, our homework."""
    try:
        values = tomllib.loads(course)
    except tomllib.TOMLDecodeError as error:
        raise GameError(f"The course's file is not valid TOML. {error}.") from None
    return list(with_own(homework_of(values), values).values())


def homework_of(course: Mapping[str, Any]) -> dict[str, Question]:
    """The built-in questions that a course keeps: those of its chapters."""
    chapters = course.get("chapters")
    if not isinstance(chapters, list):
        return built_in()
    ours = built_in(chapters)
    # A course that sets no questions may pose our problems in its own words, or somewhere else.
    has_own_words = not ours or any(str(name).lower().endswith(".md") for name in chapters)
    return built_in() if has_own_words and "questions" not in course else ours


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


def answer_to(question: Question, settings: Settings) -> float | str:
    """The right choice or number, for this game."""
    if question.kind != "choice":
        return number_for(question, question.answer, settings)
    if question.answer in question.choices:
        return question.answer
    value = _value(question, question.answer, settings)
    choice = f"{value:g}" if isinstance(value, float) else str(value)
    if choice not in question.choices:
        raise _not_a_choice(question)
    return choice


def number_for(question: Question, expression: str, settings: Settings) -> float:
    """The value of one of a question's expressions."""
    value = _value(question, expression, settings)
    if not isinstance(value, Real) or isinstance(value, bool) or math.isnan(value):
        raise _failure(question, expression, f"it gives {quoted(value)}, which is not a number")
    return float(value)


def needs_the_game(question: Question) -> bool:
    """Whether its answer depends on the board."""
    expressions = {question.answer, question.largest_error} - {"", *question.choices}
    return question.kind == "placement" or any(_facts_in(question, each) for each in expressions)


def written(question: Question, answer: float | str) -> str:
    """An answer, to as many decimals as its tolerance calls for, and two digits at least."""
    if isinstance(answer, str):
        return quoted(answer)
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
        raise _failure(question, expression, f"there is no value called {quoted(min(strangers))}")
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
