import numpy as np
import pytest
import scipy.linalg
from hypothesis import given

from ladders import Board, Game, chain, distribution, matrix_chain, preset, spectrum
from support.games import CLASSIC, games, gauntlet, seeded, two_gauntlets


def test_two_terms_match_the_reference_formula():
    formula = spectrum(CLASSIC)
    assert formula.terms[0] == pytest.approx((1.884390, 0.959747), abs=1e-6)
    assert formula.terms[1] == pytest.approx((-2.122756, 5 / 6), abs=1e-6)
    assert 0.003 < formula.error(terms=2, first_turn=20) < 0.0035
    assert formula.error(terms=20, first_turn=20) < 1e-9
    assert (formula.repeated, formula.note) == ((), "")


def test_the_leading_term_of_course_matches_the_reference_value():
    assert spectrum(preset("course")).terms[0] == pytest.approx((1.757393, 0.957806), abs=1e-6)


def test_scipy_finds_the_same_terms():
    values, left, right = scipy.linalg.eig(chain(CLASSIC).Q, left=True)
    for term in spectrum(CLASSIC).terms[:10]:
        index = np.abs(values - term.eigenvalue).argmin()
        u, v = left[:, index].conj(), right[:, index]
        assert term == pytest.approx((v[0] * u.sum() / (u @ v), values[index]), abs=1e-8)


@pytest.mark.parametrize("game", [two_gauntlets(2), Game(Board(size=5), spinner="0,1")])
def test_repeated_eigenvalues_are_flagged_and_the_check_shows_the_miss(game):
    formula = spectrum(game)
    assert formula.repeated
    assert "is repeated" in formula.note
    assert formula.error(first_turn=5) > 0.1


def test_a_board_with_no_way_back_has_no_terms():
    formula = spectrum(preset("empty").replace(finish="overshoot"))
    assert formula.terms == ()
    assert "Every eigenvalue is 0" in formula.note


def test_games_that_never_finish_are_the_formulas_constant():
    formula = spectrum(CLASSIC.replace(spinner="2d6"))
    assert formula.constant == pytest.approx(1 - 0.639067, abs=1e-6)
    assert formula.error() < 1e-9
    assert "No player can finish" in spectrum(CLASSIC.replace(spinner=1)).note


def test_a_very_long_game_has_a_leading_eigenvalue_of_at_most_1():
    assert 1 - 1e-11 < abs(spectrum(gauntlet(16)).eigenvalues[0]) <= 1


@seeded(150)
@given(games())
def test_the_formula_for_any_game_lacks_only_the_terms_of_eigenvalues_that_are_not_simple(game):
    formula, turns = spectrum(game), range(60)
    miss = distribution(game).at(turns)[1] - formula.survival(turns)
    assert np.abs(miss) == pytest.approx(formula.errors()[:60], abs=1e-9)
    # Terms nᵏ·λⁿ vanish under the polynomial whose roots are those λ, and no other terms do.
    vanishing = np.atleast_1d(np.poly(formula.eigenvalues[~formula.simple]))
    assert np.abs(np.convolve(miss, vanishing, "valid")).max() < 1e-7
    assert np.abs(miss[30:]).max() < 1e-7 or formula.repeated


def test_a_formula_that_rounding_has_spoiled_says_so():
    """Chances from 1 down to 10⁻³⁰ make eigenvectors that floating point cannot hold."""
    random, spoiled = np.random.default_rng(1), 0
    for _ in range(150):
        P = 10.0 ** -random.choice([0, 0, 15, 30], (6, 6)) * random.random((6, 6))
        P *= random.random((6, 6)) < 0.4
        P[range(5), range(1, 6)] += 1e-30
        P[5] = np.eye(6)[5]
        formula = spectrum(made := matrix_chain(P / P.sum(axis=1, keepdims=True)))
        miss = abs(formula.survival([20])[0] - (1 - made.after(20)[5]))
        assert miss < 1e-5 or formula.note
        assert formula.note in str(formula)
        spoiled += "cannot be trusted" in formula.note
    assert spoiled


def test_an_eigenvalue_that_rounds_to_1_is_caught_long_after_turn_1000():
    assert "on turn 1e+30 it misses" in spectrum(matrix_chain([[1, 1e-30], [0, 1]])).note
    assert not spectrum(matrix_chain([[1 - 1e-6, 1e-6], [0, 1]])).note
