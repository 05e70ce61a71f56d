"""The small landscape against reference values, and its walkers against their exact answers."""

from collections import Counter
from itertools import islice, pairwise
from random import Random

import numpy as np
import pytest

import ladders
from ladders.markov.mixing import total_variation
from ladders.search.landscape import exact
from ladders.search.landscape.boards import (
    BOARDS,
    CHUTE_STARTS,
    INDEX,
    LADDER_STARTS,
    PROBLEM,
    means,
    ranking,
    valid_nearby,
)
from ladders.search.landscape.exact import boltzmann, walker_chain
from ladders.search.landscape.plain import metropolis_hastings
from ladders.search.landscape.walker import Walker
from ladders.search.landscape.walks import EDGE, Walk, descent

LOPSIDED, MENDED = Walker(0.2, valid_nearby), Walker(0.2, valid_nearby, hastings=True)

# π(best), the average mean, accepted, λ₂, and the mixing, autocorrelation and hitting times.
REFERENCE = {
    0.05: (0.939653, 7.031346, 0.0146, 0.99994652, 26_256, 7291.52, 8437.02),
    0.1: (0.726757, 7.089308, 0.0590, 0.99851692, 955, 766.70, 452.65),
    0.2: (0.316308, 7.363959, 0.1991, 0.99328695, 245, 202.53, 282.85),
    0.5: (0.057349, 7.884807, 0.4924, 0.99055120, 126, 85.23, 387.99),
    1: (0.021337, 8.143453, 0.6314, 0.98890186, 92, 44.75, 513.45),
}


def test_there_are_166_boards_on_a_map_of_9_by_21_with_three_diagonals_of_holes():
    assert (len(BOARDS), len(LADDER_STARTS), len(CHUTE_STARTS)) == (166, 9, 21)
    holes = [(a, b) for a in LADDER_STARTS for b in CHUTE_STARTS if (a, b) not in BOARDS]
    assert {chute - ladder for ladder, chute in holes} == {0, 3, 16}


def test_the_best_board_has_its_chute_just_past_its_ladder():
    best, *_, worst = ranking()
    assert tuple(ranking()[:2]) == EDGE
    assert PROBLEM.placed(best) == [(4, 20), (5, 2)]
    assert (round(means()[best], 6), round(means()[worst], 6)) == (7.022410, 9.655557)
    assert round(ladders.chain(PROBLEM.game.replace(jumps=[])).mean, 6) == 10.399999


def test_a_greedy_walker_sticks_on_12_boards_and_one_in_ten_finds_the_best():
    ends = exact.greedy_ends()
    assert len(exact.local_minima()) == np.count_nonzero(ends) == 12
    assert ends.sum() == pytest.approx(1)
    assert round(ends[exact.best()], 6) == 0.100545


def test_a_greedy_walker_refuses_the_one_tie_both_ways():
    pairs = [(a, b) for a in BOARDS for b in valid_nearby(a)]
    ties = [(a, b) for a, b in pairs if abs(means()[a] - means()[b]) < 1e-9]
    assert [exact.GREEDY.chance(*tie) for tie in ties] == [0, 0]


def test_greedy_walkers_end_where_the_absorbing_chain_says():
    rng = Random(1)
    ends = Counter(descent(rng.choice(BOARDS), rng)[-1] for _ in range(3000))
    shares = np.array([ends[board] / 3000 for board in BOARDS])
    assert total_variation(shares, exact.greedy_ends()) < 0.04


@pytest.mark.parametrize("temperature", REFERENCE)
def test_the_solved_walker_has_the_reference_values(temperature):
    chain = walker_chain(Walker(temperature))
    assert REFERENCE[temperature] == (
        round(chain.best_share, 6),
        round(chain.stationary @ exact.heights(), 6),
        round(chain.accepted, 4),
        round(chain.second_eigenvalue, 8),
        chain.mixing_time(),
        round(chain.autocorrelation_time, 2),
        round(chain.hitting_time, 2),
    )
    assert chain.stationary == pytest.approx(boltzmann(temperature), abs=1e-10)


def test_the_best_board_is_found_soonest_near_a_temperature_of_0_19():
    times = {n / 1000: walker_chain(Walker(n / 1000)).hitting_time for n in range(180, 201)}
    least = min(times, key=times.get)
    assert (round(least, 2), round(times[least], 2)) == (0.19, 282.51)


def test_a_lopsided_proposal_settles_wrongly_and_hastings_mends_it():
    assert round(walker_chain(LOPSIDED).best_share, 6) == 0.229870
    assert round(total_variation(walker_chain(LOPSIDED).stationary, boltzmann(0.2)), 6) == 0.138902
    assert walker_chain(MENDED).stationary == pytest.approx(boltzmann(0.2), abs=1e-12)


@pytest.mark.parametrize(
    ("walker", "balances"), [(Walker(0.2), True), (MENDED, True), (LOPSIDED, False)]
)
def test_traffic_from_the_target_balances_unless_the_proposal_is_uncorrected(walker, balances):
    assert pytest.approx(walker.matrix(), abs=1e-15) == walker_chain(walker).P
    assert (walker_chain(walker).reversible, walker_chain(walker).classes[0].period) == (True, 1)
    traffic = boltzmann(0.2)[:, None] * walker.matrix()
    assert np.allclose(traffic, traffic.T, atol=1e-15) == balances


@pytest.mark.parametrize(
    ("walker", "matches"), [(Walker(0.2), True), (MENDED, True), (LOPSIDED, False)]
)
def test_a_long_run_matches_the_target_unless_the_proposal_is_uncorrected(walker, matches):
    walk = Walk(at=0)
    walk.run(walker, 600_000, Random(1))
    shares = np.array(walk.visits) / walk.steps
    assert total_variation(shares, walker_chain(walker).stationary) < 0.03
    assert (total_variation(shares, boltzmann(0.2)) < 0.1) == matches


class OneDrawEach(Random):
    def choice(self, options):
        return options[int(self.random() * len(options))]


@pytest.mark.parametrize("walker", [Walker(0.2), MENDED])
def test_the_quick_walk_takes_the_very_steps_of_the_printed_one(walker):
    walk = Walk(at=INDEX[6, 15])
    walk.run(walker, 3000, Random(1))
    path = [(6, 15), *islice(metropolis_hastings((6, 15), walker.moves, 0.2, OneDrawEach(1)), 3000)]
    moves = Counter(pairwise(path))
    assert walk.visits == [path[1:].count(board) for board in BOARDS]
    assert walk.crossings == [moves[EDGE], moves[EDGE[::-1]]] != [0, 0]
    assert [walk.last_step(walker).board, BOARDS[walk.at]] == path[-2:]


def test_annealing_roughly_ties_a_good_fixed_temperature():
    ending = exact.chance_of_ending_on_best
    assert round(ending(np.geomspace(1, 0.05, 1000)), 6) == 0.674869
    held = [round(ending([temperature] * 1000), 4) for temperature in (0.05, 0.1, 0.2, 1)]
    assert held == [0.5288, 0.6552, 0.3159, 0.0213]
    assert round(ending(np.geomspace(1, 0.05, 300)), 6) == 0.414834
    assert round(ending([0.1] * 300), 4) == 0.4498
