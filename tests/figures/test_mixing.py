import numpy as np
import pytest

import ladders
from ladders.drawing.board_map import CELLS
from ladders.search.landscape.boards import BOARDS, INDEX
from ladders.search.landscape.exact import boltzmann
from ladders.search.landscape.walker import Walker
from ladders.views import registry
from support.charts import figure_for, landmarks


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


def test_the_distance_is_that_of_the_chosen_row_of_a_power_between_the_sliders_stops():
    figure = figure_for("mixing", {"temperature": 0.33, "steps": 77})
    figure.set_out(CELLS.index((2, 10)))
    crowd = np.linalg.matrix_power(Walker(0.33).matrix(), 77)[INDEX[2, 10]]
    assert figure.draw()["distance"] == pytest.approx(abs(crowd - boltzmann(0.33)).sum() / 2)


def test_from_the_first_start_a_warm_crowd_mixes_and_a_cold_one_is_trapped():
    figure = figure_for("mixing", {"steps": 1000})
    assert figure.draw()["distance"] < 0.01
    figure.heat("0")
    assert figure.draw()["distance"] > 0.5


def test_the_bottom_of_the_u_is_marked():
    assert landmarks(figure_for("mixing", {"show": "hitting"}).draw()["curve"]) == {
        "quickest: 0.19"
    }
