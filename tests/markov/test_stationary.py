"""Against a coin that sticks, whose every answer has a closed form."""

import math

import numpy as np
import pytest

from ladders.markov import stationary

A, B = 0.02, 0.06
STICKY = np.array([[1 - A, A], [B, 1 - B]])
FADE = 1 - A - B
RUIN = np.array([[1, 0, 0, 0], [0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5], [0, 0, 0, 1]])
ENDS = np.array([True, False, False, True])


def test_it_settles_where_the_two_flows_balance():
    assert stationary.stationary_distribution(STICKY) == pytest.approx([0.75, 0.25])


def test_a_chain_that_circles_has_a_stationary_distribution_without_detailed_balance():
    circling = np.array([[0.5, 0.5, 0], [0, 0, 1], [1, 0, 0]])
    assert stationary.stationary_distribution(circling) == pytest.approx([0.5, 0.25, 0.25])


def test_the_distance_fades_by_the_second_eigenvalue():
    after = stationary.distributions_after(STICKY, np.array([0.75, 0.25]), 1, [0, 1, 30])
    distances = [stationary.total_variation(each, np.array([0.75, 0.25])) for each in after]
    assert distances == pytest.approx([0.75, 0.75 * FADE, 0.75 * FADE**30])
    assert stationary.second_eigenvalue(STICKY) == pytest.approx(FADE)


def test_it_has_mixed_when_the_worse_start_is_within_a_quarter():
    assert stationary.mixing_time(STICKY) == math.ceil(math.log(1 / 3, FADE)) == 14
    assert stationary.mixing_time(np.full((2, 2), 0.5)) == 1


def test_the_autocorrelations_sum_as_a_geometric_series():
    time = stationary.autocorrelation_time(STICKY, np.array([3.0, 8]))
    assert time == pytest.approx((1 + FADE) / (1 - FADE))


def test_a_gambler_with_one_coin_of_three_plays_two_rounds_and_wins_a_third_of_the_time():
    assert stationary.hitting_times(RUIN, ENDS) == pytest.approx([0, 2, 2, 0])
    assert stationary.first_arrivals(RUIN, ENDS, np.eye(4)[1]) == pytest.approx(
        [2 / 3, 0, 0, 1 / 3]
    )
