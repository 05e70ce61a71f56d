import math

import pytest

from ladders import Board, Game, GameError, preset
from ladders.search.placement import Problem
from support.placements import COURSE, RULES, true_mean

RECORD = [6, 5, 20, 18, 21, 19, 17, 47, 44, 46, 45, 48, 22, 29, 30, 74, 49, 51, 67]
SHARED_RECORD = [30, 31, 27, 5, 6, 4, 3, 47, 44, 45, 46, 48, 49, 59, 77, 63, 78, 81, 65]
FOUR_JUMPS = Game(Board({1: 3, 4: 7, 10: 8, 12: 9}, size=15))  # Lengths 2, 3, −2 and −3.


def test_the_lengths_are_in_the_order_of_the_course_exercise():
    ladders, chutes = [8, 10, 16, 20, 20, 21, 22, 37, 56], [3, 4, 10, 20, 20, 20, 22, 38, 43, 63]
    assert Problem(COURSE).lengths == ladders + [-length for length in chutes]


def test_the_best_known_boards_are_valid_and_have_their_known_means():
    strict, shared = Problem(COURSE), Problem(COURSE, shared_ends=True)
    assert strict.fault(RECORD) == shared.fault(SHARED_RECORD) == ""
    assert strict.fault(SHARED_RECORD).startswith("Two ladders end on")
    assert strict.mean(RECORD) == pytest.approx(10.177202016, abs=1e-6)
    assert shared.mean(SHARED_RECORD) == pytest.approx(9.788147458, abs=1e-6)


@pytest.mark.parametrize(
    ("starts", "fault"),
    [
        ([1, 12, 10, 14], ""),
        ([1, 4, 9, 12], "The chute from 12 ends on 9, where another jump starts."),
        ([1, 4, 5, 10], ""),  # A ladder and a chute may share an end.
        ([1, 1, 10, 12], "Two jumps start on 1."),
        ([2, 1, 10, 12], "Two ladders end on 4."),
        ([1, 4, 10, 11], "Two chutes end on 8."),
        ([14, 4, 10, 12], "The ladder from 14 to 16 does not fit on the board."),
        ([1, 4, 2, 12], "The chute from 2 to 0 does not fit on the board."),
        ([1, 4, 15, 12], "The chute from 15 to 13 does not fit on the board."),
    ],
)
def test_a_broken_rule_is_named(starts, fault):
    assert Problem(FOUR_JUMPS).fault(starts) == fault


@pytest.mark.parametrize("rules", RULES)
def test_the_plain_score_is_the_mean_or_else_huge(rules):
    problem = Problem(RULES[rules])
    score, mean = problem.mean(problem.first_placement), true_mean(problem, problem.first_placement)
    assert score > 1e6 if mean == math.inf else score == pytest.approx(mean, rel=1e-5)


def test_a_board_that_breaks_the_rules_is_mended_before_the_search():
    problem = Problem(Game(Board({2: 9, 4: 9, 9: 15, 12: 0}, size=20)))
    assert problem.fault([jump.start for jump in problem.jumps])
    assert problem.fault(problem.first_placement) == ""


@pytest.mark.parametrize(
    ("jumps", "cause"),
    [
        # Each fits in just one way, unless ends are shared.
        ({1: 4, 2: 4, 3: 4}, "No valid placement of these jumps exists"),
        ({3: 0}, "The chute from 3 to 0 fits nowhere"),
    ],
)
def test_jumps_with_no_valid_placement_get_a_clear_error(jumps, cause):
    with pytest.raises(GameError, match=cause):
        Problem(Game(Board(jumps, size=4))).first_placement  # noqa: B018


def test_shared_ends_can_make_room():
    game = Game(Board({1: 4, 2: 4, 3: 4}, size=4))
    assert Problem(game, shared_ends=True).first_placement == [3, 2, 1]


def test_a_hopeless_crowd_is_given_up_without_a_claim_that_nothing_exists():
    crowd = Game(Board({square: square + 1 for square in range(1, 22)}, size=40))
    with pytest.raises(GameError, match="turned up in 20,000 tries"):
        Problem(crowd).first_placement  # noqa: B018


@pytest.mark.parametrize(
    ("game", "target", "reason"),
    [
        (preset("empty"), None, "no jumps to move"),
        (COURSE.replace(size=1_001), None, "up to 1,000 squares"),
        (COURSE, 0.5, "from 1 to 1,000 turns"),
        (COURSE, math.nan, "from 1 to 1,000 turns"),
        (COURSE, "20", "from 1 to 1,000 turns"),
    ],
)
def test_a_problem_past_the_limits_is_refused(game, target, reason):
    with pytest.raises(GameError, match=reason):
        Problem(game, target=target)
