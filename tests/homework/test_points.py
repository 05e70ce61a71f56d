"""What each kind of question earns."""

import re

import pytest

from ladders import GameError, chain, preset, race
from ladders.questions.judging import judge_placement
from ladders.questions.key import built_in
from support.courses import questions_set_by
from support.hand_ins import marks_for, two_lists

COURSE = preset("course")
BEST = [6, 5, 20, 18, 21, 19, 17, 47, 44, 46, 45, 48, 22, 29, 30, 74, 49, 51, 67]
OWN = """
chapters = ["own.md", "workbench"]
questions.rounds = {ask = "?", answer = "mean_rounds", points = 2}
questions.craps = {ask = "?", answer = "244 / 495", within = 0.0001}
questions.ends = {ask = "?", choices = ["Yes", "No"], answer = "'Yes' if ends else 'No'"}
questions.explain = {ask = "?", points = 3}
"""


@pytest.mark.parametrize(
    ("answers", "result", "lost", "said"),
    [
        ({}, "right", 0, "12 of 20 points."),
        ({"mean_by_solve": "36,193", "standard_error": "±0.23"}, "right", 0, ""),
        ({"mean_from_distribution": "36.1"}, "wrong", 2, "It should be 36.19, not “36.1”."),
        ({"mean_by_simulation": "37.3"}, "wrong", 3, "over 5 standard errors"),
        ({"mean_by_simulation": "37.1"}, "right", 0, ""),
        ({"mean_by_simulation": "50", "standard_error": "23"}, "wrong", 3, "too large"),
        ({"mean_by_simulation": "36.19", "standard_error": "0"}, "wrong", 3, "more than 0"),
        ({"standard_error": ""}, "incomplete", 3, "without its standard error"),
        ({"shortest": "1", "mode": "20 or so"}, "wrong", 2, "Mode: “20 or so” cannot be read"),
        ({"median": ""}, "incomplete", 1, "Left blank: Median"),
        ({"claimed_mean": "quick"}, "right", 0, "“quick” cannot be read"),
        ({"placement": two_lists(COURSE, [40] * 19)}, "right", 2, "start on 40"),
    ],
)
def test_a_mistake_costs_its_own_points_and_no_others(answers, result, lost, said):
    marks = marks_for(COURSE, **answers)
    assert (marks.problem_1, marks.points) == (result, 12 - lost)
    assert said in marks.feedback()


def test_a_placement_earns_from_being_valid_at_the_original_to_everything_at_the_target():
    question, original = built_in()["placement"], chain(COURSE).mean
    means = [original + 5, original, (original + 15) / 2, 15, 11]
    earned = [judge_placement(question, mean, original).earned for mean in means]
    assert earned == pytest.approx([2, 2, 6, 10, 10])
    assert judge_placement(question, 9, 9).earned == 2, "Nor does a quick board earn unchanged."
    assert marks_for(COURSE, placement=two_lists(COURSE, BEST)).points == 20


def test_problem_1_can_be_set_alone():
    marks = marks_for(COURSE, 'chapters = ["game", "length", "workbench"]', placement="")
    assert (marks.feedback(), marks.verdict.broken) == ("10 of 10 points.", ())


@pytest.mark.parametrize(
    ("course", "problems"),
    [
        ("", ["length", "design"]),
        ('chapters = ["design", "workbench"]', ["design"]),
        ('chapters = ["length", "own.md", "workbench"]\n[questions]', ["length"]),
        ('chapters = ["length", "own.md", "workbench"]', ["length", "design"]),
        ('chapters = ["game", "workbench"]', ["length", "design"]),
    ],
)
def test_a_course_keeps_its_chapters_questions_or_all_if_it_may_pose_them_itself(course, problems):
    assert [question.name for question in questions_set_by(course)] == list(built_in(problems))


def test_an_instructors_questions_are_worked_out_for_the_students_game():
    game = preset("tiny")
    rounds = f"{race(game, 4).mean_rounds:.2f}"
    marks = marks_for(game, OWN, 4, rounds=rounds, craps="0.49", ends="yes", explain="Since")
    assert [(r.outcome, r.earned, r.possible, r.typed) for r in marks.results] == [
        ("right", 2, 2, rounds),
        ("wrong", 0, 1, "0.49"),
        ("right", 1, 1, "yes"),
        ("unmarked", 0, 0, "Since"),
    ]
    assert marks.problem_1 == ""
    assert re.match("3 of 7 points, with 3 left .* 0.4929, not “0.49”", marks.feedback())
    assert marks_for(COURSE, OWN, 4, rounds=rounds).points == 0


def test_answers_to_questions_that_are_not_marked_are_pointed_out():
    assert marks_for(COURSE, code="ab123", rain="").withheld == ""
    assert "“rain”, “sun”" in marks_for(COURSE, rain="1", sun="2").withheld


def test_an_answer_that_one_board_lacks_is_said_and_a_misspelt_one_stops_the_marking():
    course = '[questions.x]\nask = "?"\nanswer = "game.board.chutes[5].start"'
    assert "could not be marked" in marks_for(preset("tiny"), course, x="1").feedback()
    with pytest.raises(GameError, match="no value called “gam”"):
        questions_set_by(course.replace("game", "gam"))


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "told"),
    [
        (0.004, ["0.0041", "1/250"], ["0", "-0.005", "0.0043"], "0.0040"),
        (36.193, ["36.19", "36.2"], ["36.18"], "36.19"),
        ('"0.1 + 0.2 - 0.3"', ["0"], ["0.001"], "0"),
    ],
)
def test_by_default_a_number_is_within_a_hundredth_and_within_5_per_cent(
    answer, right, wrong, told
):
    course = f'chapters = []\nquestions.x = {{ask = "?", answer = {answer}}}'
    marks = [marks_for(COURSE, course, x=typed) for typed in right + wrong]
    assert [each.points for each in marks] == [1] * len(right) + [0] * len(wrong)
    assert f"should be {told}," in marks[-1].feedback()
