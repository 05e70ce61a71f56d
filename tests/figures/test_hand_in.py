import re
from dataclasses import asdict
from html import unescape

import pytest

from ladders import board_r, preset
from ladders.formats.hand_in import read_hand_in
from ladders.game.settings import Settings
from ladders.game.students import student_game
from ladders.views import registry
from support.hand_ins import hand_in, two_lists, work

GAME = student_game("ab123")


def form(game=GAME, **answers):
    return registry.create("hand-in", Settings(game), {"work": asdict(work(GAME, **answers))})


def remarks(kind, **answers):
    html = registry.draw("hand-in", form(**answers)).html
    return " ".join(map(unescape, re.findall(rf'<p class="{kind}">.*?</b> (.*?)</p>', html)))


def test_means_that_agree_pass_even_when_wrong_so_the_form_gives_nothing_away():
    wrong = {"mean_by_solve": "5", "mean_from_distribution": "5.00", "mean_by_simulation": "5.3"}
    right = {name: str(float(text) + 30) for name, text in wrong.items()}
    assert remarks("good", **wrong) == remarks("good", **right)
    assert "1.5 standard errors from your solve, so they agree" in remarks("good", **wrong)
    assert remarks("bad", **wrong, median="1", claimed_mean="1") == ""


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"mean_by_solve": "5", "mean_from_distribution": "5.1"}, "differ by 0.100 turns"),
        ({"standard_error": "0.05"}, "should be within 3"),
        ({"standard_error": "0"}, "more than 0"),
        ({"mean_by_solve": "<b>"}, "must be one number, such as 12.34, not “<b>”"),
        ({"median": "2.5"}, "whole number"),
        ({"claimed_mean": "quick"}, "must be one number"),
        ({"placement": two_lists(GAME, [40] * 19)}, "start on 40"),
        ({"placement": board_r(student_game("cd456"))}, "belong to another board"),
        ({"placement": "see my code"}, "No jumps were found"),
    ],
)
def test_an_answer_that_cannot_be_right_gets_a_remark(answers, said):
    assert said in remarks("bad", **answers)


def test_the_file_holds_the_assigned_board_whatever_the_page_is_playing():
    figure = form(preset("tiny"))
    assert "Press Reset" in registry.draw("hand-in", figure).html
    figure.save(figure.work)
    assert read_hand_in(figure.download.text) == work(GAME)


@pytest.mark.parametrize(("game", "is_here"), [(GAME, True), (GAME.replace(spinner=8), False)])
def test_an_opened_file_says_whether_it_is_for_this_game(game, is_here):
    figure = form()
    figure.open(hand_in(game).encode("utf-16").hex())
    assert figure.opened == asdict(work(game)) | {"is_here": is_here}
