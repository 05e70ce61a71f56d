import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladders import GameError, matrix_chain, metropolis_chain
from support.games import seeded


@pytest.mark.parametrize(
    ("weights", "times", "second"),
    [
        ([2, 8, 20, 8, 1, 1, 6, 14, 6, 2], [92, 43, 15, 8, 5, 4, 4, 5], 0.990377),
        ([2, 8, 20, 8, 0.1, 0.1, 6, 14, 6, 2], [819, 389, 22, 10, 6, 5, 4, 6], 0.998974),
        ([1, 4, 6, 2, 1, 3, 8, 3], [31, 13, 6, 4, 3, 4, 4, 5], 0.972100),
    ],
)
def test_two_hills_mix_as_the_reference_says(weights, times, second):
    assert [metropolis_chain(weights, r).mixing_time() for r in (1, 2, 3, 4, 5, 6, 7, 9)] == times
    assert metropolis_chain(weights).eigenvalues[1] == pytest.approx(second, abs=1e-6)


@seeded(60)
@given(st.data())
def test_any_proposal_is_corrected_as_hastings_says(data):
    n = data.draw(st.integers(1, 5))
    row = st.lists(st.integers(0, 3), min_size=n, max_size=n).filter(any)
    w, q = data.draw(row), [[F(x, sum(r)) for x in r] for r in (data.draw(row) for _ in range(n))]
    P = np.zeros((n, n), dtype=object)
    for i, j in np.argwhere(np.array(q) * (1 - np.eye(n, dtype=int))):
        P[i, j] = q[i][j] * (min(1, w[j] * q[j][i] / (w[i] * q[i][j])) if w[i] else 1)
    P += np.diag(1 - P.sum(axis=1))
    for proposal in (q, matrix_chain(q)):
        made = metropolis_chain(w, proposal)
        assert made.exact.P.tolist() == P.tolist()
        assert pytest.approx(P.astype(float)) == made.P
        assert made.classes == matrix_chain(P).classes
        assert (w @ made.exact.P).tolist() == w


def test_weights_are_matched_to_a_proposal_by_name():
    made = metropolis_chain({"b": 0.1, "a": 0.3}, matrix_chain([[0, 1], [1, 0]], "ab"))
    assert made.by_state(made.exact.stationary) == {"a": F(3, 4), "b": F(1, 4)}


def test_a_weight_of_0_cuts_the_line_unless_the_reach_spans_it():
    assert [len(metropolis_chain([1, 0, 2], r).stationary_distributions) for r in (1, 2)] == [2, 1]


def test_a_long_line_needs_no_matrix():
    weights = 2 + np.sin(np.arange(20_000))
    assert metropolis_chain(weights, 3).stationary == pytest.approx(weights / weights.sum())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([[0, 0]], "above 0"),
        *(([[1, bad]], "State 1 needs a weight") for bad in (-1, math.nan, math.inf, "2")),
        ([3], "list or a dict"),
        *(([[1, 2], reach], "The reach") for reach in (0, 1.5)),
        ([[1, 2], [[1]]], "as many states"),
        ([{"a": 1}, matrix_chain([[1]], "b")], "one weight for each"),
    ],
)
def test_bad_weights_and_proposals_are_refused(arguments, cause):
    with pytest.raises(GameError, match=cause):
        metropolis_chain(*arguments)
