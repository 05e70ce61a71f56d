"""Against a coin that sticks, whose every answer has a closed form."""

import math

import numpy as np
import pytest

from ladders import GameError, matrix_chain
from ladders.markov import mixing

A, B = 0.02, 0.06
STICKY = matrix_chain([[1 - A, A], [B, 1 - B]], start=1)
FADE = 1 - A - B


def test_the_distance_fades_by_the_second_eigenvalue():
    distances = [mixing.total_variation(STICKY.after(n), STICKY.stationary) for n in (0, 1, 30)]
    assert distances == pytest.approx([0.75, 0.75 * FADE, 0.75 * FADE**30])
    assert STICKY.eigenvalues == pytest.approx([1, FADE])


def test_it_has_mixed_when_the_worse_start_is_within_a_quarter():
    assert STICKY.mixing_time() == math.ceil(math.log(1 / 3, FADE)) == 14
    assert STICKY.mixing_time(within=1e-6) == math.ceil(math.log(1e-6 / 0.75, FADE))
    assert STICKY.mixing_time(0.75) == 0
    assert matrix_chain(np.full((2, 2), 0.5)).mixing_time() == 1


@pytest.mark.parametrize("P", [[[0, 1], [1, 0]], [[1, 0], [0, 1]]])
def test_a_chain_that_never_mixes_is_refused(P):
    with pytest.raises(GameError, match="never forgets its start"):
        matrix_chain(P).mixing_time()
