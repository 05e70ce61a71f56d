"""A first course: the textbook's values, then random chains against a plain exact solve."""

import math
import pickle
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladders import GameError, chain, custom_chain, matrix_chain, preset, transition_matrix
from support.games import games, seeded

OZ = matrix_chain(np.array([[2, 1, 1], [2, 0, 2], [1, 1, 2]]) / 4, "RNS")


def test_the_land_of_oz():
    assert (16 * OZ.exact.power(2)).tolist() == [[7, 3, 6], [6, 4, 6], [6, 3, 7]]
    assert (75 * OZ.exact.Z).tolist() == [[86, 3, -14], [6, 63, 6], [-14, 3, 86]]
    assert (3 * OZ.exact.passage_times).tolist() == [[0, 12, 10], [8, 0, 8], [10, 12, 0]]
    assert OZ.eigenvalues == pytest.approx([1, 0.25, -0.25])
    assert OZ.exact.path_probability("RNS", start={"R": 0.2, "S": 0.8}) == F(1, 40)
    assert OZ.first_passage("N", start="N").chain.mean == pytest.approx(5), "It is the return."


@st.composite
def fractions(draw):
    n = draw(st.integers(1, 6))
    ways = np.zeros((n, n), dtype=int)
    for row in ways:
        np.add.at(row, draw(st.lists(st.integers(0, n - 1), min_size=1, max_size=4)), 1)
    ways += np.roll(np.eye(n, dtype=int), 1, axis=1) * draw(st.booleans())
    return np.array([[F(x, sum(row)) for x in row] for row in ways.tolist()])


def inverse(A):
    """Gauss and Jordan's."""
    rows = np.hstack([A, np.eye(len(A), dtype=int).astype(object)]) * F(1)
    for k in range(len(A)):
        pivot = k + next(i for i, x in enumerate(rows[k:, k]) if x)
        rows[[k, pivot]] = rows[[pivot, k]]
        rows[k] /= rows[k, k]
        for i in {*range(len(A))} - {k}:
            rows[i] -= rows[i, k] * rows[k]
    return rows[:, len(A) :]


def plain_hitting(P, target, avoided=()):
    """The chance of reaching the target, and the mean time to."""
    n, live = len(P), []
    for _ in range(n):
        live = [i for i in range(n) if i not in (target, *avoided) and P[i, [target, *live]].any()]
    N = inverse(np.eye(len(live), dtype=int) - P[np.ix_(live, live)])
    chances, times = np.zeros((2, n), dtype=object)
    chances[target], chances[live], times[live] = 1, N @ P[live, target], N.sum(axis=1)
    return chances, np.where(chances == 1, times, math.inf)


def same(ours, exact, plain):
    assert exact.tolist() == plain.tolist()
    assert all(isinstance(x, F) or x == math.inf for x in exact.flat)
    assert ours == pytest.approx(plain.astype(float), abs=1e-11)


