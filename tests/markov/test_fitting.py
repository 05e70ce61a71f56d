import math
from fractions import Fraction as F

import numpy as np
import pytest

from ladders import GameError, fit_chain, matrix_chain


def test_a_string_is_a_path_and_no_step_joins_two_paths():
    fit = fit_chain("baab", iter("ba"))
    assert (fit.chain.states, fit.counts.tolist()) == (("a", "b"), [[1, 1], [2, 0]])
    assert (fit.chain.exact.P[0, 0], fit.chain.sample_path(0), fit.warnings) == (F(1, 2), ["b"], [])
    assert fit.chain.by_state(fit.standard_errors)["a"]["b"] == pytest.approx(math.sqrt(1 / 8))


def test_a_state_that_is_never_left_absorbs_with_a_warning():
    fit = fit_chain([1, 1, "end"], states=["unseen", 1, "end"])
    assert fit.chain.P.tolist() == [[1, 0, 0], [0, 0.5, 0.5], [0, 0, 1]]
    assert "'unseen', 'end'" in fit.warnings[0]
    assert fit.counts.sum() == 2
    assert np.isnan(fit.standard_errors[2]).all()


def test_a_long_path_gives_its_matrix_back_within_its_errors():
    truth = matrix_chain(np.random.default_rng(1).dirichlet(np.ones(6) * 3, 6))
    fit = fit_chain(np.array(truth.sample_path(50_000)))
    assert 0.6 < ((fit.chain.P - truth.P) / fit.standard_errors).std() < 1.4


@pytest.mark.parametrize(
    ("paths", "states", "cause"),
    [
        ([], None, "at least one path"),
        (["a", ""], None, "two states or more"),
        ([[[1, 2], [2, 1]]], None, r"\*paths"),
        ([5], None, "list of states"),
        ([{1, 2}], None, "in order"),
        ([[1.0, math.nan]], None, "missing value"),
        (["abc"], "ab", "'c', which is not in"),
    ],
)
def test_what_is_no_path_is_refused(paths, states, cause):
    with pytest.raises(GameError, match=cause):
        fit_chain(*paths, states=states)
