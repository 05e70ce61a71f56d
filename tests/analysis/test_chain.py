import math

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from scipy.sparse.csgraph import connected_components

from ladders import Board, Game, GameError, chain, exact_mean, preset
from ladders.analysis.plain import mean_by_solve
from ladders.words import name_squares
from support.games import CLASSIC, games, gauntlet, reachable, seeded, slow_mean

COURSE = preset("course")


@pytest.mark.parametrize(
    ("game", "mean", "decimals"),
    [
        (CLASSIC, 39.225122308235, 12),
        (COURSE, 36.193070218975, 12),
        (preset("modern"), 39.859260, 6),
        (preset("empty"), 33.333333, 6),
        (preset("tiny"), 7, 12),
        (CLASSIC.replace(finish="overshoot"), 35.834938, 6),
        (CLASSIC.replace(finish="bounce"), 43.324597, 6),
        (CLASSIC.replace(again=True), 32.799362, 6),
        (CLASSIC.replace(opening=6), 45.087287005, 9),
        (CLASSIC.replace(opening=1), 40.940302962, 9),
        (CLASSIC.replace(opening=6, again=True), 37.684405307, 9),
        (CLASSIC.replace(again=True, third="void"), 33.104045889, 9),
        (CLASSIC.replace(again=True, third="undo"), 33.443997478, 9),
        (CLASSIC.replace(again=True, third="home"), 34.775705622, 9),
        (CLASSIC.replace(opening=6, again=True, third="undo"), 38.563181754, 9),
        (COURSE.replace(finish="exact"), 39.598366, 6),
        (COURSE.replace(finish="bounce"), 43.739643, 6),
        (COURSE.replace(spinner="2d6"), 16.920746, 6),
    ],
)
def test_means_match_the_reference_values(game, mean, decimals):
    assert chain(game).mean == pytest.approx(mean, abs=10**-decimals)
    assert float(exact_mean(game)) == pytest.approx(mean, abs=10**-decimals)
    assert mean_by_solve(game) == pytest.approx(chain(game).mean, rel=1e-13)


def test_standard_deviations_match_the_reference_values():
    assert chain(CLASSIC).standard_deviation == pytest.approx(25.224957, abs=1e-6)
    assert chain(COURSE).standard_deviation == pytest.approx(23.732953, abs=1e-6)


def test_classic_has_81_transient_squares_and_scipy_finds_the_same_fundamental_matrix():
    classic = chain(CLASSIC)
    assert classic.Q.shape == (81, 81)
    assert pytest.approx(scipy.linalg.inv(np.eye(81) - classic.Q), abs=1e-12) == classic.N
    assert classic.turns_left[classic.squares] == pytest.approx(classic.N.sum(axis=1))


@pytest.mark.parametrize("turns", [0, 1, 7, 300, 20_000])
def test_where_everyone_is_after_n_turns_is_a_row_of_the_nth_power(turns):
    slow = chain(gauntlet(5))
    assert slow.after(turns) == pytest.approx(np.linalg.matrix_power(slow.P, turns)[0], abs=1e-11)


def test_classic_with_spinner_1_loops_for_ever():
    endless = chain(CLASSIC.replace(spinner=1))
    assert (endless.ends, endless.finish_probability) == (False, 0)
    assert endless.mean == endless.variance == math.inf
    assert endless.traps == (24, 25, 26, 27, 84, 85, 86)
    assert endless.explanation == (
        "This game never ends: every player gets stuck going round squares 24–27 and 84–86, "
        "with no way on to 100."
    )


def test_two_dice_can_strand_a_player_on_99():
    stranded = chain(CLASSIC.replace(spinner="2d6"))
    assert stranded.finish_probability == pytest.approx(0.639067, abs=1e-6)
    assert stranded.traps == (99,)
    assert stranded.visits[99] == stranded.turns_left[0] == math.inf
    assert "stuck on square 99" in stranded.explanation
    assert "63.9%" in stranded.explanation


def test_a_trap_that_nobody_reaches_leaves_the_mean_finite():
    game = Game(Board({1: 8, 2: 8, 5: 4, 6: 4}, size=10), spinner=2)
    with pytest.raises(np.linalg.LinAlgError):
        mean_by_solve(game)
    assert (chain(game).ends, chain(game).traps, chain(game).explanation) == (True, (), "")
    assert chain(game).mean == pytest.approx(3)
    assert chain(game).turns_left[4] == math.inf


def test_a_trap_too_rare_for_floating_point_still_makes_the_game_endless():
    escapes = dict.fromkeys(gauntlet(25, size=200).board.destinations, 200)
    game = Game(Board(escapes | dict.fromkeys(range(151, 157), 150), size=200))
    assert (chain(game).ends, chain(game).mean) == (False, math.inf)
    assert ">99.9%" in chain(game).explanation


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("gates", [4, 6, 12, 16, 60])
def test_very_long_games_keep_their_digits(gates, again):
    game = gauntlet(gates, size=6 * gates + 10).replace(again=again)
    assert chain(game).mean == pytest.approx(float(exact_mean(game)), rel=1e-11)
    assert chain(game).N.min() >= 0


def test_the_variance_of_a_very_long_game_is_that_of_waiting_for_a_run_of_sixes():
    p, q, run = 1 / 6, 5 / 6, 15
    variance = (1 - (2 * run + 1) * q * p**run - p ** (2 * run + 1)) / (q * p**run) ** 2
    assert chain(gauntlet(run, size=6 * run)).variance == pytest.approx(variance, rel=1e-12)


def test_a_mean_past_floating_point_is_refused():
    game = Game(Board(dict.fromkeys(range(1, 300, 2), 0), 300), spinner=[1] * 999 + [2])
    with pytest.raises(GameError, match="10¹⁵⁰ turns"):
        _ = chain(game).mean


def test_a_game_without_chance_has_no_variance():
    assert chain(preset("empty").replace(spinner=1)).variance == 0


def test_cached_answers_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        chain(CLASSIC).turns_left[0] = 0


def test_long_lists_of_squares_are_named_briefly():
    assert name_squares([3, 7, 8, 9, 12]) == "3, 7–9 and 12"
    assert name_squares(range(0, 40, 2)) == "0, 2, 4, 6, 8 and 15 more"


@seeded(200)
@given(games())
def test_the_mean_of_any_game_is_the_one_found_in_fractions(game):
    mean = slow_mean(game)
    assert chain(game).mean == pytest.approx(float(mean), rel=1e-11)
    assert exact_mean(game) == (mean if chain(game).ends else None)
    assert bool(chain(game).explanation) == (mean == math.inf)


@seeded(100)
@given(games())
def test_visits_and_landings_of_any_game_add_up(game):
    alone = chain(game)
    assert set(np.flatnonzero(alone.reachable)) == set(reachable(game, game.board.start))
    assert alone.visits.sum() == pytest.approx(alone.mean)
    finishing = [jump for jump, end in game.board.destinations.items() if end == alone.goal]
    assert alone.landings[[*finishing, alone.goal]].sum() == pytest.approx(alone.finish_probability)


@seeded(100)
@given(games())
def test_scipy_finds_the_same_components(game):
    graph, size = chain(game).graph, game.board.size + 1
    arrows = np.zeros((size, size))
    arrows[np.arange(size)[:, None], graph.next_state] = 1
    count, labels = connected_components(arrows, connection="strong")
    expected = {frozenset(np.flatnonzero(labels == label)) for label in range(count)}
    assert set(map(frozenset, graph.components(np.ones(size, dtype=bool)))) == expected
