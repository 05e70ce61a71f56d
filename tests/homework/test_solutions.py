"""The model solutions in examples/, run as the student edition's console runs them."""

from pathlib import Path

import pytest

from ladders import chain
from ladders.game.settings import Settings
from ladders.game.students import student_game
from ladders.homework.marking import mark
from support.hand_ins import marks_for, right_answers
from support.programs import run_here

GAME = student_game("ab123", "spring")
FIRST, SECOND = (
    (Path(__file__).parents[2] / f"examples/solutions/problem_{n}.py").read_text("utf-8")
    for n in (1, 2)
)


def printed_by(code, earlier=()):
    run = run_here(code, Settings(GAME).to_query(), earlier=earlier)
    assert run.text("error") + run.text("warning") == ""
    return run.text()


def test_the_first_prints_answers_that_are_marked_right():
    values = [line.partition(": ")[2] for line in printed_by(FIRST).splitlines()]
    answers = dict(zip(list(right_answers(GAME))[:7], values, strict=True))
    assert marks_for(GAME, **answers).problem_1 == "right"


def test_the_second_uses_the_first_and_prints_a_much_quicker_board_with_its_true_mean():
    printed = printed_by(SECOND.replace("20_000", "1_000"), [("Problem 1", FIRST)])
    mean = mark(printed, GAME).mean
    assert mean == pytest.approx(float(printed.rpartition("Mean:")[2]))
    assert mean < 0.6 * chain(GAME).mean
