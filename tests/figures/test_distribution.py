import math

import numpy as np
import pytest

from ladders.analysis.answers import distribution
from ladders.analysis.chain import chain
from ladders.analysis.cut_sum import cut_sum
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.page import registry
from support.awkward_games import AWKWARD, gauntlet
from support.charts import column, figure_for, landmarks, words


def test_the_classic_game_has_its_four_landmarks():
    drawn = figure_for("distribution").draw()
    assert landmarks(drawn["chances"]) == {"shortest 7", "mode 22", "median 32", "mean 39.23"}
    assert column(drawn["chances"], "Exact")["22"] == "2.497%"


def test_the_share_that_is_home_passes_one_half_at_the_median():
    finished = column(figure_for("distribution").draw()["chances"], "Home by then")
    assert finished["31"] < "50.0%" <= finished["32"]


def test_the_sum_cut_at_300_turns_falls_short():
    assert cut_sum(preset(), 300) == pytest.approx(39.222407, abs=1e-6)


def test_a_sum_too_long_to_list_is_still_exact():
    game = Settings.from_query({"jumps": gauntlet(4)}).game
    turns = range(2 * distribution(game).cut)
    by_terms = distribution(game).at(turns)[0] @ np.array(turns)
    assert cut_sum(game, turns[-1]) == pytest.approx(by_terms, rel=1e-9)


def test_a_trillion_turn_game_is_cut_like_an_exponential_one():
    game = AWKWARD["ages-long"].game
    mean = chain(game).mean
    assert cut_sum(game, int(mean)) / mean == pytest.approx(1 - 2 / math.e, rel=1e-6)


@pytest.mark.parametrize(
    ("spinner", "dragged_to", "cut"),
    [(6, "0", 0), (6, "300", 300), (6, "9999", 300), (15, "300", 300), (3, "40.5", 40)],
)
def test_the_cut_off_is_a_whole_turn_and_reaches_300(spinner, dragged_to, cut):
    figure = figure_for("distribution", spinner=spinner)
    registry.apply(figure, {"memory": "cut", "value": dragged_to})
    assert figure.draw()["cut"] == cut


def test_a_cut_past_the_chart_is_named_and_shows_enough_digits_to_fall_short():
    text = words("distribution", figure_for("distribution", {"cut": 300}))
    assert "cut at 300, off the chart" in text
    assert "Cut sum 39.2224 Mean 39.2251" in text


def test_it_tells_the_shortest_game_and_its_route():
    text = words("distribution", figure_for("distribution"))
    assert "It takes 7 turns, and comes up once in 662 games" in text
    assert "80 ↑ ladder to 100" in text


def test_a_long_route_is_abridged():
    text = words("distribution", figure_for("distribution", board="empty", spinner=1))
    assert "spin 1 6 91 more spins spin 1 98" in text


def test_an_endless_game_has_no_mean_to_reach():
    figure = figure_for("distribution", spinner="2d6")
    assert "No cut-off is late enough" in words("distribution", figure)
    assert not any("mean" in text for text in landmarks(figure.draw()["chances"]))


def test_the_save_menu_offers_the_distribution():
    figure = figure_for("distribution", board="tiny")
    registry.apply(figure, {"action": next(iter(figure.files))})
    assert figure.download.name == "distribution.csv"
    assert figure.download.text.splitlines()[3] == "2,0.25,0.25,0.75"
