"""Classes, stationary distributions and hitting times: textbook chains, then random ones."""

import math
import re
from fractions import Fraction as F

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ladders import GameError, chain, custom_chain, matrix_chain, preset, transition_matrix
from support.games import games, seeded

WEATHER = matrix_chain([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"])
EHRENFEST = custom_chain(0, lambda n: {n - 1: n / 4, n + 1: 1 - n / 4})


def test_the_nine_squares_played_for_ever_spend_their_time_as_one_game_does():
    P, kept = transition_matrix(preset("tiny")), [0, 1, 4, 5, 7, 9]
    P[9] = np.eye(10)[0]
    again = matrix_chain(P[np.ix_(kept, kept)], kept)
    assert again.exact.stationary.tolist() == [F(n, 24) for n in (3, 5, 3, 4, 6, 3)]
    assert again.stationary * 8 == pytest.approx([*chain(preset("tiny")).N[0], 1])
    assert again.exact.return_times[0] == 8
    assert not again.reversible


def test_a_ring_of_six_with_odd_spins_never_settles():
    ring = custom_chain(0, lambda n: [((n + 1) % 6, 0.5), ((n + 3) % 6, 0.5)], states=range(6))
    assert ring.classes == ((tuple(range(6)), True, 2),)
    assert ring.stationary == pytest.approx([1 / 6] * 6)
    assert ring.after(1000) == pytest.approx([1 / 3, 0] * 3)
    assert ring.summary == "Irreducible, with period 2, so it never settles."


def test_the_weather_and_the_land_of_oz():
    assert WEATHER.by_state(WEATHER.exact.stationary) == {"sun": F(5, 6), "rain": F(1, 6)}
    assert WEATHER.by_state(WEATHER.hitting_times("rain")) == pytest.approx({"sun": 10, "rain": 0})
    oz = matrix_chain(np.array([[2, 1, 1], [2, 0, 2], [1, 1, 2]]) / 4, ["rain", "nice", "snow"])
    assert oz.exact.stationary.tolist() == [F(2, 5), F(1, 5), F(2, 5)]
    assert [oz.exact.hitting_times(day)[0] for day in ("nice", "snow")] == [4, F(10, 3)]


def test_ehrenfests_urn_is_periodic_and_reversible():
    assert (EHRENFEST.classes[0].period, EHRENFEST.reversible) == (2, True)
    assert EHRENFEST.stationary * 16 == pytest.approx([1, 4, 6, 4, 1])


def test_tennis_from_deuce():
    def point(lead):
        return [(lead + 1, 0.6), (lead - 1, 0.4)]

    tennis = custom_chain(0, point, lambda lead: abs(lead) == 2)
    assert (tennis.exact.endings, tennis.exact.mean) == ({2: F(9, 13), -2: F(4, 13)}, F(50, 13))


def test_gamblers_ruin_is_asked_by_state_or_in_the_order_given():
    rules = lambda n: [(n - 1, 0.5), (n + 1, 0.5)], lambda n: n in (0, 10)
    found, ordered = custom_chain(3, *rules), custom_chain(3, *rules, states=range(11))
    assert found.turns_left[5] == pytest.approx(24), "The order of discovery is a promise."
    assert found.by_state(found.turns_left)[5] == pytest.approx(25) == ordered.turns_left[5]
    for ruin in (found, ordered):
        assert (ruin.mean, ruin.endings) == (pytest.approx(21), pytest.approx({0: 0.7, 10: 0.3}))
        assert ruin.by_state(ruin.exact.B)[8] == {0: F(1, 5), 10: F(4, 5)}
        with pytest.raises(GameError, match=r"2 closed classes, \{0\} and \{10\}"):
            _ = ruin.stationary


@st.composite
def matrices(draw):
    """With so few arrows that most have several classes, and many a period. Some are reversible."""
    n = draw(st.integers(1, 7))
    weights = np.zeros((n, n), dtype=int)
    for row in weights:
        np.add.at(row, draw(st.lists(st.integers(0, n - 1), min_size=1, max_size=3)), 1)
    weights = weights + weights.T * (draw(st.integers(0, 3)) == 3)
    return weights / weights.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("is_dense", [True, False])
@seeded(100)
@given(matrices())
def test_random_chains_agree_with_networkx_and_with_powers_of_the_matrix(is_dense, P):
    ours, graph, n = matrix_chain(P, start=0), nx.DiGraph(P), len(P)
    ours.is_dense = is_dense
    groups = sorted(map(sorted, nx.strongly_connected_components(graph)))
    closed = list(nx.attracting_components(graph))
    periods = [math.gcd(*map(len, nx.simple_cycles(graph.subgraph(g)))) or None for g in groups]
    assert ours.classes == tuple(
        (tuple(g), set(g) in closed, period) for g, period in zip(groups, periods, strict=True)
    )
    limit = np.linalg.matrix_power((P + np.eye(n)) / 2, 2**14)  # A lazy walker settles.
    rows = limit[sorted(map(min, closed))]
    flows = rows.sum(axis=0)[:, None] * P
    assert ours.reversible == (len(closed) == len(groups) and np.allclose(flows, flows.T))
    stopped = np.vstack([P[:-1], np.zeros(n)])
    stopped[-1, -1], far = 1, np.zeros(n)
    sure = np.linalg.matrix_power(stopped, 2**14)[:, -1] > 1 - 1e-9
    left = np.flatnonzero(sure[:-1])
    far[left] = np.linalg.solve(np.eye(len(left)) - P[np.ix_(left, left)], np.ones(len(left)))
    for answers in (ours, ours.exact):
        assert answers.stationary_distributions.astype(float) == pytest.approx(rows, abs=1e-9)
        assert 1 / answers.return_times.astype(float) == pytest.approx(rows.sum(axis=0), abs=1e-9)
        assert answers.hitting_times(n - 1).astype(float) == pytest.approx(
            np.where(sure, far, math.inf)
        )
        ends = {end: limit[0, end] for end in range(n) if P[end, end] == 1}
        assert answers.endings == pytest.approx(ends, abs=1e-9)
    if is_dense and ours.transient.any() and ours.finished.any():
        for B in (ours.B, ours.exact.B.astype(float)):
            assert pytest.approx(limit[np.ix_(ours.transient, ours.finished)], abs=1e-9) == B


@seeded(25)
@given(games())
def test_a_games_chain_counts_whole_turns_as_its_matrix_does(game):
    ours, theirs = chain(game), matrix_chain(transition_matrix(game))
    assert ours.classes == theirs.classes
    assert ours.stationary_distributions == pytest.approx(theirs.stationary_distributions)
    assert ours.hitting_times(game.board.size) == pytest.approx(ours.turns_left)
    for name in ("P", "N", "B", "turns_left", "return_times"):
        assert getattr(ours.exact, name).astype(float) == pytest.approx(getattr(ours, name)), name


@pytest.mark.parametrize("last", [200, 1_500])
@pytest.mark.parametrize("down", [1, 2])
def test_shares_keep_their_digits_against_a_drift(last, down):
    """Falling by two is not reversible, so it takes a solve."""
    queue = custom_chain(0, lambda n: [(min(n + 1, last), 0.99), (max(n - down, 0), 0.01)])
    shares = queue.stationary
    assert queue.reversible == (down == 1)
    assert shares.sum() == pytest.approx(1)
    assert 0 < shares[-100] < 1e-90
    assert queue.solver.step(shares)[-100:] == pytest.approx(shares[-100:], rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("P", "sentence"),
    [
        (WEATHER.P, "Irreducible and aperiodic, so it settles"),
        ([[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]], "Absorbing: .* in 0 or 2"),
        ([[0, 1, 0], [0, 0, 1], [0, 1, 0]], r"closed class \{1, 2\}, which has period 2"),
        ([[1, 0, 0], [0, 0, 1], [0, 1, 0]], r"2 closed .* \{0\} and \{1, 2\} \(period 2\)"),
    ],
)
def test_a_chain_says_what_kind_it_is_and_is_not_called_stuck(P, sentence):
    said = matrix_chain(P, start=1)
    assert re.search(sentence, said.summary)
    assert said.summary in str(said)
    assert "stuck" not in str(said) + said.explanation


def test_two_traps_are_not_one_loop():
    ways = {"start": {"home": 0.5, "pit": 0.25, "bog": 0.25}, "pit": {"pit": 1}, "bog": {"bog": 1}}
    pits = custom_chain("start", ways.get, "home".__eq__)
    assert "2 separate traps (state 'pit'; state 'bog')" in pits.explanation
    three_dice = chain(preset("empty").replace(spinner="3d6"))
    assert "2 separate traps (square 98; square 99)" in three_dice.explanation


def both_ways(P):
    return matrix_chain(P), custom_chain(0, lambda n: enumerate(P[n]), states=range(len(P)))


def test_rounding_dust_is_0_whichever_side_of_it_it_falls():
    for a, b in [(n / 1000, (1000 - n) / 1000) for n in range(1, 1000, 3)]:
        for made in both_ways([[a, b, 1 - a - b], [0, 1, 0], [0, 0, 1]]):
            assert made.hitting_times(1)[0] == pytest.approx(1 / b)
            assert made.exact.P[0, 2] == 0
    dusty = [[0.7, 0.3, 1 - 0.7 - 0.3], [0, 1, 0], [0, 0, 1]]
    single = np.float32([[0.9, 0.1, 1 - np.float32(0.9) - np.float32(0.1)], *dusty[1:]])
    for P in (csr_array(dusty), single, [[F(7, 10), *dusty[0][1:]], *dusty[1:]]):
        assert matrix_chain(P).hitting_times(1)[0] < 11


@pytest.mark.parametrize("tiny", [1e-37, 1e-16, 5.551115e-17, 0.5**60, F(1, 2**54)])
def test_a_tiny_chance_that_was_stated_is_believed_and_named(tiny):
    for made in both_ways([[0.7, 0.3, tiny], [0.5, 0.5, 0], [0, 0, 1]]):
        assert made.mean == pytest.approx(1.6 / tiny)
        assert "tiny chance" in str(made)


def test_the_tail_of_a_binomial_is_no_dust():
    row = [math.comb(60, k) / 2**60 for k in range(61)]
    assert all(made.P.all() for made in both_ways([row] * 61))


@pytest.mark.parametrize(
    "coarse", [lambda P: P.round(7), lambda P: P.astype(np.float32), lambda P: P.round(9).tolist()]
)
def test_balance_is_judged_to_the_digits_that_were_given(coarse):
    for seed in range(20):
        weights = np.random.default_rng(seed).random((6, 6))
        weights += weights.T
        assert matrix_chain(coarse(weights / weights.sum(axis=1, keepdims=True))).reversible
        weights[0, 1] *= 1.0001
        assert not matrix_chain(coarse(weights / weights.sum(axis=1, keepdims=True))).reversible
    assert not matrix_chain([[0.4, 0.3, 0.3], [0.3, 0.4, 0.3], [0.3, 0.31, 0.39]]).reversible
