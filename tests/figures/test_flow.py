import numpy as np
import pytest

from ladders.analysis.chain import chain
from ladders.drawing.shading import BANDS
from support.awkward_games import QUERIES
from support.charts import figure_for, words


@pytest.mark.parametrize("turn", [9, 200])
@pytest.mark.parametrize("game", ["classic", "house-rules", "may-not-end"])
def test_the_crowd_is_the_starts_row_of_a_power_of_the_matrix(game, turn):
    figure = figure_for("flow", {"turn": turn}, **QUERIES[game])
    crowd = np.linalg.matrix_power(chain(figure.game).P, turn)[figure.game.board.start]
    drawn = figure.draw()
    assert drawn["finished"] == pytest.approx(crowd[-1])
    assert drawn["playing"] + drawn["trapped"] == pytest.approx(crowd[:-1].sum())
    assert drawn["busiest"] == crowd[:-1].round(12).argmax()


def test_the_first_players_finish_on_turn_7():
    assert "Finished 0% " in words("flow", figure_for("flow", {"turn": 6}))
    assert "Finished 0.2% " in words("flow", figure_for("flow", {"turn": 7}))


@pytest.mark.parametrize("turn", [3, 60, 150])
def test_the_key_is_true_of_the_palest_and_strongest_squares_even_late_in_the_game(turn):
    figure = figure_for("flow", {"turn": turn})
    crowd, shading = chain(figure.game).after(turn), figure.draw()["shading"]
    assert [label.strip() for _, label in shading.legend] == ["under 0.1%", "6.4% or more"]
    assert np.array_equal(shading.bands == 1, (crowd > 0) & (crowd < 0.001))
    assert np.array_equal(shading.bands == BANDS, crowd >= 0.064)


def played(figure):
    turns = []
    figure.start()
    while figure.running:
        turns.append(figure.turn)
        figure.tick()
    return turns


def test_play_runs_from_the_start_to_the_end_and_says_how_many_finished():
    figure = figure_for("flow", board="tiny")
    turns = played(figure)
    assert turns == list(range(figure.turn))
    assert figure.announcement.startswith(f"After {len(turns)} turns, 99.")


def test_a_game_of_billions_of_turns_still_plays_to_its_end():
    figure = figure_for("flow", **QUERIES["ages-long"])
    assert len(played(figure)) < 1_000
    assert figure.turn > 10**9
    assert 0.99 <= figure.draw()["finished"] <= 1


def test_a_turn_beyond_the_sliders_end_is_still_the_turn_shown():
    assert "After 500 turns" in words("flow", figure_for("flow", {"turn": 500}, board="tiny"))


def test_the_trapped_are_counted_apart_from_those_who_may_yet_finish():
    text = words("flow", figure_for("flow", {"turn": 10_000}, spinner="2d6"))
    assert "Trapped 36.1% for ever Finished 63.9%" in text
    assert "may never end: a player can get stuck on square 99" in text
    assert "never ends" in words("flow", figure_for("flow", spinner=1))
