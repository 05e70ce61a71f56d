import numpy as np
import pytest

from support.awkward_games import QUERIES
from support.charts import figure_for, words


def page_game(**query):
    return figure_for("fundamental", {"board": "page"}, **query)


def test_n_for_nine_squares_sums_to_the_solution_of_the_equations():
    drawn = figure_for("fundamental").draw()
    assert drawn["N"].values[0] == pytest.approx([1, 5 / 3, 1, 4 / 3, 2])
    assert drawn["sums"] == pytest.approx([7, 7, 8, 7, 5])


@pytest.mark.parametrize("game", ["classic", "house-rules", "may-not-end", "never-ends", "chained"])
def test_the_blocks_are_canonical_and_n_inverts_the_first(game):
    drawn = page_game(**QUERIES[game]).draw()
    P, N = drawn["P"].values, drawn["N"].values
    cut = len(N)
    assert np.allclose(P.sum(axis=1), 1)
    assert not P[cut:, :cut].any()
    assert np.allclose((np.eye(cut) - P[:cut, :cut]) @ N, np.eye(cut))


def test_with_two_dice_nr_shares_the_players_between_99_and_100():
    drawn = page_game(spinner="2d6").draw()
    P, N = drawn["P"], drawn["N"].values
    assert P.squares[len(N) :] == [99, 100]
    assert (N @ P.values[: len(N), len(N) :])[0] == pytest.approx([0.360933, 0.639067], abs=1e-6)


def test_a_row_is_called_the_mean_only_in_a_game_that_ends():
    assert "Row 0 adds up to the mean, 39.23 turns." in words("fundamental", page_game())
    assert "until you finish or are trapped" in words("fundamental", page_game(spinner="2d6"))
    assert "until you are trapped" in words("fundamental", page_game(spinner=1))


def test_a_trap_that_is_gone_round_is_not_called_the_identity():
    assert " R I " in words("fundamental", page_game(spinner="2d6"))
    assert " R I " not in words("fundamental", page_game(spinner=1))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "query", [*QUERIES.values(), {"board": "empty", "size": 1, "spinner": "2,"}]
)
def test_the_pages_game_is_drawn_however_awkward(query):
    text = words("fundamental", page_game(**query))
    assert "in canonical form" in text
    assert not {"nan", "inf", "None"} & set(text.split())
