"""The essay's sentences: live ones for any game, and claims about one game against the package."""

import html
import json
import math
import re
from random import Random
from urllib.parse import parse_qsl

import numpy as np
import pytest

import ladders
from ladders import browser
from ladders.book import opened
from ladders.prose.facts import of
from ladders.search.placement import Problem
from support.awkward_games import AWKWARD
from support.books import essay_book, model_names, prose

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(scope="module")
def essay(site):
    return (site / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", AWKWARD)
def test_live_sentences_never_show_a_missing_number(site, game):
    text = prose(site, AWKWARD[game])
    assert len(text) > 1_000
    assert re.findall(r"\b(?:nan|inf|None)\b|∞|—", text) == []


def test_the_wording_follows_the_game(site):
    assert "It will end." in prose(site, AWKWARD["classic"])
    assert "one chute is your friend: 56→53" in prose(site, AWKWARD["classic"])
    endless = prose(site, AWKWARD["may-not-end"])
    assert "It will end." not in endless
    assert "stuck on square 99" in endless


def test_every_link_in_the_prose_loads_a_game(essay):
    links = re.findall(r'href="\?([^"]*)" data-load', essay)
    assert links
    for link in map(html.unescape, links):
        values = dict(parse_qsl(link, keep_blank_values=True))
        request = {"task": "change", "query": {}, "values": values}
        assert json.loads(browser.handle(json.dumps(request)))["error"] == ""
        for name, text in values.items():
            figure, dot, field = name.partition(".")
            if dot and figure != "pin":
                assert browser.draw(figure, {}, {}, {}, [{"view": {field: text}}])["error"] == ""


@pytest.mark.parametrize(
    ("question", "guess", "answer"),
    [
        ("length", "10", "Not quite so quick"),
        ("length", "20", "Yes, far below the average"),
        ("length", "40", "Less than that"),
        ("spinner", "15", "Yes.</b> A spinner of 15 takes 25.81"),
        ("spinner", "30", "Too big"),
        ("ladder", "79-81", "Yes.</b>"),
        *(("ladder", other, "That one helps") for other in ("12-32", "45-55", "88-96")),
        ("best", "20", "Even lower.</b> The best board found takes 10.18"),
        ("best", "5", "Nobody has got that low"),
        (
            "gamble",
            "same",
            "board.</b>\nThe best board for a family is worse for one player: 11.51",
        ),
        ("wall", "shorter", "longer.</b>\nThe mean rises from 10.18 turns to 14.84"),
    ],
)
def test_a_guess_gets_its_own_answer(site, question, guess, answer):
    name = f"guess/{question}"
    with opened(essay_book(site)):
        assert answer not in browser.draw(name, {}, {}, {}, [])["html"]
        assert answer in browser.draw(name, {}, {}, {"guess": guess}, [])["html"]


def test_claims_about_the_classic_board():
    classic = of("classic")
    assert ladders.transition_matrix(classic.game)[50, 53] == pytest.approx(2 / 6)
    assert classic.turns_left(2) > classic.mean
    assert classic.turns_left(23) < classic.turns_left(29)
    assert classic.adding(29, 23).mean < classic.mean < classic.adding(79, 81).mean
    assert ladders.spectrum(classic.game).terms[1].eigenvalue == pytest.approx(5 / 6)
    assert ladders.chain(of("classic", spinner="2d6").game).traps == (99,)
    assert of("classic", spinner=1).finish_probability == 0
    assert of("classic", finish="overshoot").best_spinner == 100


def test_the_number_of_placements_has_more_than_thirty_digits():
    problem, random = Problem(ladders.preset("course")), Random(1)
    places = [problem.places(length) for length in problem.lengths]
    trials = [np.array([random.choice(each) for each in places]) for _ in range(2_000)]
    valid = sum(not problem.fault(trial) for trial in trials) / len(trials)
    _, alike = np.unique(problem.lengths, return_counts=True)
    assert valid * math.prod(map(len, places)) / math.prod(map(math.factorial, alike)) > 1e31


def test_claims_about_the_found_board():
    found = model_names("found")["found"]
    board = found.game.board
    wall = [board.destinations[square] for square in range(45, 50)]
    assert max(board.ladders, key=lambda ladder: ladder.length) == (44, 100)
    assert [end for end in wall if end > 49] == [84]
    assert sum(38 <= end < 44 for end in wall) == 3
    assert all(board.destinations[square] > 30 for square in range(17, 22))
    assert {found.uses(chute.start) for chute in board.chutes if chute.start > 49} == {0}
    bare = found.without(*board.chutes)
    assert bare.uses(44) < found.uses(44)
    assert bare.uses(47) < (1 - bare.uses(44)) / 2
