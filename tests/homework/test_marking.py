import random

import pytest

from ladders.formats.boards import board_json
from ladders.game.board import Board
from ladders.game.presets import preset
from ladders.game.rules import Game
from ladders.homework.marking import mark
from ladders.search.placement import Problem
from support.hand_ins import marks_for

COURSE = preset("course")
BEST = [6, 5, 20, 18, 21, 19, 17, 47, 44, 46, 45, 48, 22, 29, 30, 74, 49, 51, 67]
BEST_SHARING = [30, 31, 27, 5, 6, 4, 3, 47, 44, 45, 46, 48, 49, 59, 77, 63, 78, 81, 65]


def vectors(starts):
    return f"ladder_start = c{tuple(starts[:9])}\nchute_start = c{tuple(starts[9:])}"


def test_the_best_known_placement_gets_its_published_score():
    verdict = mark(vectors(BEST), COURSE)
    assert (verdict.broken, verdict.warnings) == ((), ())
    assert verdict.mean == pytest.approx(10.177202016)


def test_shared_ends_score_only_where_they_are_allowed():
    assert mark(vectors(BEST_SHARING), COURSE).mean is None
    assert mark(vectors(BEST_SHARING), COURSE, shared_ends=True).mean == pytest.approx(9.788147458)


def test_every_broken_rule_is_named():
    assigned = Game(Board({2: 12, 3: 23, 4: 34, 5: 45, 50: 40, 60: 55, 70: 63}))
    assert mark("2 12, 2 22, 15 45, 5 45, 22 12, 100 95, 6 0", assigned).broken == (
        "The placement lacks 1 chute of length 7.",
        "The placement has 1 extra chute of length 6: 6→0.",
        "The chute from 100 to 95 must start on a square from 1 to 99.",
        "The chute from 6 to 0 must end on a square from 1 to 100.",
        "2 jumps start on 2: 2→12, 2→22.",
        "The ladder from 2 ends on 22, where a jump starts.",
        "2 ladders end on 45: 15→45, 5→45.",
    )


def test_a_board_that_cannot_be_finished_has_no_score():
    wall = [*BEST[:9], 94, 95, 96, 97, 98, 99, 74, 49, 51, 67]
    wall[8] = 31  # The long ladder no longer reaches the last square.
    verdict = mark(vectors(wall), COURSE, shared_ends=True)
    assert verdict.mean is None
    assert len(verdict.broken) == 1
    assert "never" in verdict.broken[0]


def test_a_submission_cannot_choose_its_own_rules():
    verdict = mark(board_json(COURSE.replace(spinner=15)), COURSE)
    assert verdict.mean == pytest.approx(36.193070218975)
    assert verdict.warnings == ("Line 6: The file's spinner was ignored. The assignment's is 6.",)


@pytest.mark.parametrize("rule", ["opening = 6", "third = void", "again = TRUE", "size = 5"])
def test_any_rule_that_the_assignment_lacks_is_pointed_out(rule):
    (warning,) = mark(f"{vectors(BEST)}\n{rule}", COURSE).warnings
    assert warning.startswith(f"Line 3: The file's {rule.split()[0]} was ignored.")


@pytest.mark.parametrize("rule", ["spinner: 1-6", "spinner: d6", "again: no", "opening: none"])
def test_the_assignments_own_rule_may_be_spelled_any_way(rule):
    assert mark(f"{vectors(BEST)}\n{rule}", COURSE).warnings == ()


def test_a_hand_in_keeps_the_warnings_about_its_placement():
    (warning,) = marks_for(COURSE, placement=f"{vectors(BEST)}\nfinish = exact").verdict.warnings
    assert "finish was ignored" in warning


@pytest.mark.parametrize("shared_ends", [False, True])
def test_the_check_and_the_search_agree_on_what_is_valid(shared_ends):
    rng, problem, answers = random.Random(4), Problem(COURSE, shared_ends), set()
    for _ in range(80):
        starts = BEST.copy()
        starts[rng.randrange(19)] = rng.randrange(101)
        is_valid = not mark(vectors(starts), COURSE, shared_ends).broken
        assert is_valid == (problem.fault(starts) == "")
        answers.add(is_valid)
    assert answers == {True, False}
