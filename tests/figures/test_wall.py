import pytest

from ladders import browser, chain
from ladders.figures.wall import Wall
from ladders.figures.wall.traffic import Traffic, wall
from ladders.game.board import Board
from ladders.game.presets import preset
from ladders.search.stored import found_game
from support.awkward_games import AWKWARD
from support.charts import figure_for, words


def opened(name, view):
    return browser.draw(name, {}, {}, {}, [{"view": view}])


def test_it_explains_the_stored_board_whatever_the_page_plays():
    text = words("wall", figure_for("wall", spinner=15))
    assert "On 44–49, 4 chutes and 2 ladders form a wall, too wide to spin over." in text
    assert "another try at 44→100" in text


def test_an_arc_is_as_thick_as_its_traffic():
    arcs = {arc.jump.start: arc for arc in figure_for("wall").draw()["arcs"]}
    uses = chain(found_game()).landings
    assert arcs[44].width / arcs[47].width == pytest.approx(uses[44] / uses[47], rel=0.03)
    assert {arc.is_used for start, arc in arcs.items() if start > 49} == {False}


def test_without_its_chutes_the_mean_rises_and_the_close_up_keeps_still():
    bare = figure_for("wall", {"chutes": False})
    assert "the mean rises from 10.18 to 14.84" in words("wall", bare)
    assert {arc.jump.kind for arc in bare.draw()["arcs"]} == {"ladder"}
    assert bare.draw()["squares"] == figure_for("wall").draw()["squares"]


def test_an_ordinary_board_is_not_flattered():
    figure = figure_for("wall", {"board": "page"}, board="modern")
    assert "This board has no wall of chutes." in words("wall", figure)
    figure.chutes = False
    assert "the mean falls from 39.86" in words("wall", figure)


@pytest.mark.parametrize("name", ["wall", "compare"])
def test_a_link_that_does_not_hold_its_find_shows_the_stored_one_and_says_so(name):
    assert "does not hold it" in opened(name, {"board": "yours"})["html"]
    assert "does not hold it" not in opened(name, {})["html"]


def test_a_wall_is_the_busiest_run_of_jumps_with_enough_chutes():
    board = Board({10: 1, 11: 30, 12: 2, 13: 31, 14: 32, 20: 3, 21: 4, 22: 40, 23: 5})
    assert [jump.start for jump in wall(dict.fromkeys(board.jumps, 1))] == [20, 21, 22, 23]
    assert Traffic(preset("course")).wall == []
    text = words("wall", figure_for("wall", {"board": "gamble"}))  # More chutes stand on 53–57.
    assert "On 44–48, 4 chutes and 1 ladder form a wall." in text
    assert "Rounds for 4 4.76" in text


@pytest.mark.parametrize("name", ["wall", "compare"])
@pytest.mark.parametrize(
    "goal", [{}, {"goal": "rounds"}, {"goal": "target", "target": 30, "shared_ends": True}]
)
def test_a_board_sent_from_the_search_survives_in_the_link(name, goal):
    search = figure_for("search", {"board": "page"} | goal, board="tiny", spinner=4, players=3)
    events = [{"action": "receive", "value": search.draw()["to_send"]}]
    sent = browser.draw(name, {}, {}, {}, events)
    reopened = opened(name, sent["view"])
    assert reopened["html"] == sent["html"]
    assert figure_for(name, reopened["memory"]).best.problem == search.problem

    events = [{"view": {"board": "gamble"}}, {"action": "choose", "value": "yours"}]
    assert browser.draw(name, {}, {}, reopened["memory"], events)["view"] == sent["view"]


def test_a_find_that_was_cut_short_is_refused():
    text = figure_for("search", {"board": "page"}, board="tiny").draw()["to_send"]
    for length in range(1, text.index("&by=") + 1):
        assert opened("wall", {"board": "yours", "placement": text[:length]})["error"]


def test_a_board_arrives_with_its_chutes():
    figure = figure_for("wall", {"chutes": False})
    figure.receive(figure_for("search").draw()["to_send"])
    assert figure.draw()["mean"] == pytest.approx(chain(found_game()).mean)


def test_chutes_that_nobody_reaches_are_no_wall():
    game = preset("empty").replace(start=50, jumps={20: 1, 21: 2, 22: 3})
    assert Traffic(game).story == (
        "This board has no wall of chutes. Almost nobody takes 3 of the board’s chutes."
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("chutes", [True, False])
@pytest.mark.parametrize("game", AWKWARD)
def test_it_unrolls_an_awkward_game(game, chutes):
    figure = Wall(AWKWARD[game], board="page", chutes=chutes)
    board = figure.game.board
    assert len(figure.draw()["arcs"]) == len(board.jumps if chutes else board.ladders)
    assert not {"nan", "inf", "None"} & set(words("wall", figure).split())
