import json
import math
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ladders import Board, Game, GameError, chain, find_board, preset, race
from ladders.search import run as runs
from ladders.search.placement import Problem
from ladders.search.result import SearchResult
from ladders.search.run import Run, advance
from ladders.search.scoring import Scorer
from support.games import games, seeded, slow_mean
from support.placements import COURSE, SMALL, true_mean, valid_placements


def outcome(run):
    """All but the clock's readings."""
    return vars(run) | {"seconds": 0, "trace": [point._replace(seconds=0) for point in run.trace]}


@pytest.mark.parametrize(
    "problem",
    [
        Problem(SMALL),
        Problem(SMALL.replace(spinner=2, finish="exact"), shared_ends=True),
        Problem(SMALL, target=6),
        Problem(preset("tiny")),
        Problem(SMALL, players=3),
        Problem(SMALL.replace(finish="exact"), target=4, players=2),
    ],
)
def test_it_finds_the_true_optimum_of_a_small_board(problem):
    means = (true_mean(problem, starts) for starts in valid_placements(problem))
    assert advance(problem, Run(1), 1_500).best_mean == pytest.approx(min(means, key=problem.cost))


@pytest.mark.parametrize("players", [1, 3])
def test_so_does_the_plain_sampler(players):
    problem = Problem(SMALL, players=players)
    shortest = min(true_mean(problem, starts) for starts in valid_placements(problem))
    assert advance(problem, Run(1, sampler="plain"), 2_000).best_mean == pytest.approx(shortest)


def test_the_tuned_search_builds_a_valid_board_that_plain_annealing_would_not_reach():
    found = find_board(COURSE, steps=3_500)
    problem = Problem(found.game)
    assert problem.lengths == Problem(COURSE).lengths
    assert problem.fault([jump.start for jump in problem.jumps]) == ""
    assert found.mean == chain(found.game).mean < 10.6


def test_it_makes_a_game_last_twenty_turns():
    assert find_board(COURSE, steps=500, target=20).mean == pytest.approx(20, abs=0.01)


def test_every_cooling_that_is_on_target_agrees():
    run = Run(1, best_mean=20.001, results=[20.001, 19.998, 20.003, 20.2])
    result = SearchResult(Problem(COURSE, target=20), [run])
    assert result.agreement == "3 of 4 independent coolings reached the target."


@seeded(50)
@given(games(), st.sampled_from([1, 2, 30]), st.booleans(), st.sampled_from([None, 4]))
@example(Game(Board({99: 0})), 1, False, None)
@example(Game(Board({9: 0, 2: 5}, size=10)), 2, True, None)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_small_game_is_searched_truly_or_refused_with_a_cause(game, players, shared, target):
    try:
        found = find_board(game, 10, shared_ends=shared, target=target, players=players)
    except GameError as refusal:
        if re.search("no jumps|fits nowhere|No valid placement", str(refusal)):
            return
        raise
    if found.found:
        placed = Problem(found.game, shared)
        assert (placed.own_fault, placed.lengths) == ("", found.problem.lengths)
        assert found.mean_rounds == race(found.game, players).mean_rounds < math.inf
        assert found.mean == pytest.approx(float(slow_mean(found.game)))
    else:
        assert not chain(found.problem.game_with(found.problem.first_placement)).ends


@pytest.mark.parametrize("players", [1, 20])
def test_it_finds_its_way_out_of_an_endless_game(players):
    endless = COURSE.replace(spinner="2d6", finish="exact")
    assert chain(endless).mean == math.inf
    assert find_board(endless, steps=600, players=players).mean_rounds < 20


def test_it_says_so_when_no_placement_can_be_finished():
    found = find_board(SMALL.replace(spinner="20,", finish="exact"), steps=100)
    assert (found.found, found.mean) == (False, math.inf)
    with pytest.raises(GameError, match="no placement on which the game is sure to end"):
        found.game  # noqa: B018


@pytest.mark.parametrize("sampler", ["plain", "tuned"])
def test_a_run_is_the_same_however_it_is_sliced_and_sent(sampler):
    problem, sliced = Problem(COURSE), Run(5, 1, sampler)
    for steps in (0, 1, 36, 100, 963):
        sent = json.dumps(vars(advance(problem, sliced, steps)), allow_nan=False)
        sliced = Run(**json.loads(sent))
    assert outcome(sliced) == outcome(advance(problem, Run(5, 1, sampler), 1_100))


def test_other_seeds_and_other_chains_go_their_own_ways():
    ends = [advance(Problem(COURSE), run, 50).starts for run in (Run(1), Run(2), Run(1, chain=1))]
    assert ends[0] != ends[1] != ends[2] != ends[0]


def test_a_score_that_is_too_good_to_be_true_is_never_reported(monkeypatch):
    honest = Scorer.means

    def lying(scorer, starts, ceilings):
        means = honest(scorer, starts, ceilings)
        means[starts[:, 0] % 7 == 0] = 4.2
        return means

    monkeypatch.setattr(Scorer, "means", lying)
    found = find_board(COURSE, steps=300)
    assert found.mean == chain(found.game).mean > 10


def test_a_long_run_takes_no_more_memory_than_a_short_one(monkeypatch):
    monkeypatch.setattr(runs, "MOST_ROWS", 8)
    monkeypatch.setattr(runs, "MOST_RESULTS", 2)
    run = advance(Problem(SMALL), Run(1), 1_000)
    assert (run.coolings, len(run.results)) == (8, 2)
    assert [point.steps for point in run.trace] == list(range(0, 1_001, 200))
