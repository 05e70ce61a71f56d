import json
import math
import pickle
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

import ladders
from ladders import GameError, custom_chain, matrix_chain

RUIN = [[1, 0, 0, 0], [0.4, 0, 0.6, 0], [0, 0.4, 0, 0.6], [0, 0, 0, 1]]
NEED_A_START = ("analyze", "distribution", "race", "shortest_game", "simulate", "spectrum")


@pytest.mark.parametrize(
    "P",
    [
        [[0.75, 0.25], [0.5, 0.5]],
        ((F(3, 4), F(1, 4)), (F(1, 2), 0.5)),
        [[Decimal("0.75"), Decimal("0.25")], np.array([0.5, 0.5])],
        np.array([[0.75, 0.25], [0.5, 0.5]], dtype=np.float32),
        np.array([[F(3, 4), F(1, 4)], [F(1, 2), F(1, 2)]]),
    ],
)
def test_lists_arrays_and_fractions_make_the_same_chain(P):
    made = matrix_chain(P, np.array(["a", "b"]))
    assert isinstance(made, ladders.Chain)
    assert str(made).startswith("      a     b\na  0.75  0.25\nb   0.5   0.5\nIrreducible")
    assert made.exact.stationary.tolist() == [F(2, 3), F(1, 3)]


def test_a_chain_keeps_no_tie_to_the_array_that_made_it():
    P = np.array(RUIN)
    ruin = matrix_chain(P, start=1)
    P[1] = 0.25
    assert ruin.exact.endings[3] == F(9, 19)


def test_a_chain_can_be_sent_to_another_process():
    for made in (matrix_chain(RUIN, start=1), custom_chain(1, lambda n: enumerate(RUIN[n]))):
        assert pickle.loads(pickle.dumps(made)).exact.mean == F(40, 19)


def test_rounding_is_forgiven_in_a_matrix_and_in_rules():
    P = [[0.8, 0.2, 1 - 0.8 - 0.2], [0.333333, 0.666666, 0], [0, 0, 1]]
    for made in (matrix_chain(P), custom_chain(0, lambda n: enumerate(P[n]), states=range(3))):
        assert made.classes[0] == ((0, 1), True, 1)
        assert made.P[1] == pytest.approx([1 / 3, 2 / 3, 0], abs=1e-15)


def test_a_fraction_too_fine_for_a_float_stays_exact():
    rare = F(1, 3**50)
    assert ladders.exact_mean(matrix_chain([[1 - rare, rare], [0, 1]])) == 3**50


def test_every_function_that_needs_no_board_takes_a_chain_whose_endings_come_first():
    ruin = matrix_chain(RUIN, ["broke", "=one", "two", (3,)], start="=one")
    tidy = custom_chain(1, lambda n: enumerate(RUIN[n]), lambda n: n in (0, 3))
    assert ladders.chain(ruin) is ruin
    assert ladders.exact_mean(ruin) == F(40, 19)
    assert ladders.transition_matrix(ruin).tolist() == RUIN
    assert ladders.shortest_game(ruin).route == ("=one", "broke")
    assert ladders.distribution_csv(ruin) == ladders.distribution_csv(tidy)
    assert ladders.race(ruin).win_probability == pytest.approx(ladders.race(tidy).win_probability)
    assert ladders.who_is_ahead(ruin)[1, 2] == pytest.approx(ladders.who_is_ahead(tidy)[0, 1])
    assert ladders.spectrum(ruin).error(first_turn=0) < 1e-12
    assert ladders.simulate(ruin, 1000).counts == ladders.simulate(tidy, 1000).counts
    report = ladders.analyze(ruin, players=2)
    assert "2.1053 turns" in str(report)
    assert json.loads(json.dumps(report.to_data()))["states"] == ["broke", "=one", "two", "(3,)"]
    assert '"\'=one"' in ladders.matrix_csv(ruin), "A name must not run as a formula."
    assert ladders.read_chain(ladders.matrix_csv(ruin)).chain.P.tolist() == RUIN


@pytest.mark.parametrize("name", ["sweep", "jump_worths", "new_jump_means", "board_json"])
def test_what_needs_a_board_says_so(name):
    with pytest.raises(GameError, match="needs a Game"):
        getattr(ladders, name)(matrix_chain(RUIN))


def test_a_chain_that_starts_in_an_ending_has_no_length_to_ask_about():
    ruin = matrix_chain(RUIN)
    assert (ruin.mean, ruin.variance, ladders.exact_mean(ruin)) == (0, 0, 0)
    assert ruin.endings == ruin.exact.endings == {0: 1, 3: 0}
    for name in NEED_A_START:
        with pytest.raises(GameError, match="already ended"):
            getattr(ladders, name)(ruin)


def test_a_chain_with_no_end_is_answered_in_words():
    flip = matrix_chain([[0, 1], [1, 0]])
    assert (flip.mean, flip.endings, ladders.exact_mean(flip)) == (math.inf, {}, None)
    for name in NEED_A_START:
        assert "stuck" not in str(getattr(ladders, name)(flip))
    assert "no finished state" in ladders.simulate(flip).stopped


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([[[0.9, 0.5], [0.1, 0.5]]], "The columns add up to 1"),
        ([[[1, 0], [0.5, 0.49999]], "ab"], "state 'b', the chances add up to 0.99999, not 1.$"),
        ([[[1, 0], [1.1, -0.1]]], "state 1, the chance of 1 is -0.1"),
        ([[[1, 0], [10**400, 0]]], "state 1, the chance of 0 is a number of 1,329 bits"),
        ([[[1, 0], [math.nan, 1]]], "state 1, the chance of 0 is nan"),
        ([[[1, 0], ["1/2", 0.5]]], "state 1, the chance of 0 is '1/2'"),
        ([[[1, 0], [1j, None]]], "state 1, the chance of 0 is 1j"),
        ([[[1, 0], [1]]], "row of state 1 must have 2 chances"),
        ([[0.5, 0.5]], "row of state 0 must have 2 chances"),
        ([np.ones((2, 3)) / 3], "must have 2 chances, one for each row, and it has 3"),
        ([[]], "list of rows"),
        ([{"a": {"a": 1}}], "list of rows"),
        ([[[1]] * 3_000], "at most 2,001 rows"),
        ([RUIN, "abc"], "4 rows, so it needs as many states"),
        ([RUIN, "abca"], "'a' is listed twice"),
        ([RUIN, [[0], [1], [2], [3]]], "hashable"),
        ([RUIN, None, np.full(4, 0.25)], "The start, .* is not one of"),
        ([RUIN, "abcd", "e"], "The start, 'e', is not one of"),
    ],
)
def test_a_matrix_that_is_no_chain_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(GameError, match=cause):
        matrix_chain(*arguments)


def test_fractions_that_would_take_too_long_are_refused(monkeypatch):
    monkeypatch.setattr("ladders.markov.solvers.exact.MAX_WORK", 1e6)
    P = np.random.default_rng(1).dirichlet(np.ones(30), 30)
    with pytest.raises(GameError, match="too long to find"):
        _ = matrix_chain(P).exact.stationary
    with pytest.raises(GameError, match="at most 401 states"):
        ladders.exact_mean(matrix_chain(np.eye(402)))
