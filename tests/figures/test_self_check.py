import re
import tomllib

import pytest

from ladders import browser
from ladders.page.templating import TEMPLATES

MEDIAN = {"name": "q", "kind": "number", "answer": "2 * median", "within": 0, "choices": []}
ENDLESS = {"jumps": "94-1,95-1,96-1,97-1,98-1,99-1"}


def attempt(typed, query=None, question=MEDIAN):
    event = {"action": "attempt", "value": {"question": question, "typed": typed}}
    return browser.draw("self-check", query or {}, query or {}, {}, [event])


@pytest.mark.parametrize(
    ("typed", "query", "said"),
    [
        ("64 turns", {}, "Right."),
        ("64", {"spinner": "2"}, "Not yet."),
        ("63", {}, "Close"),
        ("2^6", {}, "Right. “2^6” is read as 64."),
        ("64 = 65", {}, "Is “64 = 65” 64 or 65?"),
        (None, {}, "The answer is 64."),
        (" ", {}, "Give an answer first."),
        ("<b>", {}, "“<b>” cannot be read"),
        ("64", ENDLESS, "For the game in the bar, this question has no answer."),
    ],
)
def test_an_attempt_is_judged_against_the_pages_game(typed, query, said):
    assert attempt(typed, query)["html"].striptags().startswith(said)


@pytest.mark.parametrize(
    ("query", "said"), [({"seed": "2"}, "Right"), ({"spinner": "2"}, "changed")]
)
def test_a_right_answer_stands_until_the_game_changes_the_answer(query, said):
    assert said in browser.draw("self-check", query, {}, attempt("64")["memory"], [])["html"]


@pytest.mark.parametrize("query", [{}, {"spinner": "2d6"}, {"spinner": "1"}, ENDLESS])
def test_the_sum_of_a_row_of_n_is_the_one_in_the_figure(query):
    asked = tomllib.loads((TEMPLATES / "essay/endings/questions.toml").read_text("utf-8"))
    answer = asked["questions"]["part-1-visits"]["answer"]
    figure = browser.draw("fundamental", query, query, {"board": "page"}, [])["html"]
    shown = re.search(r"Row 0 adds up to (?:the mean, )?([\d.,]+) turns", figure)[1]
    question = MEDIAN | {"answer": answer, "within": 0.005}
    for typed, said in [(shown, "Right."), ("inf", "Not yet.")]:
        assert attempt(typed, query, question)["html"].striptags().startswith(said)
