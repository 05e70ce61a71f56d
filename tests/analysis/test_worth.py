import math

import numpy as np
import pytest
from hypothesis import given

from ladders import GameError, Jump, chain, jump_worths, new_jump_means, preset
from ladders.analysis.chain import GameChain
from ladders.analysis.worth import chaining, drop_means, extreme_new_jump
from support.games import CLASSIC, games, gauntlet, seeded, with_jump


def fresh_mean(game, start, end):
    board = with_jump(game.board, start, end)
    return GameChain(game.replace(board=board)).mean if board else math.nan


def assert_every_price_is_that_of_a_fresh_solve(game, starts, ends):
    fresh = np.array([[fresh_mean(game, start, end) for end in ends] for start in starts])
    priced = new_jump_means(game)[np.ix_(starts, ends)]
    assert priced == pytest.approx(fresh, rel=1e-7, nan_ok=True)


def assert_every_worth_is_that_of_a_fresh_solve(game):
    for worth in jump_worths(game):
        without = GameChain(game.replace(board=game.board.removing(worth.jump.start)))
        assert worth.mean_without == pytest.approx(without.mean, rel=1e-7)
        assert not math.isnan(worth.effect)


def test_means_without_a_jump_match_the_reference_values():
    without = {worth.jump.start: worth.mean_without for worth in jump_worths(CLASSIC)}
    expected = {47: 36.823, 16: 38.034, 87: 31.941, 80: 58.991}
    assert {start: round(without[start], 3) for start in expected} == expected
    assert without[56] == pytest.approx(39.238719, abs=1e-6)


def test_one_real_chute_helps():
    helpful = [worth.jump for worth in jump_worths(CLASSIC) if worth.effect < 0]
    assert [jump for jump in helpful if jump.kind == "chute"] == [(56, 53)]


def test_from_29_the_best_fall_is_one_spinners_length_or_one_more():
    means = new_jump_means(CLASSIC)[29]
    assert means[[27, 26, 23]] == pytest.approx([38.045, 37.924, 37.182], abs=5e-4)
    assert means[22] == pytest.approx(means[23])
    assert means[:28].min() == pytest.approx(means[23])


def test_the_best_new_chute_and_the_worst_new_ladder():
    assert extreme_new_jump(CLASSIC, "chute") == ((81, 74), pytest.approx(35.542, abs=5e-4))
    worst = extreme_new_jump(CLASSIC, "ladder", best=False)
    assert worst == ((79, 81), pytest.approx(41.949, abs=5e-4))


def test_a_new_jump_helps_exactly_when_its_end_has_fewer_turns_left():
    means, alone = new_jump_means(CLASSIC), chain(CLASSIC)
    gain = alone.turns_left[:, None] - alone.turns_left
    clear = ~np.isnan(means) & ~chaining(CLASSIC) & (np.abs(gain) > 1e-6)
    assert np.array_equal((means < alone.mean)[clear], (gain > 0)[clear])


@pytest.mark.parametrize(
    ("held", "dropped"),
    [
        ("whole", lambda square: (square, square - 21)),
        ("start", lambda square: (square, 26)),
        ("end", lambda square: (47, square)),
    ],
)
def test_the_drop_preview_is_the_mean_of_the_board_that_a_drop_would_make(held, dropped):
    lifted = CLASSIC.replace(board=CLASSIC.board.removing(47))
    fresh = [fresh_mean(lifted, *dropped(square)) for square in range(101)]
    assert drop_means(CLASSIC, Jump(47, 26), held) == pytest.approx(fresh, rel=1e-12, nan_ok=True)


def test_a_held_ladder_cannot_slide_past_the_last_square():
    means = drop_means(preset("tiny"), Jump(2, 7))
    assert np.flatnonzero(~np.isnan(means)).tolist() == [2, 4]


def test_only_a_jump_from_99_rescues_two_dice():
    game = CLASSIC.replace(spinner="2d6")
    assert set(np.nonzero(np.isfinite(new_jump_means(game)))[0]) == {99}
    assert_every_price_is_that_of_a_fresh_solve(game, [97, 99], [0, 80, 97, 98, 100])


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("gates", [6, 12, 16])
def test_prices_hold_on_very_long_games(gates, again):
    game = gauntlet(gates).replace(again=again)
    assert_every_price_is_that_of_a_fresh_solve(game, [6, 30, 99], [0, 1, 12, 36, 98, 100])


@pytest.mark.parametrize("third", ["void", "undo", "home"])
def test_prices_hold_where_a_turn_has_a_third_spin(third):
    game = CLASSIC.replace(again=True, third=third, opening=6)
    assert_every_price_is_that_of_a_fresh_solve(game, [6, 12, 26, 88, 94], [0, 1, 47, 88, 94, 100])
    assert_every_worth_is_that_of_a_fresh_solve(game)


def test_too_many_fresh_solves_are_refused():
    with pytest.raises(GameError, match="too many to price"):
        new_jump_means(gauntlet(60, size=400))


def test_worths_hold_on_a_very_long_game():
    assert_every_worth_is_that_of_a_fresh_solve(gauntlet(12, size=75))


@seeded(80)
@given(games(largest=9))
def test_every_price_on_any_game_is_that_of_a_fresh_solve(game):
    squares = range(game.board.size + 1)
    assert_every_price_is_that_of_a_fresh_solve(game, squares, squares)


@seeded(150)
@given(games())
def test_every_worth_on_any_game_is_that_of_a_fresh_solve(game):
    assert_every_worth_is_that_of_a_fresh_solve(game)
