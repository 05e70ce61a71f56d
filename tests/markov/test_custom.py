import math
from fractions import Fraction
from itertools import count, product

import numpy as np
import pytest
from hypothesis import given

from ladders import (
    GameError,
    chain,
    custom_chain,
    distribution,
    exact_mean,
    race,
    shortest_game,
    simulate,
    spectrum,
    transition_matrix,
)
from support.games import CLASSIC, games, gauntlet, seeded

FACES = range(1, 7)


def rewritten(game):
    """A game of ours, as a reader would hand it over."""
    P, board = transition_matrix(game), game.board
    return custom_chain(board.start, lambda square: enumerate(P[square]), board.size.__eq__)


def cherries(held):
    outcomes = [held + 1, held + 2, held + 3, held + 4, held - 2, held - 2, 0]
    return [(max(each, 0), Fraction(1, 7)) for each in outcomes]


def test_a_chute_that_also_costs_a_turn_gives_the_reference_mean():
    def turn(state):
        square, resting = state
        if resting:
            return [((square, False), 1)]
        moves = [CLASSIC.move(square, spin) for spin in FACES]
        return [((move.end, move.end < (move.landing or 0)), 1 / 6) for move in moves]

    game = custom_chain((0, False), turn, lambda state: state[0] == 100)
    assert game.mean == pytest.approx(43.445463210, abs=1e-9)


def test_hi_ho_cherry_o_has_one_mean_by_every_route():
    game = custom_chain(0, cherries, lambda held: held >= 10)
    assert game.states[0] == 0
    assert sorted(game.states[-4:]) == [10, 11, 12, 13]
    assert game.mean == pytest.approx(15.801979, abs=1e-6)
    assert game.N[0].sum() == pytest.approx(game.mean)
    assert distribution(game).survival.sum() == pytest.approx(game.mean)
    assert spectrum(game).error() < 1e-9
    tally = simulate(game, 50_000)
    assert abs(tally.mean - game.mean) < 4 * tally.standard_error
    assert tally.shortest == shortest_game(game).turns == len(shortest_game(game).route) - 1 == 3


def test_two_players_who_bump_each_other_give_the_reference_answers():
    def turn(state):
        mover, other, seat = state
        for spin in FACES:
            end = CLASSIC.move(mover, spin).end
            yield (0 if end == other != mover else other, end, 1 - seat), 1 / 6

    game = custom_chain((0, 0, 0), turn, lambda state: state[1] == 100)
    assert 12_000 < len(game.states) < 14_000
    assert game.mean == pytest.approx(55.588859965, abs=1e-8)
    first_seat_won = [state[1:] == (100, 1) for state in game.states]
    assert game.after(1_000) @ first_seat_won == pytest.approx(0.505571689, abs=1e-9)


@seeded(60)
@given(games())
def test_any_game_rewritten_as_a_custom_chain_has_the_same_answers(game):
    ours, theirs = chain(game), rewritten(game)
    for answer in ("mean", "variance", "finish_probability", "mean_if_finished"):
        assert getattr(theirs, answer) == pytest.approx(getattr(ours, answer), rel=1e-9, abs=1e-9)
    assert sorted(theirs.traps) == list(ours.traps)
    assert theirs.turns_left == pytest.approx(ours.turns_left[list(theirs.states)])
    assert distribution(theirs).at(range(30))[0] == pytest.approx(
        distribution(game).at(range(30))[0]
    )
    assert race(theirs, 3).win_probability == pytest.approx(race(game, 3).win_probability)
    if ours.finish_probability:
        assert shortest_game(theirs).turns == shortest_game(game).turns


def test_a_nearly_endless_game_keeps_its_digits():
    game = gauntlet(16, size=96)
    assert rewritten(game).mean == pytest.approx((6**16 - 1) * 6 / 5, rel=1e-13)
    coin = custom_chain("on", lambda _: {"on": 1.0, "off": 1e-20}, "off".__eq__)
    assert coin.mean == pytest.approx(1e20, rel=1e-13)


def test_a_game_that_may_never_end_names_its_trap_and_simulates_the_rest():
    ways = {"start": [("home", 0.25), ("pit", 0.5), ("start", 0.25)], "pit": [("pit", 1)]}
    game = custom_chain("start", ways.get, "home".__eq__)
    assert (game.mean, game.traps) == (math.inf, ("pit",))
    assert "stuck in state 'pit'. The chance of finishing is 33.3%" in game.explanation
    assert simulate(game, 30_000).stuck == pytest.approx(20_000, abs=400)


