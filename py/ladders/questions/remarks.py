"""What the hand-in's form says of an answer: how it reads, and whether it fits the others.

It never knows whether one is right, and says so.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.hand_in import HandIn, read_placement
from ladders.formats.numbers import one_number
from ladders.game.placement import broken_rules, is_of_another_board
from ladders.questions.question import STANDARD_ERRORS, Question
from ladders.questions.tables import cells_in
from ladders.words import MOST_NAMED

_NO_PROOF = "Both could still be wrong."


class Remark(NamedTuple):
    is_problem: bool
    sentence: str


def remarks_on(question: Question, work: HandIn, asked: Mapping[str, Question]) -> list[Remark]:
    remarks: list[Remark] = []
    try:
        if question.kind == "placement":
            remarks.extend(_on_the_placement(work))
            remarks.extend(on_its_reading(work.answer(question.keys[1])))
        elif question.has_cells:
            for row in cells_in(work.answer(question.name)):
                for cell in row:
                    one_number(cell)
        elif question.kind in ("number", "simulation"):
            for key in question.keys:
                remarks.extend(on_its_reading(work.answer(key)))
            if work.answer(question.name):
                remarks.extend(_beside_the_others(question, work, asked))
    except GameError as error:
        remarks.append(Remark(True, str(error)))
    return remarks


def on_its_reading(typed: str) -> Iterator[Remark]:
    if typed and not typed.replace(".", "", 1).isdecimal():
        yield Remark(False, f"{quoted(typed)} is read as {one_number(typed):.10g}.")


def _beside_the_others(
    question: Question, work: HandIn, asked: Mapping[str, Question]
) -> Iterator[Remark]:
    number, error = one_number(work.answer(question.name)), _number(work, question.error)
    if question.error and not error:
        yield Remark(True, "It needs its standard error, which is more than 0.")
        return
    if (least := _number(work, question.at_least)) is not None and number < least:
        other = quoted(asked[question.at_least].label)
        yield Remark(True, f"It cannot be less than your answer to {other}.")
    if (like := _number(work, question.agrees_with)) is None:
        return
    other = f"your answer to {quoted(asked[question.agrees_with].label)}"
    agrees, gap = question.is_near(number, like, abs(error or 0)), abs(number - like)
    if error:
        distance = f"It is {gap / abs(error):,.1f} standard errors from {other}"
        verdict = (
            f"so they agree. {_NO_PROOF}" if agrees else f"and should be within {STANDARD_ERRORS}."
        )
        yield Remark(not agrees, f"{distance}, {verdict}")
    elif agrees:
        yield Remark(False, f"It agrees with {other}. {_NO_PROOF}")
    else:
        yield Remark(True, f"It differs by {gap:.3g} from {other}, and they should agree.")


def _number(work: HandIn, key: str) -> float | None:
    """Another field's number. If it has none, its own remark says why."""
    with suppress(GameError):
        return one_number(work.answer(key))
    return None


def _on_the_placement(work: HandIn) -> Iterator[Remark]:
    if not work.answer("placement"):
        return
    board = work.game.board
    jumps = tuple(read_placement(work.answers["placement"], board).jumps)
    broken = broken_rules(jumps, board)
    if is_of_another_board(jumps, board):
        broken = ["These lengths belong to another board than yours."]
    yield from (Remark(True, sentence) for sentence in broken[:MOST_NAMED])
    if not broken:
        listed = ", ".join(map(str, jumps))
        yield Remark(
            False, f"It keeps the four rules. Its mean has not been checked. It reads: {listed}."
        )
