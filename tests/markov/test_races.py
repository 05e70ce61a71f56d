import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import solve_discrete_lyapunov

from ladders import Game, GameError, chain, distribution, race, who_is_ahead
from ladders.analysis.plain import seat_wins, survival_by_stepping
from ladders.analysis.tempting import tempting_total
from ladders.markov.races import _sum_over_rounds
from support.games import CLASSIC, games, gauntlet, seeded, two_beat_gauntlet, two_gauntlets


def rounds_left(game):
    """The mean rounds for two players, by their squares: X = 11ᵀ + Q X Qᵀ, a check on `race`."""
    alone = chain(game)
    live = (alone.can_finish & alone.transient).astype(float)
    stuck = (~alone.can_finish).astype(float)
    # Rounds in which both are stuck would never sum, so leave them out and mark them below.
    X = _sum_over_rounds(alone, live, live + stuck) + _sum_over_rounds(alone, stuck, live)
    X[np.ix_(~alone.must_finish, ~alone.must_finish)] = math.inf
    return X


@pytest.mark.parametrize(
    ("players", "rounds"),
    [(1, 39.225122), (2, 26.330957), (3, 21.728051), (4, 19.266975), (6, 16.585362)],
)
def test_mean_rounds_match_the_reference_values(players, rounds):
    assert race(CLASSIC, players).mean_rounds == pytest.approx(rounds, abs=1e-6)


def test_the_first_of_two_players_has_a_small_edge():
    assert race(CLASSIC, 2).win_probability == pytest.approx((0.50791, 0.49209), abs=5e-6)


def test_the_tempting_formula_does_not_sum_to_1():
    assert tempting_total(chain(CLASSIC), 2) == pytest.approx(0.679, abs=5e-4)


def test_scipy_finds_the_same_matrix_for_two_players():
    classic = chain(CLASSIC)
    block, ones = np.ix_(classic.squares, classic.squares), np.ones(81)
    rounds = solve_discrete_lyapunov(classic.Q, np.outer(ones, ones))
    wins = solve_discrete_lyapunov(classic.Q, np.outer(classic.P[classic.squares, 100], ones))
    assert rounds_left(CLASSIC)[block] == pytest.approx(rounds, rel=1e-11)
    assert who_is_ahead(CLASSIC)[block] == pytest.approx(wins, abs=1e-12)
    assert rounds_left(CLASSIC)[0, 0] == pytest.approx(26.330957, abs=1e-6)


def test_players_who_may_all_get_stuck_have_no_mean_but_still_have_chances():
    result = race(CLASSIC.replace(spinner="2d6"), 3)
    assert result.mean_rounds == result.mean_turns == math.inf
    assert result.finish_probability == pytest.approx(1 - (1 - 0.639067) ** 3, abs=1e-6)
    assert race(CLASSIC.replace(spinner=1), 2).win_probability == (0, 0)


@pytest.mark.parametrize("players", [2, 100])
@pytest.mark.parametrize("game", [gauntlet(12), gauntlet(16), two_beat_gauntlet(40)])
def test_a_long_wait_is_shared_evenly_among_the_players(game, players):
    result, mean = race(game, players), chain(game).mean
    assert result.mean_rounds == pytest.approx(mean / players, rel=1e-5)
    assert result.mean_turns == pytest.approx(mean, rel=1e-5)
    assert result.win_probability == pytest.approx([1 / players] * players, rel=1e-5)


@pytest.mark.parametrize(
    "game",
    [gauntlet(12), gauntlet(60, 400), two_gauntlets(8), two_gauntlets(20), two_beat_gauntlet(30)],
)
def test_the_sum_and_the_matrix_form_agree_on_very_long_games(game):
    assert race(game, 2).mean_rounds == pytest.approx(rounds_left(game)[0, 0], rel=1e-9)
    assert race(game, 2).win_probability[0] == pytest.approx(who_is_ahead(game)[0, 0], abs=1e-11)


@pytest.mark.parametrize("game", [gauntlet(4), two_gauntlets(4), two_beat_gauntlet(8)])
def test_the_strided_sum_is_the_full_sum(game):
    survival, result = survival_by_stepping(game, 25_000), race(game, 3)
    assert result.mean_rounds == pytest.approx((survival**3).sum(), rel=1e-10)
    wins = [seat_wins(survival, 3, seat) for seat in range(3)]
    assert result.win_probability == pytest.approx(wins, rel=1e-9)


@pytest.mark.parametrize("players", [0, 1001, 2.5, "many"])
def test_the_number_of_players_is_checked(players):
    with pytest.raises(GameError, match="number of players"):
        race(CLASSIC, players)


@seeded(100)
@given(games(), st.integers(1, 5))
def test_any_race_agrees_with_the_plain_sums(game, players):
    lengths, result = distribution(game), race(game, players)
    if lengths.is_listed:
        wins = [seat_wins(lengths.survival, players, seat) for seat in range(players)]
        assert result.win_probability == pytest.approx(wins, abs=1e-10)
    if lengths.is_listed and chain(game).ends:
        before, after = lengths.survival[:-1], lengths.survival[1:]
        turns = sum(after**seat * before ** (players - seat) for seat in range(players)).sum()
        assert result.mean_turns == pytest.approx(turns)


@seeded(100)
@given(games())
def test_the_matrix_form_of_any_game_agrees_with_the_race(game):
    start, result = game.board.start, race(game, 2)
    assert rounds_left(game)[start, start] == pytest.approx(result.mean_rounds)
    assert who_is_ahead(game)[start, start] == pytest.approx(result.win_probability[0])


def test_a_detour_too_rare_to_list_still_counts_if_it_is_long_enough():
    exits = dict.fromkeys(gauntlet(22, size=500).board.destinations, 500)
    detour = gauntlet(60, size=500, first=132).board
    game = Game(detour.with_jumps([*exits.items(), *detour.jumps]))
    both_take_it, length = 6.0**-44, 6**60 * 6 / 5
    assert race(game, 2).mean_rounds == pytest.approx(both_take_it * length / 2, rel=1e-9)
