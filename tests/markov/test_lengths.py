import math

import numpy as np
import pytest
from hypothesis import given
from scipy.stats import nbinom

from ladders import Board, Game, GameError, chain, distribution, preset, shortest_game
from ladders.analysis.plain import survival_by_stepping
from support.games import CLASSIC, games, gauntlet, seeded, two_beat_gauntlet, two_gauntlets

LONG_GAMES = {
    "geometric, 10³": gauntlet(4),
    "geometric, 10⁹": gauntlet(12),
    "geometric, 10⁴⁶": gauntlet(60, size=400),
    "twin loops, 10³": two_gauntlets(4),
    "twin loops, 10⁶": two_gauntlets(8),
    "two beats, 10³": two_beat_gauntlet(8),
    "two beats, 10¹²": two_beat_gauntlet(40),
}


@pytest.mark.parametrize(("name", "mode", "median"), [("classic", 22, 32), ("course", 20, 30)])
def test_landmarks_match_the_reference_values(name, mode, median):
    lengths = distribution(preset(name))
    assert (shortest_game(preset(name)).turns, lengths.mode, lengths.median) == (7, mode, median)


def test_the_sum_cut_at_300_turns_falls_short():
    pmf = distribution(CLASSIC).pmf
    assert pmf[22] == pytest.approx(0.024972, abs=1e-6)
    assert np.arange(301) @ pmf[:301] == pytest.approx(39.222407, abs=1e-6)
    assert np.arange(len(pmf)) @ pmf == pytest.approx(chain(CLASSIC).mean, rel=1e-13)


@pytest.mark.parametrize("size", [100, 300])
def test_a_coin_that_moves_one_square_or_none_gives_the_negative_binomial(size):
    lengths = distribution(Game(Board(size=size), spinner="0,1"))
    expected = nbinom(size, 0.5, loc=size)
    assert lengths.pmf == pytest.approx(expected.pmf(np.arange(lengths.cut + 1)), rel=1e-10)
    assert lengths.quantile(1e-20) == expected.ppf(1e-20)
    assert lengths.median == 2 * size - 1  # Where the chance is exactly one half.


def test_a_game_that_never_ends_has_no_landmarks():
    game = CLASSIC.replace(spinner=1)
    lengths = distribution(game)
    assert (shortest_game(game), lengths.mode, lengths.median, lengths.tail) == (None,) * 3 + (1,)


def test_a_quantile_beyond_the_chance_of_finishing_does_not_exist():
    lengths = distribution(CLASSIC.replace(spinner="2d6"))
    assert lengths.tail == pytest.approx(1 - 0.639067, abs=1e-6)
    assert lengths.quantile(0.63) is not None
    assert lengths.quantile(0.64) is None


@pytest.mark.parametrize("p", [0, 1, -0.5, math.nan])
def test_a_quantile_needs_a_probability(p):
    with pytest.raises(GameError, match="between 0 and 1"):
        distribution(CLASSIC).quantile(p)


@pytest.mark.parametrize("turns", [[-1, 5], [9, 5]])
def test_the_curve_is_read_at_rising_turns(turns):
    with pytest.raises(GameError, match="rising order"):
        distribution(CLASSIC).at(turns)


@pytest.mark.parametrize("game", LONG_GAMES.values(), ids=LONG_GAMES)
def test_the_tail_of_a_long_game_sums_to_the_solved_mean(game):
    lengths = distribution(game)
    weights, pmf, survival = lengths.terms
    assert lengths.cut <= 10_000
    assert lengths.tail > 0.001
    assert weights @ pmf == pytest.approx(1, rel=1e-9)
    assert 1 + weights @ survival == pytest.approx(chain(game).mean, rel=1e-9)


@pytest.mark.parametrize("game", [gauntlet(4), two_gauntlets(4), two_beat_gauntlet(8)])
def test_the_tail_of_a_long_game_is_what_stepping_on_would_find(game):
    survival, lengths = survival_by_stepping(game, 20_000), distribution(game)
    turns = [5, 4_999, 12_000, 12_001, 20_000]
    pmf, found = lengths.at(turns)
    assert found == pytest.approx(survival[turns], rel=1e-9)
    assert pmf == pytest.approx(-np.diff(survival, prepend=1)[turns], rel=1e-6, abs=1e-15)
    assert lengths.quantile(0.9999) == np.argmax(survival <= 0.0001)


@pytest.mark.parametrize("game", [gauntlet(12), two_beat_gauntlet(40)])
def test_the_median_of_a_long_wait_is_its_half_life(game):
    assert distribution(game).median == pytest.approx(math.log(2) * chain(game).mean, rel=1e-7)


def test_a_mode_past_the_cut_is_not_guessed():
    assert distribution(two_gauntlets(8)).mode is None


@seeded(200)
@given(games())
def test_the_distribution_of_any_game_agrees_with_the_solve_and_with_plain_stepping(game):
    alone, lengths = chain(game), distribution(game)
    assert lengths.pmf.min() >= 0
    assert lengths.pmf.sum() + lengths.tail == pytest.approx(1, abs=1e-12)
    assert lengths.at(range(81))[1] == pytest.approx(survival_by_stepping(game, 80), abs=1e-13)
    assert lengths.terms.weights @ lengths.terms.pmf == pytest.approx(alone.finish_probability)
    if alone.ends and lengths.is_listed:
        turns = np.arange(lengths.cut + 1)
        assert turns @ lengths.pmf == pytest.approx(alone.mean)
        assert (turns - alone.mean) ** 2 @ lengths.pmf == pytest.approx(alone.variance, abs=1e-6)


@seeded(150)
@given(games())
def test_the_shortest_route_of_any_game_can_be_played_and_none_is_shorter(game):
    shortest, pmf = shortest_game(game), distribution(game).pmf
    if shortest is None:
        assert not pmf.any()
        return
    assert shortest.turns == np.flatnonzero(pmf)[0]
    assert shortest.probability == pmf[shortest.turns]
    square, spins = game.board.start, iter(move.spin for move in shortest.route)
    for _ in range(shortest.turns):
        square = game.turn(square, spins)[-1].end
    assert square == game.board.size


@pytest.mark.parametrize("spinner", range(2, 12))
@pytest.mark.parametrize("board", ["classic", "empty"])
def test_before_the_shortest_game_everyone_is_still_playing_to_the_last_digit(board, spinner):
    game = preset(board).replace(spinner=spinner)
    assert set(distribution(game).survival[: shortest_game(game).turns]) == {1}
