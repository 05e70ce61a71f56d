import pytest

from ladders.analysis.spinners import sweep
from ladders.figures.spinner import Spinner
from ladders.game.presets import preset
from ladders.game.settings import Settings
from support.awkward_games import QUERIES
from support.charts import column, figure_for, landmarks, words


def curve(**query):
    return figure_for("spinner", **query).draw()["curve"]


def test_the_classic_sweep_never_ends_at_1_and_is_best_at_15():
    means = column(curve(), "Mean")
    assert [means[size] for size in ("1", "6", "15")] == ["∞", "39.23", "25.81"]
    assert landmarks(curve()) == {"never ends", "best: 15"}


def test_the_approach_is_the_game_with_overshoot_which_has_no_wait_and_no_valley():
    exact, overshoot = curve(), curve(finish="overshoot")
    assert column(exact, "Approach")["6"] == column(overshoot, "Mean")["6"] == "35.83"
    assert [note.text for note in exact.notes] == ["approach", "wait"]
    assert [note.text for note in overshoot.notes] == ["approach"]
    assert landmarks(overshoot) == {"never ends"}


@pytest.mark.parametrize(("rule", "size"), [({"again": 1}, "1"), ({"opening": 4}, "3")])
def test_a_size_is_not_called_endless_where_it_is_not_allowed(rule, size):
    assert column(curve(**rule), "Mean")[size] == "not allowed"
    assert "never ends" not in landmarks(curve(**rule))


def test_a_size_that_cannot_pass_a_wall_never_ends_and_one_that_may_dodge_it_may_not():
    wall = "50-40,51-40,52-40"
    assert "never ends" in landmarks(curve(jumps=wall))
    assert "may never end" in landmarks(curve(jumps=wall + ",5-90"))


def test_the_spike_at_3_goes_when_one_chute_is_a_square_longer():
    def is_spiked(end):
        means = sweep(preset().replace(board=preset().board.removing(47).adding(47, end)), 3)
        return means[3] > means[2]

    assert is_spiked(26)
    assert not is_spiked(25)


def test_a_big_spinner_widens_the_chart_which_then_stays_wide():
    figure = figure_for("spinner", spinner=60)
    figure.follow(Settings())
    assert Spinner(Settings(), **figure.memory).sizes[-1] == 100
    assert Spinner(Settings()).sizes[-1] == 30


def test_dice_are_not_marked_as_a_size():
    figure = figure_for("spinner", spinner="2d6")
    assert "large-dots" not in [mark.shape for mark in figure.draw()["curve"].marks]
    assert "not a plain one" in words("spinner", figure)


def test_means_of_very_different_sizes_get_a_logarithmic_axis():
    assert figure_for("spinner", **QUERIES["ages-long"]).draw()["curve"].y.log
