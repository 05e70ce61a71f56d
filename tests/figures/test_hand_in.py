import re
from dataclasses import asdict, replace
from html import unescape

import pytest

from ladders import board_r, preset
from ladders.formats.hand_in import read_hand_in
from ladders.game.settings import Settings
from ladders.game.students import student_game
from ladders.page import registry
from ladders.questions.key import built_in
from support.hand_ins import hand_in, two_lists, work

GAME = student_game("ab123")


def form(game=GAME, **answers):
    questions = [asdict(question) | {"answer": ""} for question in built_in().values()]
    memory = {"questions": questions, "work": asdict(work(GAME, **answers))}
    return registry.create("hand-in", Settings(game), memory)


def remarks(kind, **answers):
    html = registry.draw("hand-in", form(**answers)).html
    return " ".join(map(unescape, re.findall(rf'<p class="{kind}">(.*?)</p>', html)))


def test_means_that_agree_pass_even_when_wrong_and_the_form_says_that_they_may_be():
    wrong = {"mean_by_solve": "5", "mean_from_distribution": "5.00", "mean_by_simulation": "5.3"}
    right = {name: str(float(text) + 30) for name, text in wrong.items()}
    said = remarks("checked", **wrong)
    assert said == remarks("checked", **right)
    assert "1.5 standard errors from your answer to “Mean by solve”, so they agree" in said
    assert said.count("Both could still be wrong.") == 2
    assert remarks("bad", **wrong, median="900", claimed_mean="1") == ""


def test_the_form_says_how_it_reads_a_pasted_number():
    assert "“[1] 244/495” is read as 0.4929" in remarks("checked", claimed_mean="[1] 244/495")


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"mean_by_solve": "5", "mean_from_distribution": "5.1"}, "differs by 0.1 from"),
        ({"standard_error": "0.05"}, "should be within 5"),
        ({"standard_error": "0"}, "more than 0"),
        ({"standard_error": ""}, "needs its standard error"),
        ({"mean_by_solve": "<b>"}, "“<b>” cannot be read as one number"),
        ({"mean_by_solve": "36,193"}, "Is “36,193” 36.193 or 36193?"),
        ({"median": "1", "shortest": "500"}, "cannot be less than your answer to “Shortest”"),
        ({"claimed_mean": "quick"}, "cannot be read as one number"),
        ({"placement": two_lists(GAME, [40] * 19)}, "start on 40"),
        ({"placement": board_r(student_game("cd456"))}, "belong to another board"),
        ({"placement": "see my code"}, "No jumps were found"),
    ],
)
def test_an_answer_that_cannot_be_right_gets_a_remark(answers, said):
    assert said in remarks("bad", **answers)


def test_beside_the_download_are_links_to_what_is_blank_and_to_what_cannot_be_read():
    html = registry.draw("hand-in", form(guess="Up", median="soon")).html
    for words in ("8 of 9 questions", "Still blank: Comparison.", "Look again at: Median."):
        assert words in html.striptags()


def test_the_file_holds_the_assigned_board_whatever_the_page_is_playing():
    figure = form(preset("tiny"))
    assert "Press Reset" in registry.draw("hand-in", figure).html
    figure.save(figure.work)
    asked = {name: question.fingerprint for name, question in built_in().items()}
    assert read_hand_in(figure.download.text) == replace(work(GAME), questions=asked)


@pytest.mark.parametrize(("game", "is_here"), [(GAME, True), (GAME.replace(spinner=8), False)])
def test_an_opened_file_says_whether_it_is_for_this_game(game, is_here):
    figure = form()
    figure.open(hand_in(game).encode("utf-16").hex())
    assert figure.opened == asdict(work(game)) | {
        "is_here": is_here,
        "fits_salt": False,
        "among": 1,
    }


def test_of_several_pasted_hand_ins_the_page_opens_the_students_latest():
    saves = [("AB123", "2026-03-02"), ("ab123", "2026-03-01"), ("cd456", "2026-03-03")]
    pasted = "Hello,\n" + "Thanks,\nAl\n".join(hand_in(GAME, code=c, saved=s) for c, s in saves)
    figure = form(code="ab123")
    figure.open(f"{hand_in(GAME)[:99]}\n{pasted}Sent from my phone".encode().hex())
    assert (figure.opened["saved"], figure.opened["among"]) == ("2026-03-02", 3)
