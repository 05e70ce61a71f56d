import json
import math
import pickle
import re
from decimal import Decimal
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from scipy import sparse

import ladders
from ladders import GameError, custom_chain, matrix_chain
from ladders.analysis.answers import play_on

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


def test_an_absorbing_first_state_is_the_start_only_if_it_is_named():
    unnamed, ruin = matrix_chain(RUIN), matrix_chain(RUIN, start=0)
    for name in ("mean", "variance", "endings", "visits", "class_probabilities"):
        with pytest.raises(GameError, match="with a start"):
            getattr(unnamed, name)
    for ask in (unnamed.after, unnamed.sample_path, unnamed.exact.after):
        with pytest.raises(GameError, match="with a start"):
            ask(3)
        assert len(ask(3, start=1)) == 4
    assert "Absorbing" in str(unnamed)
    assert unnamed.exact.turns_left[1] == F(40, 19)
    assert (ruin.mean, ruin.variance, ladders.exact_mean(ruin)) == (0, 0, 0)
    assert ruin.endings == ruin.exact.endings == {0: 1, 3: 0}
    for name, made in product(NEED_A_START, (unnamed, ruin)):
        with pytest.raises(GameError, match="already ended"):
            getattr(ladders, name)(made)


def test_a_chain_with_no_end_gives_its_long_run_or_says_what_to_ask():
    weather = matrix_chain([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"])
    assert (weather.mean, weather.endings, ladders.exact_mean(weather)) == (math.inf, {}, None)
    assert re.search(r"sun +83.3333%", str(ladders.analyze(weather)))
    assert ladders.analyze(weather).to_data()["long_run"] == pytest.approx([5 / 6, 1 / 6])
    for ask in (ladders.simulate, ladders.spectrum):
        with pytest.raises(GameError, match=r"no finished state.*sample_path.*eigenvalues"):
            ask(weather)
    for name, answers in product("QNB", (weather, weather.exact)):
        with pytest.raises(GameError, match=r"no transient state.* Z "):
            getattr(answers, name)


def test_a_tally_counts_its_endings_however_it_is_sliced():
    ruin = matrix_chain(RUIN, ["broke", 1, 2, "rich"], start=1)
    tally = ladders.simulate(ruin, 25_000)
    assert tally.endings == pytest.approx(
        {"broke": 25_000 * 10 / 19, "rich": 25_000 * 9 / 19}, 0.02
    )
    assert sum(tally.endings.values()) == 25_000
    assert play_on(ruin, ladders.simulate(ruin, 777), 25_000) == tally
    dice = ladders.simulate(ladders.preset().replace(spinner="2d6"), 1_000)
    assert dice.endings == {100: 1_000 - dice.stuck}


def test_a_sparse_matrix_is_the_same_chain_and_may_be_large():
    for kind in (sparse.csr_array, sparse.coo_matrix, sparse.lil_array):
        assert matrix_chain(kind(np.array(RUIN)), start=1).exact.endings[3] == F(9, 19)
    size = 5_000
    steps = sparse.diags_array([0.5, 0.5], offsets=[-1, 1], shape=(size, size)).tolil()
    steps[0, :2], steps[-1, -2:] = [1, 0], [0, 1]
    walk = matrix_chain(steps, start=1_000)
    assert walk.hitting_probabilities(size - 1) == pytest.approx(np.linspace(0, 1, size))
    assert walk.class_probabilities[0,] == pytest.approx(1 - 1_000 / (size - 1))
    assert walk.first_passage(1_003).pmf[3] == walk.path_probability(range(4, 8)) == 1 / 8
    assert set(np.diff(walk.sample_path(500))) == {-1, 1}


def test_a_full_matrix_of_the_largest_size_needs_no_sparse_solver():
    assert matrix_chain(np.full((2_001, 2_001), 1 / 2_001)).is_dense


def test_the_class_itself_sends_a_matrix_to_matrix_chain():
    with pytest.raises(GameError, match="matrix_chain"):
        ladders.Chain([[0.5, 0.5], [0, 1]], states="ab")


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
        ([sparse.csr_array([[1, 0], [1.1, -0.1]])], "state 1, the chance of 1 is -0.1"),
        ([sparse.csr_array([[1, 0], [0, 0]])], "state 1, the chances add up to 0"),
        ([sparse.csr_array([[1, 0]])], "as many columns"),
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
