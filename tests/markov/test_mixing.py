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
    assert mixing.second_eigenvalue(STICKY) == pytest.approx(FADE)


def test_it_has_mixed_when_the_worse_start_is_within_a_quarter():
    assert mixing.mixing_time(STICKY) == math.ceil(math.log(1 / 3, FADE)) == 14
    assert mixing.mixing_time(matrix_chain(np.full((2, 2), 0.5))) == 1


def test_the_autocorrelations_sum_as_a_geometric_series():
    time = mixing.autocorrelation_time(STICKY, np.array([3.0, 8]))
    assert time == pytest.approx((1 + FADE) / (1 - FADE))


@pytest.mark.parametrize("P", [[[0, 1], [1, 0]], [[1, 0], [0, 1]]])
def test_a_chain_that_never_mixes_is_refused(P):
    with pytest.raises(GameError, match="never forgets its start"):
        mixing.mixing_time(matrix_chain(P))
