import json
import math
import tracemalloc
from random import Random

import numpy as np
import pytest
from hypothesis import given
from scipy.stats import chisquare, ks_2samp

from ladders import Board, Game, GameError, chain, distribution, preset, simulate
from ladders.analysis.answers import play_on
from ladders.analysis.plain import play_one_game, spins
from ladders.markov import simulation
from ladders.markov.tally import Tally
from support.games import CLASSIC, games, gauntlet, seeded


def fit(tally, game):
    """The chi-squared test's p-value for a tally against a game's exact distribution."""
    pmf, _ = distribution(game).at(range(len(tally.counts)))
    common = pmf * tally.games > 20
    seen, expected = np.array(tally.counts)[common], pmf[common] * tally.games
    if tally.games - expected.sum() < 1e-6:
        return chisquare(seen, expected).pvalue if len(seen) > 1 else float(seen[0] == tally.games)
    rest = tally.games - seen.sum(), tally.games - expected.sum()
    return chisquare([*seen, rest[0]], [*expected, rest[1]]).pvalue


def test_a_million_games_fit_the_exact_distribution_and_no_other():
    tally = simulate(CLASSIC, 1_000_000)
    assert abs(tally.mean - chain(CLASSIC).mean) < 4 * tally.standard_error
    assert tally.variance == pytest.approx(chain(CLASSIC).variance, rel=0.015)
    assert tally.standard_error == pytest.approx(0.0252, abs=3e-4)
    assert fit(tally, CLASSIC) > 0.001
    assert fit(tally, CLASSIC.replace(board=CLASSIC.board.removing(47).adding(48, 26))) < 1e-6


@pytest.mark.parametrize("rules", [{}, {"again": True}, {"again": True, "third": "home"}])
@pytest.mark.parametrize("spinner", [100, "3d6", "4d20", "4d250"])
def test_spinners_with_many_outcomes_are_fair_too(spinner, rules):
    game = CLASSIC.replace(size=900, spinner=spinner, finish="overshoot", **rules)
    assert fit(simulate(game, 50_000), game) > 1e-4


def test_the_plain_loop_plays_the_same_game():
    game = CLASSIC.replace(again=True, finish="bounce")
    supply, counts = spins(game, Random(1)), simulate(game, 20_000).counts
    plain = [play_one_game(game, supply) for _ in range(2_000)]
    assert ks_2samp(plain, np.repeat(np.arange(len(counts)), counts)).pvalue > 0.001


def test_the_plain_loop_follows_scripted_spins():
    assert play_one_game(CLASSIC, iter([1, 6, 6, 1, 4, 3, 6])) == 7


def test_a_seed_replays_its_games_and_another_seed_does_not():
    first = simulate(CLASSIC, 1_000, seed=7)
    simulation._batch.cache_clear()
    assert simulate(CLASSIC, 1_000, seed=7) == first
    assert simulate(CLASSIC, 1_000, seed=8).counts != first.counts


@pytest.mark.parametrize(("game", "total"), [(CLASSIC, 70_000), (gauntlet(4), 1_100)])
def test_slices_and_trips_through_json_change_nothing(game, total):
    tally, slices = Tally(seed=3), 0
    for games_so_far in (1, 2, 101, total):
        simulation._batch.cache_clear()  # As when the worker restarts.
        while tally.games < games_so_far:
            tally = play_on(game, tally, games_so_far, seconds=0)
            tally, slices = Tally.from_data(json.loads(json.dumps(tally.to_data()))), slices + 1
    assert slices > 20
    assert tally == simulate(game, total, seed=3)


def test_ten_times_the_games_take_no_more_memory():
    def peak(games):
        simulation._batch.cache_clear()
        tracemalloc.start()
        simulate(CLASSIC, games)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    few = peak(200_000)
    assert peak(2_000_000) < 1.1 * few


def test_the_tally_of_long_games_stays_small():
    tally = simulate(gauntlet(5), 500)
    assert len(tally.counts) <= 2048 < tally.longest
    assert sum(tally.counts) == 500
    assert abs(tally.mean - chain(gauntlet(5)).mean) < 4 * tally.standard_error


def test_the_trace_holds_the_running_mean():
    trace = dict(simulate(CLASSIC, 1_000).trace)
    assert len(trace) < 60
    assert [trace[n] for n in (1, 10, 1_000)] == [simulate(CLASSIC, n).mean for n in (1, 10, 1_000)]


def test_stuck_players_are_counted_and_not_played_for_ever():
    tally = simulate(CLASSIC.replace(spinner="2d6"), 100_000)
    assert tally.finished / tally.games == pytest.approx(0.639067, abs=0.006)


@pytest.mark.parametrize(
    ("game", "words"), [(CLASSIC.replace(spinner=1), "never ends"), (gauntlet(12), "2,612,138,")]
)
def test_a_game_that_cannot_be_played_out_stops_and_says_so(game, words):
    tally = simulate(game)
    assert words in tally.stopped
    assert (tally.games, tally.mean) == (0, math.inf)


def test_a_rare_endless_detour_stops_the_simulation_and_keeps_the_games_before_it(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_STEPS", 200)
    tally = simulate(Game(Board(CLASSIC.board.jumps, start=2)), 100_000)
    assert 0 < tally.games == sum(tally.counts) < 100_000
    assert f"stopped at game {tally.games + 1:,}" in tally.stopped


@pytest.mark.parametrize("bad", [{"games": 0}, {"games": 10**10}, {"seed": -1}, {"seed": 0.5}])
def test_games_and_seed_are_checked(bad):
    with pytest.raises(GameError, match="whole number"):
        simulate(CLASSIC, **bad)


@seeded(150)
@given(games())
def test_the_simulation_of_any_game_fits_its_distribution(game):
    tally = simulate(game, 5_000)
    assert bool(tally.stopped) == (chain(game).finish_probability == 0)
    if tally.games and tally.bin_width == 1:
        assert fit(tally, game) > 1e-5


@pytest.mark.parametrize("spinner", range(1, 22))
def test_every_shape_of_table_plays_fairly(spinner):
    game = preset("empty").replace(spinner=spinner)
    tally = simulate(game, 20_000)
    assert abs(tally.mean - chain(game).mean) <= 4 * tally.standard_error + 1e-9