@seeded(100)
@given(fractions())
def test_every_answer_is_that_of_a_plain_exact_solve(P):
    ours, n = matrix_chain(P, start=0), len(P)
    exact, one, start = ours.exact, np.eye(n, dtype=int), {0: F(1, 3)}
    start[n - 1] = start.get(n - 1, 0) + F(2, 3)
    where, cube = np.array([start.get(i, 0) for i in range(n)]), P @ P @ P
    same(ours.power(3), exact.power(3), cube)
    same(ours.after(3, start), exact.after(3, start), where @ cube)
    W = exact.limit
    assert W.astype(float) == pytest.approx(
        np.linalg.matrix_power((P.astype(float) + one) / 2, 2**16), abs=1e-9
    )
    same(ours.limit, W, P @ W)
    same(ours.Z, exact.Z, inverse(one - P + W))
    times = np.array([plain_hitting(P, j)[1] for j in range(n)]).T
    same(ours.passage_times, exact.passage_times, times)
    fates = {each.states: W[0, [*each.states]].sum() for each in ours.classes if each.closed}
    assert exact.class_probabilities == fates == pytest.approx(ours.class_probabilities)
    path = [0, n - 1, n // 2]
    chance = where[0] * P[0, -1] * P[-1, n // 2]
    assert exact.path_probability(path, start) == chance
    assert ours.path_probability(path, start) == pytest.approx(chance)
    taboo = P * (np.arange(n) < n - 1)
    first = [0, *(where @ np.linalg.matrix_power(taboo, k) @ P[:, -1] for k in range(5))]
    assert ours.first_passage(n - 1, start=start).at(range(6))[0] == pytest.approx(first)
    traces = [np.linalg.matrix_power(P, k).trace() for k in range(1, n + 1)]
    assert [(ours.eigenvalues**k).sum() for k in range(1, n + 1)] == pytest.approx(traces, abs=1e-9)
    assert (np.diff(abs(ours.eigenvalues)) < 1e-11).all()
    if [each.period for each in ours.classes if each.closed] == [1]:
        steps, power = 0, one
        while abs(power - W).sum(axis=1).max() > F(1, 2):
            steps, power = steps + 1, power @ P
        assert ours.mixing_time() == steps
    if all(each.closed for each in ours.classes):
        back, shares = pickle.loads(pickle.dumps(ours.reversed())), W.diagonal()
        same(back.P, back.exact.P, P.T * shares / shares[:, None])
    for ours.is_dense in (True, False):
        for avoided in [(), (1,)][: 1 + (n > 2)]:
            answers = (x.hitting_probabilities(n - 1, avoiding=avoided) for x in (ours, exact))
            same(*answers, plain_hitting(P, n - 1, avoided)[0])
        assert ours.class_probabilities == pytest.approx(fates)


@seeded(15)
@given(games())
def test_a_games_chain_answers_by_whole_turns(game):
    ours, goal = chain(game), game.board.size
    theirs = matrix_chain(transition_matrix(game), start=game.board.start)
    for ask in (
        lambda c: c.limit,
        lambda c: c.hitting_probabilities(goal - 1, avoiding=0),
        lambda c: [*c.class_probabilities.values()],
        lambda c: c.first_passage(goal - 1, goal).at(range(9))[0],
        lambda c: c.path_probability(ours.sample_path(6)),
    ):
        assert ask(ours) == pytest.approx(ask(theirs))
    assert ours.path_probability(ours.sample_path(6)) > 0


def test_passage_times_keep_their_digits_against_a_drift():
    queue = custom_chain(0, lambda n: [(min(n + 1, 40), 0.99), (max(n - 1, 0), 0.01)])
    assert queue.passage_times == pytest.approx(queue.exact.passage_times.astype(float), rel=1e-9)


def test_a_path_follows_the_matrix_and_its_seed():
    path = OZ.sample_path(60_000, seed=3, start="N")
    assert (len(path), path[0], path[:101]) == (60_001, "N", OZ.sample_path(100, 3, "N"))
    assert path[:101] != OZ.sample_path(100, 4, "N")
    assert [path.count(day) / 60_000 for day in "RNS"] == pytest.approx([0.4, 0.2, 0.4], abs=0.01)
    assert "NN" not in "".join(path)
    firsts = [OZ.sample_path(0, seed, {"N": 0.25, "S": 0.75})[0] for seed in range(400)]
    assert firsts.count("S") == pytest.approx(300, abs=30)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: OZ.after(1, "fog"), "'fog' is not one of"),
        (lambda: OZ.after(1, {"R": 0.5}), "add up to 0.5"),
        (lambda: OZ.after(1, {"R": 2, "S": -1}), "'S' is -1"),
        (lambda: OZ.power(-1), "whole number"),
        (lambda: OZ.exact.power(10**6), "exact fractions"),
        (lambda: OZ.hitting_probabilities("R", avoiding="R"), "both reached and avoided"),
        (lambda: OZ.first_passage(), "at least one"),
        (lambda: OZ.path_probability([]), "one state or more"),
        (lambda: OZ.mixing_time(0), "within"),
        (lambda: OZ.sample_path(10**9), "10,000,000"),
        (lambda: chain(preset()).reversed(), "transient"),
    ],
)
def test_a_question_with_no_answer_is_told_why(ask, cause):
    with pytest.raises(GameError, match=cause):
        ask()


@seeded(40)
@given(fractions())
def test_quantecon_agrees(P):
    theirs = pytest.importorskip("quantecon").MarkovChain(P.astype(float))
    ours = matrix_chain(P, start=0)
    for shares in theirs.stationary_distributions:
        assert ours.limit[shares.argmax()] == pytest.approx(shares)
    assert len(ours.class_probabilities) == theirs.num_recurrent_classes
