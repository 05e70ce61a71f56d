import io
import random

import numpy as np
import pytest

from ladders.errors import GameError
from ladders.formats.boards import board_json, board_r, matrix_csv, read_board
from ladders.game.board import Board
from ladders.game.presets import PRESETS, preset
from ladders.game.rules import FINISHES, Game
from ladders.game.transitions import transition_matrix

# Files like this one are in people's folders. It must be read like this for ever.
VERSION_1 = """{
  "format": "chutes-and-ladders",
  "version": 1,
  "size": 64,
  "start": 1,
  "spinner": "1,1,2,5",
  "finish": "bounce",
  "again": true,
  "jumps": {"5": 31, "58": 0}
}
"""
VERSION_1_GAME = Game(Board({5: 31, 58: 0}, 64, 1), [1, 1, 2, 5], "bounce", again=True)


def random_game(rng):
    size = rng.choice([4, 9, 100, 2_000])
    starts = rng.sample(range(1, size), rng.randrange(min(size // 2, 5)))
    ends = [square for square in range(size + 1) if square not in starts]
    board = Board({start: rng.choice(ends) for start in starts}, size, rng.choice([0, 1]))
    spinner = rng.choice([6, 1, 1_000, "2d6", "3,", "0,1", "1,100", "1,1,2,5"])
    return Game(
        board, spinner, rng.choice(FINISHES), spinner not in (1, "3,") and rng.random() < 0.5
    )


def table(text):
    return np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1)


def test_a_version_1_file_keeps_its_meaning():
    assert read_board(VERSION_1).game == VERSION_1_GAME
    assert board_json(VERSION_1_GAME) == VERSION_1


def test_only_a_game_with_a_newer_rule_is_written_as_version_2():
    assert '"version": 2' in board_json(VERSION_1_GAME.replace(again=True, third="home"))
    assert '"version": 2' in board_json(preset("classic").replace(opening=6))


@pytest.mark.parametrize("write", [board_json, board_r])
def test_newer_rules_are_read_back_and_never_leak_into_a_file_without_them(write):
    house = preset("course").replace(again=True, third="undo", opening=6)
    assert read_board(write(house)).game == house
    assert read_board(write(preset("classic")), default=house).game == preset("classic")
    assert read_board(write(preset("course")), again=True, third="undo", opening=6).game == house


def test_a_newer_version_is_refused_before_anything_in_it_is_judged():
    newer = VERSION_1.replace('"version": 1', '"version": 99').replace("31", "[31, 32, 33]")
    with pytest.raises(GameError, match=r"version “99” .* newer release"):
        read_board(newer)


@pytest.mark.parametrize("write", [board_json, board_r])
def test_any_game_survives_the_round_trip(write):
    rng = random.Random(3)
    course = preset("course")
    games = [*PRESETS.values(), course.replace(size=120, finish="exact", spinner="2d6", again=True)]
    for game in games + [random_game(rng) for _ in range(150)]:
        reading = read_board(write(game))
        assert (reading.game, reading.warnings) == (game, ())


@pytest.mark.parametrize("write", [board_json, board_r])
@pytest.mark.parametrize("name", PRESETS)
def test_a_written_game_owes_nothing_to_the_game_that_it_replaces(write, name):
    assert read_board(write(preset(name)), default=VERSION_1_GAME).game == preset(name)


def test_the_course_board_is_just_the_exercises_two_vectors():
    assert board_r(preset("course")) == (
        "ladder_start = c(36, 4, 51, 71, 80, 21, 9, 1, 28)\n"
        "chute_start = c(56, 64, 16, 93, 95, 98, 48, 49, 62, 87)\n"
    )


def test_the_matrix_keeps_every_digit():
    game = preset("classic")
    assert np.array_equal(table(matrix_csv(game))[:-1, 1:], transition_matrix(game)[:-1])


def test_the_exercises_matrix_starts_on_state_101_and_sends_a_jump_to_its_end():
    text = matrix_csv(preset("course"), exercise=True)
    states, matrix = table(text)[:, 0], table(text)[:, 1:]
    assert text.startswith("from,1,2,")
    assert states.tolist() == list(range(1, 102))
    assert (np.flatnonzero(matrix[101 - 1]) + 1).tolist() == [2, 3, 5, 6, 14, 38]
    assert matrix[48 - 1, 26 - 1] == matrix[100 - 1, 100 - 1] == 1
    q = np.delete(np.delete(matrix, 100 - 1, axis=0), 100 - 1, axis=1)
    assert np.linalg.solve(np.eye(100) - q, np.ones(100))[-1] == pytest.approx(36.193070218975)


def test_a_matrix_too_large_to_open_is_refused():
    with pytest.raises(GameError, match="at most 2,000 squares, not 100,000"):
        matrix_csv(Game(Board(size=100_000)))
