from hashlib import sha256

import pytest

from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.game.students import _Draws, _is_of_usual_length, _place, student_game
from ladders.search.placement import Problem


@pytest.fixture(scope="module")
def games():
    return [student_game(f"s{number:04}") for number in range(60)]


def jumps(game):
    return Settings(game).spelled_out()["jumps"]


# Courses hold keys made from these boards. If one of the next two tests fails, mend the code.
@pytest.mark.parametrize(
    ("code", "salt", "expected"),
    [
        (
            "ab123",
            "",
            "9-18,11-6,16-73,20-59,21-35,22-46,26-8,51-70,57-33,62-83,"
            "67-61,68-24,74-36,75-95,76-12,82-91,84-65,92-80,94-73",
        ),
        (
            "Zoë 7",
            "spring",
            "10-19,13-31,24-41,25-60,35-14,38-16,45-27,46-100,51-49,53-9,"
            "55-18,62-83,64-3,65-86,67-59,73-95,80-89,96-77,98-94",
        ),
    ],
)
def test_a_code_gives_the_same_board_in_every_release(code, salt, expected):
    assert jumps(student_game(code, salt)) == expected


def test_a_whole_class_keeps_its_boards_in_every_release(games):
    assert sha256(" ".join(map(jumps, games)).encode()).hexdigest()[:16] == "3333fa066c14e014"


def test_every_board_is_a_valid_placement_of_sensible_length(games):
    for game in games:
        problem = Problem(game)
        assert problem.fault([jump.start for jump in problem.jumps]) == ""
        assert (len(game.board.ladders), len(game.board.chutes), game.finish) == (
            9,
            10,
            "overshoot",
        )
        assert 25 <= chain(game).mean <= 50


def test_the_bounds_are_judged_as_a_solve_would_judge_them():
    boards = [_place(_Draws(str(seed))) for seed in range(200)]
    wall = [(square, square - 20) for square in range(50, 56)]
    games = [preset("course").replace(jumps=jumps) for jumps in [*boards, wall]]
    means = [chain(game).mean for game in games]
    assert min(means) < 25 < 50 < max(means[:-1]) < means[-1] == float("inf")
    assert list(map(_is_of_usual_length, games)) == [25 <= mean <= 50 for mean in means]


def test_no_two_students_share_a_mean_or_a_placement_problem(games):
    assert len({round(chain(game).mean, 6) for game in games}) == len(games)
    assert len({tuple(Problem(game).lengths) for game in games}) == len(games)


def test_a_retyped_code_gives_the_same_board_and_another_salt_does_not():
    assert student_game("  ZOE\u0308  7") == student_game("zoë 7") != student_game("zoë 7", "fall")


def test_an_empty_code_is_refused():
    with pytest.raises(GameError, match="cannot be empty"):
        student_game(" ")