def test_a_game_with_no_finish_never_ends():
    game = custom_chain(0, lambda n: [((n + 1) % 3, 1), ("never", 0)], lambda _: False)
    assert (game.states, game.finish_probability, shortest_game(game)) == ((0, 1, 2), 0, None)
    assert np.array_equal(game.after(4), [0, 1, 0])
    assert "never ends" in game.explanation


@pytest.mark.parametrize(
    ("start", "turn", "cause"),
    [
        (1, lambda n: [(2, 1.5), (0, -0.5)], "state 1, the chance of 0 is -0.5"),
        (1, lambda n: [(0, math.nan)], "state 1, the chance of 0 is nan"),
        (1, lambda n: [(0, 10**400)], "state 1, the chance of 0 is a number of"),
        (1, lambda n: [(0, "1")], "state 1, the chance of 0 is '1'"),
        (1, lambda n: [(n + 1, 1 if n < 3 else 0.9)], "state 3, the chances add up to 0.9,"),
        (1, lambda n: [], "state 1, the chances add up to 0,"),
        (1, lambda n: [2, 3], "state 1, a turn gave 2, where a pair"),
        (1, lambda n: None, "state 1, a turn gave None"),
        (1, lambda n: [([n], 1)], r"state \[1\], which is not hashable"),
        ([1], lambda n: [(0, 1)], r"state \[1\], which is not hashable"),
        (0, lambda n: [(1, 1)], "already finished in its first state, 0"),
        (1, lambda n: [(n + 1, 1)], "At state 100001 .* limit of 100,000 states"),
        (1, lambda n: [(n << 1_000, 1)], "At state a number of .* bits .* 100 MB"),
        (1, lambda n: ((k, 0.5**k) for k in count(1)), "State 1 has more than 1,000,000 outcomes"),
    ],
)
def test_rules_that_make_no_chain_are_refused_with_the_state_at_fault(start, turn, cause):
    with pytest.raises(GameError, match=cause):
        custom_chain(start, turn, lambda state: state == 0)


def test_six_dice_may_be_listed_roll_by_roll():
    def roll(_):
        return [(len(set(dice)) == 6, 1 / 6**6) for dice in product(FACES, repeat=6)]

    assert exact_mean(custom_chain(False, roll, bool)) == Fraction(6**6, 720)


@pytest.mark.parametrize(
    ("start", "turn", "cause"),
    [
        ((), lambda past: [((*past, 1), 1)], r"At state \(1, 1, .* 2 MB"),
        ((0, ()), lambda state: [((0, (*state[1], 1)), 1)], "2 MB"),
        (0, lambda _: (((0, "a" * n), 1e-9) for n in count()), "2 MB"),
        ((), lambda past: [((past, 1), 1)], "1,000 deep"),
    ],
)
def test_the_limit_on_memory_counts_all_that_a_state_holds(start, turn, cause, monkeypatch):
    monkeypatch.setattr("ladders.markov.custom.MAX_BYTES", 2_000_000)
    monkeypatch.setattr("ladders.markov.custom.MAX_STATES", 5_000)
    with pytest.raises(GameError, match=cause) as refusal:
        custom_chain(start, turn)
    assert len(refusal.traceback[-1].locals["self"].states) < 5_000, "It was stopped by their size."


def test_what_states_share_is_counted_once():
    shared = bytes(10_000_000)
    assert custom_chain((0, shared), lambda s: [((min(s[0] + 1, 50), shared), 1)]).mean == 50


def test_a_matrix_is_sent_to_matrix_chain():
    P = [[0.9, 0.1], [0.5, 0.5]]
    for arguments in [(P,), (0, P), (P, ["sun", "rain"]), (0, P.__getitem__)]:
        with pytest.raises(GameError, match="use matrix_chain"):
            custom_chain(*arguments)


@pytest.mark.parametrize(
    ("states", "cause"),
    [
        ([0, 1], "leads to the state 2, which is not in `states`"),
        ([1, 2], "The start is the state 0, which is not in"),
        ([0, 1, 2, 1], "1 is listed twice"),
        (3, "must be a list"),
    ],
)
def test_listed_states_must_be_those_of_the_chain(states, cause):
    with pytest.raises(GameError, match=cause):
        custom_chain(0, lambda n: [((n + 1) % 3, 1)], states=states)
