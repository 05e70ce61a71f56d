from ladders.figures.spinner import Spinner
from ladders.game.settings import Settings
from ladders.views.standalone import pictures
from support.awkward_games import QUERIES
from support.charts import column, figure_for, landmarks, words


def test_the_classic_sweep_never_ends_at_1_and_is_best_at_15():
    sizes = figure_for("spinner").draw()["sizes"]
    means = column(sizes, "Mean, exact finish")
    assert [means[size] for size in ("1", "6", "15")] == ["∞", "39.23", "25.81"]
    assert landmarks(sizes) == {"never ends", "best: 15"}


def test_overshoot_takes_the_minimum_away():
    sizes = figure_for("spinner", finish="overshoot").draw()["sizes"]
    assert column(sizes, "Mean, overshoot finish")["6"] == "35.83"
    assert column(sizes, "Mean, exact finish")["6"] == "39.23"
    assert landmarks(sizes) == {"never ends"}
    assert [note.text for note in sizes.notes] == ["still falling"]


def test_the_empty_board_is_best_at_13_whatever_the_pages_rules():
    empty = figure_for("spinner", finish="bounce", again=1).draw()["without_jumps"]
    assert landmarks(empty) == {"best: 13"}
    assert (column(empty, "Mean")["6"], column(empty, "Estimate")["6"]) == ("33.33", "32.86")


def test_a_saved_picture_of_the_empty_board_names_that_board():
    saved = pictures("spinner", Settings())
    assert "empty board" in saved["spinner-with-no-jumps.svg"]
    assert "classic board" in saved["spinner-on-this-board.svg"]


def test_size_1_is_not_called_endless_where_it_is_not_allowed():
    sizes = figure_for("spinner", again=1).draw()["sizes"]
    assert column(sizes, "Mean, exact finish")["1"] == "not allowed"
    assert "never ends" not in landmarks(sizes)


def test_a_big_spinner_widens_the_chart_which_then_stays_wide():
    figure = figure_for("spinner", spinner=60)
    figure.follow(Settings())
    assert Spinner(Settings(), **figure.memory).largest == 100
    assert Spinner(Settings()).largest == 30


def test_dice_are_not_marked_as_a_size():
    figure = figure_for("spinner", spinner="2d6")
    assert "large-dots" not in [mark.shape for mark in figure.draw()["sizes"].marks]
    assert "not a plain one" in words("spinner", figure)


def test_means_of_very_different_sizes_get_a_logarithmic_axis():
    assert figure_for("spinner", **QUERIES["ages-long"]).draw()["sizes"].y.log
