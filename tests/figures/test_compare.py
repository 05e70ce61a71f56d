import pytest

from ladders import race
from ladders.figures.compare import Compare
from ladders.page import registry
from support.awkward_games import AWKWARD
from support.charts import figure_for, landmarks, words
from support.placements import COURSE


def receiving(search):
    figure = figure_for("compare")
    figure.receive(search.draw()["to_send"])
    return figure


def test_it_starts_from_the_stored_board_whatever_the_page_plays():
    figure = figure_for("compare", spinner=15)
    assert landmarks(figure.draw()["curves"]) == {"mean 36.19", "mean 10.18"}
    assert [each.summed.answer for each in figure.draw()["means"].values()] == [
        "36.1931",
        "10.1772",
    ]
    assert "best found by a stored search" in figure.rules


def test_it_names_the_target_of_a_find_and_says_that_it_was_missed():
    figure = receiving(figure_for("search", {"goal": "target", "target": 20}))
    assert "target 20" in landmarks(figure.draw()["curves"])
    assert "looking for a mean of 20 turns" in figure.rules
    assert "misses the target of 20 by 16.19 turns" in words("compare", figure)


def test_a_board_for_several_players_is_also_compared_in_rounds():
    text = words("compare", figure_for("compare", {"board": "gamble"}))
    assert "11.5128" in text
    assert f"4 players, the mean goes from {race(COURSE, 4).mean_rounds:.2f} rounds to 4.76" in text


def test_it_says_why_a_jump_that_fits_nowhere_cannot_be_searched():
    figure = figure_for("compare", {"board": "page"}, board="empty", jumps="99-0")
    figure.tick()
    assert "The chute from 99 to 0 fits nowhere" in words("compare", figure)


def test_it_says_when_the_original_breaks_the_rules_and_is_shorter():
    search = figure_for("search", {"board": "page"}, board="empty", jumps="4-50,50-100,60-20")
    assert "At 21.93 turns, the original beats" in words("compare", receiving(search))


def test_a_find_survives_a_look_at_the_stored_board():
    figure = receiving(search := figure_for("search", {"method": "greedy"}))
    figure.choose("course")
    assert "mean 10.18" in landmarks(figure.draw()["curves"])
    figure.choose("yours")
    assert figure.best.game == search.shown.result.game


def test_an_embed_searches_the_links_game_for_itself_and_then_stops(monkeypatch):
    monkeypatch.setattr("ladders.figures.compare.STEPS", 2_000)
    figure = figure_for("compare", board="tiny")
    registry.apply(figure, {"view": {"board": "page"}})
    while figure.running:
        figure.tick()
    assert landmarks(figure.draw()["curves"]) == {"mean 7.00", "mean 3.50"}
    assert figure.rules.startswith("tiny board")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("game", ["never-ends", "may-not-end", "one-square", "empty", "ages-long"])
def test_it_draws_an_awkward_game_before_and_during_its_search(game):
    figure = Compare(AWKWARD[game], board="page")
    for _ in range(2):
        text = words("compare", figure)
        assert "The original" in text
        assert not {"nan", "inf", "None"} & set(text.split())
        figure.tick()
