import json
from fractions import Fraction

import pytest

from ladders.formats.boards import matrix_csv
from support.awkward_games import QUERIES
from support.charts import figure_for, words


def rows(**query):
    return figure_for("matrix", **query).draw()["rows"]


def test_untouched_it_shows_that_two_spins_from_50_reach_53():
    assert rows().story == (
        "From 50, two spins reach 53: the 3, and the 6 by way of the chute on 56. "
        "So that entry is 1/3."
    )
    assert rows().sentences[50] == "From 50: 1/3 to 53; 1/6 each to 52, 54–55 and 67."


def test_an_entry_has_the_colour_of_the_jump_that_leads_there():
    tints = rows().heatmap.tints
    assert (
        tints["ladder"][50].nonzero()[0].tolist(),
        tints["chute"][50].nonzero()[0].tolist(),
    ) == (
        [67],
        [53],
    )
    assert {classes.split()[0] for classes, _ in rows().heatmap.paths} == {"exact", *tints}


def test_the_key_says_when_entries_are_fainter_than_its_palest_shade():
    assert rows().heatmap.keys[0].palest == "1%"
    assert rows(again=1).heatmap.keys[0].palest == "1% or less"


def test_waiting_for_the_opening_face_takes_no_ladder():
    waiting = rows(opening=6)
    assert (waiting.sentences[0], waiting.taken[0]) == ("From 0: 5/6 to 0; 1/6 to 6.", [])


def test_a_turn_of_several_spins_is_put_down_to_no_one_jump():
    figure = figure_for("matrix", again=1)
    assert {classes.split()[0] for classes, _ in figure.draw()["rows"].heatmap.paths} == {"exact"}
    assert "throws a piece" not in words("matrix", figure)


@pytest.mark.parametrize("game", ["classic", "tiny", "may-not-end", "chained", "one-square"])
def test_the_written_fractions_of_every_row_sum_to_exactly_1(game):
    for row in rows(**QUERIES[game]).texts:
        assert sum(Fraction(text) for text in row if text) == 1


def test_the_page_gets_an_arrow_for_every_entry_and_the_jumps_behind_them():
    lighting = json.loads(rows().lighting)
    row = lighting["rows"][50]
    assert (sorted(row["ends"]), row["jumps"]) == ([52, 53, 54, 55, 67], [51, 56])
    to_67 = lighting["arrows"][row["arrows"][row["ends"].index(67)]]
    assert "M-120,-80h40" in to_67, "Square 67 is three to the left of 50, and two up."


def test_spinning_again_names_the_likeliest_ends_and_counts_the_rest():
    sentence = rows(board="empty", again=1).sentences[0]
    assert sentence.startswith("From 0: 0.167 each to 1–5; 0.0278 each to 7–11; the rest to ")


@pytest.mark.parametrize(("action", "exercise"), [("save_matrix", False), ("save_exercise", True)])
def test_it_saves_the_pages_matrix_in_either_order(action, exercise):
    figure = figure_for("matrix", board="course")
    getattr(figure, action)()
    assert figure.download.text == matrix_csv(figure.game, exercise=exercise)
