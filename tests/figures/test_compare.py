import json

import pytest

from ladders.figures.compare.comparison import wall
from ladders.game.board import Board
from ladders.game.presets import preset
from ladders.search.stored import found_game
from support.awkward_games import QUERIES
from support.charts import figure_for, words


def showing(found, original=None):
    figure = figure_for("compare")
    figure.show(json.dumps({"found": found, "original": original or found}))
    return figure


def test_it_starts_from_the_stored_board_whatever_the_page_plays():
    text = words("compare", figure_for("compare", spinner=15))
    assert "Solved 36.1931 the sum of row 0 of N 10.1772" in text
    assert "best found by a stored search" in text
    assert "On 44–49, 4 chutes and 2 ladders form a wall, too wide to spin over." in text
    assert "another try at 44→100" in text


def test_without_its_chutes_the_mean_rises():
    figure = figure_for("compare")
    figure.remove_chutes(True)
    assert "the mean rises from 10.18 to 14.84" in figure.announcement
    assert figure.draw()["routes"][1].summed.answer.startswith("14.84")


def test_the_board_on_show_becomes_the_pages_game():
    figure = figure_for("compare", players=4)
    figure.play_it()
    assert (figure.game, figure.settings.players) == (found_game(), 4)


def test_an_ordinary_board_that_arrives_is_not_flattered():
    figure = showing({"board": "modern"}, {"board": "classic"})
    text = words("compare", figure)
    assert "This board has no wall of chutes." in text
    assert "best found by your search" in text
    figure.remove_chutes(True)
    assert "the mean falls from 39.86" in figure.announcement
    figure.show_stored()
    assert figure.shown.game == found_game()


def test_a_wall_is_the_run_of_jumps_with_most_chutes():
    board = Board({10: 1, 11: 30, 12: 2, 13: 31, 14: 32, 20: 3, 21: 4, 22: 40, 23: 5})
    assert [jump.start for jump in wall(board.jumps)] == [20, 21, 22, 23]
    assert wall(preset("course").board.jumps) == []


def test_chutes_that_nobody_reaches_are_no_wall():
    figure = showing({"board": "empty", "start": "50", "jumps": "20-1,21-2,22-3"})
    assert figure.games.design == (
        "This board has no wall of chutes. And 3 chutes hide where next to nobody goes."
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("game", ["never-ends", "may-not-end", "one-square", "empty", "ages-long"])
def test_any_board_that_arrives_is_drawn_with_and_without_chutes(game):
    figure = showing(QUERIES[game])
    for removed in False, True:
        figure.remove_chutes(removed)
        assert not {"nan", "inf", "None"} & set(words("compare", figure).split())
