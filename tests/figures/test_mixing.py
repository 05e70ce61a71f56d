import numpy as np
import pytest

import ladders
from ladders.drawing.shading import shade
from ladders.figures.mixing import SHARES
from ladders.figures.shared.board_map import CELLS
from ladders.page import registry
from ladders.search.landscape.boards import BOARDS, INDEX
from ladders.search.landscape.exact import boltzmann
from ladders.search.landscape.walker import Walker
from support.books import model_names
from support.charts import figure_for, landmarks, words


@pytest.mark.parametrize(
    ("temperature", "steps"), [(0.05, "8,437.02"), (0.2, "282.85"), (1, "513.45")]
)
@pytest.mark.parametrize("show", ["burn-in", "hitting"])
def test_both_views_mark_the_hitting_time(show, temperature, steps):
    figure = figure_for("mixing", {"show": show, "temperature": temperature})
    assert f'data-value="hitting-time">{steps}<' in registry.draw("mixing", figure).html


def test_the_hitting_time_is_the_mean_of_a_game_whose_squares_are_boards():
    P = Walker(0.33).matrix()

    def turn(board):
        chances = P[INDEX[board]] if board in INDEX else [1 / len(BOARDS)] * len(BOARDS)
        return zip(BOARDS, chances, strict=True)

    game = ladders.custom_chain("not yet dropped", turn, lambda board: board == (4, 5))
    drawn = figure_for("mixing", {"temperature": 0.33}).draw()
    assert drawn["hitting_time"] == pytest.approx(game.mean - 1)


@pytest.mark.parametrize(
    ("temperature", "steps"), [(0.33, 77), (0.05, 0), (0.05, 9), (0.05, 99_999)]
)
def test_the_crowd_from_the_worst_board_is_its_row_of_a_power_of_p(temperature, steps):
    figure = figure_for("mixing", {"temperature": temperature, "steps": steps})
    figure.set_out(CELLS.index((1, 21)))
    crowd = np.linalg.matrix_power(Walker(temperature).matrix(), steps)[INDEX[1, 21]]
    drawn = figure.draw()
    assert drawn["distance"] == f"{abs(crowd - boltzmann(temperature)).sum() / 2:.1%}"
    assert drawn["shading"].squares == shade(crowd.round(4), SHARES).squares


def test_after_1000_steps_a_warm_crowd_has_mixed_and_a_cold_one_is_trapped():
    figure = figure_for("mixing", {"steps": 1000})
    assert float(figure.draw()["distance"].rstrip("%")) < 1
    figure.heat("0")
    assert float(figure.draw()["distance"].rstrip("%")) > 50


def test_the_bottom_of_the_u_is_marked():
    assert landmarks(figure_for("mixing", {"show": "hitting"}).draw()["curve"]) == {
        "quickest: 0.19"
    }


def test_it_prints_the_mixing_time_of_the_text_once_the_slider_has_rested():
    figure = figure_for("mixing")
    figure.heat("0")
    assert "Mixing time …" in words("mixing", figure)
    figure.tick()
    quoted = model_names("small")["walker"](0.05).mixing_time()
    assert f"Mixing time {quoted:,} steps" in words("mixing", figure)
    assert "Hitting time" not in words("mixing", figure)
