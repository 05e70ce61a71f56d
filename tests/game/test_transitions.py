from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from ladders import transition_matrix
from ladders.analysis import plain
from support.games import CLASSIC, games, gauntlet, seeded


def row_by_the_rules(game, square):
    """Follow every run of spins from `square` until the rest of the turn is negligible."""
    row, chance, run = Counter(), 1.0, []
    while chance > 1e-18:
        for spin, share in zip(game.spinner.faces, game.spinner.chances, strict=True):
            *_, move = game.moves(square, [*run, spin])
            row[move.end] += 0 if game.spins_again(move) else chance * share
        chance *= share * game.spins_again(move)
        run.append(spin)
    return [row[end] for end in range(game.board.size + 1)]


def test_two_spins_from_50_reach_53():
    assert transition_matrix(CLASSIC)[50, 53] == pytest.approx(2 / 6)


def test_a_turn_of_many_spins_keeps_tiny_chances_and_invents_none():
    row = transition_matrix(gauntlet(16, size=96).replace(again=True))[0]
    assert np.flatnonzero(row).tolist() == [0, 96]
    assert row[96] == pytest.approx(6.0**-16, rel=1e-14, abs=0)


@seeded(100)
@given(games())
def test_every_row_of_any_game_follows_the_rules_and_sums_to_1(game):
    matrix = transition_matrix(game)
    by_the_rules = [row_by_the_rules(game, square) for square in range(game.board.size)]
    assert np.abs(matrix[:-1] - by_the_rules).max() < 1e-14
    assert matrix.sum(axis=1) == pytest.approx(1, abs=1e-14)
    assert matrix[-1, -1] == pytest.approx(1, abs=1e-14)
    if game.is_one_spin_a_turn:
        assert matrix == pytest.approx(plain.transition_matrix(game), abs=1e-14)
