"""What one answer earns, for each kind of question."""

from typing import Literal, NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.hand_in import HandIn
from ladders.formats.numbers import readings
from ladders.game.settings import Settings
from ladders.prose.values import Grid
from ladders.questions.key import answer_to, number_for, written
from ladders.questions.question import STANDARD_ERRORS, Question
from ladders.questions.tables import compare

Outcome = Literal["right", "partly", "wrong", "unread", "blank", "unmarked"]
"""What is `unmarked` is for a person to read: text, or an answer that this game does not have."""


class Judgement(NamedTuple):
    outcome: Outcome
    sentence: str = ""
    earned: float = 0


def judge_answer(question: Question, work: HandIn, settings: Settings) -> Judgement:
    """Any answer but a placement, once it is known not to be blank."""
    if question.kind == "text":
        return Judgement("unmarked")
    try:
        truth = answer_to(question, settings)
        limit = number_for(question, question.largest_error, settings) if question.error else 0
    except GameError as error:
        return Judgement("unmarked", f"It could not be marked for this game. {error}")
    typed = work.answer(question.name)
    try:
        if isinstance(truth, Grid):
            return _judge_cells(question, typed, truth)
        if isinstance(truth, float) and question.kind == "simulation":
            return _judge_simulation(question, work, truth, limit)
        if question.accepts(typed, truth):
            return Judgement("right", earned=question.points)
    except GameError as error:
        return Judgement("unread", f"{error} It should be {written(question, truth)}.")
    given = quoted(typed.replace("\n", ", "))
    return Judgement("wrong", f"It should be {written(question, truth)}, not {given}.")


def _judge_cells(question: Question, typed: str, truth: Grid) -> Judgement:
    share, off, sentence = compare(question, typed, truth)
    if not off:
        return Judgement("right", earned=question.points)
    sentence += f" It should be {written(question, truth)}."
    return Judgement("partly" if share else "wrong", sentence, share * question.points)


def _judge_simulation(question: Question, work: HandIn, truth: float, limit: float) -> Judgement:
    if not work.answer(question.error):
        return Judgement("blank", "It cannot be judged without its standard error.")
    errors = list(map(abs, readings(work.answer(question.error))))
    if min(errors) == 0:
        return Judgement("wrong", "A simulation's standard error is more than 0.")
    if min(errors) > limit:
        return Judgement("wrong", f"The standard error is too large: play until it is {limit:.2g}.")
    error = max(error for error in errors if error <= limit)
    if question.accepts(work.answer(question.name), truth, error):
        return Judgement("right", earned=question.points)
    true_value = f"the true value, {written(question, truth)}"
    return Judgement("wrong", f"It is over {STANDARD_ERRORS} standard errors from {true_value}.")


def judge_placement(question: Question, mean: float, original: float) -> Judgement:
    """A valid one. Its share of the points for speed is 0 at the original and 1 at the target."""
    if mean >= original * (1 - 1e-9):
        share = 0.0
    elif mean <= question.target:
        share = 1.0
    else:
        share = 1 - (mean - question.target) / (original - question.target)
    return Judgement(
        "right" if share == 1 else "partly",
        f"It is valid, and takes {mean:,.2f} turns. The original takes {original:,.2f}, "
        f"and the target is {question.target:g}.",
        question.valid + share * (question.points - question.valid),
    )
