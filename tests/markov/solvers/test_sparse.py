from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given

import ladders
from ladders import Board, Game, GameError, analyze, chain, distribution, race, simulate
from ladders.analysis.chain import GameChain
from ladders.markov.solvers import sparse
from ladders.markov.solvers.factors import Iteration
from support.games import games, gauntlet, seeded

LARGE = Game(Board({10 * n + 5: 10 * n + (42 if n % 2 else 1) for n in range(290)}, size=3_000))


@contextmanager
def sparse_chain(game, careful):
    """A small game's chain, solved as a large one's would be."""
    alone = GameChain(game)
    alone.solver = sparse.SparseSolver(alone.moves, alone.transient)
    with patch.object(sparse, "TRUSTED_STEPS", 0 if careful else sparse.TRUSTED_STEPS):
        yield alone


@pytest.mark.parametrize("careful", [False, True])
@seeded(50)
@given(games())
def test_sparse_and_dense_solvers_agree_on_any_game(careful, game):
    with sparse_chain(game, careful) as alone:
        for answer in ("finish_probability", "variance", "turns_left", "visits", "landings"):
            expected = getattr(chain(game), answer)
            assert getattr(alone, answer) == pytest.approx(expected, rel=1e-9, abs=1e-9)
        assert alone.after(5) == pytest.approx(chain(game).after(5))


def test_a_large_board_agrees_with_its_distribution_and_simulation():
    mean, lengths, tally = chain(LARGE).mean, distribution(LARGE), simulate(LARGE, 5_000)
    assert isinstance(chain(LARGE).solver, sparse.SparseSolver)
    assert lengths.survival.sum() == pytest.approx(mean, rel=1e-10)
    assert abs(tally.mean - mean) < 4 * tally.standard_error
    assert race(LARGE, 3).mean_rounds == pytest.approx((lengths.survival**3).sum())


@pytest.mark.parametrize("gates", [12, 100])
def test_a_very_long_game_on_a_large_board_keeps_its_digits(gates):
    game = gauntlet(gates, size=1_200)
    run_of_sixes = (6**gates - 1) * 6 / 5
    rest = chain(Game(Board(size=1_200 - 6 * gates))).mean
    assert chain(game).mean == pytest.approx(run_of_sixes + rest, rel=1e-12)
    assert race(game, 2).mean_rounds == pytest.approx(run_of_sixes / 2, rel=1e-6)


def test_a_mean_past_floating_point_is_refused_on_a_large_board_too():
    with pytest.raises(GameError, match="10¹⁵⁰ turns"):
        _ = chain(gauntlet(500, size=3_000)).mean


def test_a_distribution_that_is_cut_says_where_and_guesses_nothing(monkeypatch):
    monkeypatch.setattr("ladders.markov.stepping.SPARSE_WORK", 6 * 5_001 * 64)
    game = Game(Board(size=5_000))
    result = analyze(game, players=2)
    data = result.to_data()
    assert data["mean"] == pytest.approx(5_000 / 3.5 + 100 / 21)
    assert (data["cut"], data["tail"]) == (64, pytest.approx(1))
    assert data["shortest"] is data["mode"] is data["median"] is None
    assert data["players"]["mean_rounds"] is None
    assert result.shortest.turns == 834
    assert "cut after 64 turns" in data["notes"][0]
    with pytest.raises(GameError, match="cut after 64 turns"):
        race(game, 2)


@pytest.mark.parametrize(
    "name", ["spectrum", "sweep", "best_spinner", "jump_worths", "new_jump_means", "who_is_ahead"]
)
def test_what_needs_a_full_matrix_refuses_a_large_board_with_its_limit(name):
    with pytest.raises(GameError, match="at most 1,000 squares, and this one has 3,000"):
        getattr(ladders, name)(LARGE)


def test_other_limits_are_named_too():
    with pytest.raises(GameError, match="at most 400 squares"):
        ladders.exact_mean(LARGE)
    with pytest.raises(GameError, match="at most 5,000 squares"):
        ladders.transition_matrix(Game(Board(size=100_000)))
    with pytest.raises(GameError, match="limit is 12,000,000"):
        chain(Game(Board(size=1_000_000), spinner=100))
    with pytest.raises(GameError, match="fewer or shorter jumps"):
        chain(Game(Board(dict.fromkeys(np.arange(1, 2_000), 90_000), size=100_000)))


def cube(up=0.5):
    def flip(corner):
        for place in range(10):
            yield from [(corner | 1 << place, up / 10), (corner & ~(1 << place), (1 - up) / 10)]

    return ladders.custom_chain(0, flip, (2**10 - 1).__eq__)


def test_a_chain_whose_factors_would_not_fit_is_solved_by_iteration(monkeypatch):
    factorised = cube()
    expected = factorised.mean, factorised.variance, *factorised.visits
    monkeypatch.setattr("ladders.markov.solvers.factors.MAX_ENTRIES", 50_000)
    iterated = cube()
    assert (iterated.mean, iterated.variance, *iterated.visits) == pytest.approx(expected, rel=1e-9)
    assert [type(c.solver._factors) is Iteration for c in (factorised, iterated)] == [False, True]


def test_a_chain_too_slow_to_iterate_and_too_tangled_to_eliminate_is_refused(monkeypatch):
    monkeypatch.setattr(sparse, "MAX_CAREFUL_ENTRIES", 10_000)
    with pytest.raises(GameError, match="fair time and memory"):
        _ = cube(up=0.1).mean
