import math
from random import Random

import numpy as np
import pytest

from ladders.search.placement import Problem
from ladders.search.run import Run, advance
from ladders.search.scoring import Scorer
from support.placements import COURSE, RULES, SMALL, true_mean, valid_placements


def assert_scores_are_true(problem, placements, scores):
    means = np.array([true_mean(problem, starts) for starts in placements])
    ordinary = means < 1e4
    assert np.array(scores)[ordinary] == pytest.approx(means[ordinary], rel=1e-4)
    assert (np.array(scores)[~ordinary] > 9e3).all()
    return means


@pytest.mark.parametrize("shared_ends", [False, True])
def test_the_fast_check_agrees_with_the_rules_on_every_list_of_starts(shared_ends):
    problem = Problem(SMALL, shared_ends)
    starts = np.indices((15, 15, 15)).reshape(3, -1).T - 2
    expected = [not problem.fault(row) for row in starts.tolist()]
    assert Scorer(problem).valid(starts).tolist() == expected
    assert 0 < sum(expected) < len(expected)


@pytest.mark.parametrize("finish", ["exact", "overshoot", "bounce"])
@pytest.mark.parametrize(
    "rules",
    [
        {"spinner": 3, "again": True},
        {"spinner": "2,4"},
        {"spinner": 1},
        {"spinner": 3, "again": True, "third": "undo", "opening": 2},
    ],
)
def test_updated_and_fresh_means_agree_on_every_small_board(finish, rules):
    problem = Problem(SMALL.replace(finish=finish, **rules))
    placements = valid_placements(problem)
    assert_scores_are_true(problem, placements, Scorer(problem).means(np.array(placements)))


@pytest.mark.parametrize("rules", RULES)
def test_updated_and_fresh_means_agree_all_through_a_run(rules):
    problem, run = Problem(RULES[rules]), Run(seed=3)
    for _ in range(3):
        run = advance(problem, run, steps=151)
        assert_scores_are_true(problem, run.starts, run.means)
        assert run.best_mean == true_mean(problem, run.best)


def test_boards_that_cannot_be_finished_never_score_well():
    """With spinner 4, four chutes in a row close the board. Out of reach, they do no harm."""
    problem = Problem(COURSE.replace(spinner=4, finish="exact"))
    rng, scorer = np.random.default_rng(1), Scorer(problem)
    starts = rng.integers(scorer.lowest, scorer.highest + 1, (200_000, 19))
    starts[:, 11:15] = rng.integers(25, 95, (200_000, 1)) + np.arange(4)
    placements = np.concatenate([part[scorer.valid(part)] for part in np.split(starts, 100)])
    means = assert_scores_are_true(problem, placements.tolist(), scorer.means(placements))
    assert 10 < (means == math.inf).sum() < len(means) - 10


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("players", [2, 5, 50])
@pytest.mark.parametrize(
    "rules",
    [
        {"finish": "bounce", "start": 4},
        {"finish": "exact", "again": True, "opening": 2, "start": 1},
        {"finish": "exact", "spinner": "0,2,3"},
        {"again": True, "third": "home"},
    ],
)
def test_fast_and_plain_rounds_are_near_the_true_ones_and_no_trap_scores_well(rules, players):
    problem = Problem(SMALL.replace(**rules), players=players)
    placements = valid_placements(problem)[::3]
    scores = Scorer(problem).means(np.array(placements))
    true = np.array([true_mean(problem, starts) for starts in placements])
    ends = np.isfinite(true)
    assert scores[ends] == pytest.approx(true[ends], rel=5e-3)
    assert scores[ends] == pytest.approx(np.array(list(map(problem.mean, placements)))[ends])
    assert (scores[~ends] > 1e4).all()


def test_a_ceiling_changes_only_the_scores_above_it_and_leaves_them_above():
    problem = Problem(COURSE, players=2)
    starts = np.array([problem.random_placement(Random(seed)) for seed in range(20)])
    scores = Scorer(problem).means(starts)
    ceiling = np.median(scores)
    rough = Scorer(problem).means(starts, ceiling)
    assert np.minimum(rough, ceiling) == pytest.approx(np.minimum(scores, ceiling))
    assert rough != pytest.approx(scores)
