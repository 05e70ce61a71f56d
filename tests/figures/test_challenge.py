import math

import pytest

import ladders
from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.figures.challenge import SKETCH, chute_changes
from ladders.game.settings import Settings
from ladders.page import registry

CLASSIC = ladders.preset("classic")


def printed_mean(game):
    return round(100 * chain(game).mean)


@pytest.mark.parametrize("start", [1, 29, 47, 84, 99, 100])
def test_each_price_is_that_of_the_game_solved_afresh(start):
    def change(end):
        try:
            board = CLASSIC.board.adding(start, end)
        except GameError:
            return None
        game = CLASSIC.replace(board=board)
        as_in_the_editor = round(100 * (chain(game).mean - chain(CLASSIC).mean))
        return printed_mean(game) - printed_mean(CLASSIC), as_in_the_editor

    row = chute_changes(CLASSIC)[start]
    row = [None if each is None else (math.floor(each), math.ceil(each)) for each in row]
    assert (row or [None] * start) == list(map(change, range(start)))


def test_the_sketch_gives_no_answer_away():
    assert chute_changes(CLASSIC)[SKETCH.start][SKETCH.end] > 0


def test_it_is_the_classic_game_whatever_the_page_plays():
    other = Settings.from_query({"board": "tiny"})
    drawn = [registry.create("challenge", page).draw() for page in (Settings(), other)]
    assert drawn[0] == drawn[1]
