import pytest

from ladders import chain, race
from ladders.search.methods import METHODS
from ladders.search.run import advance
from ladders.search.stored import SEARCHES, SEED, found_game, stored_result, tuned_lead


def test_the_stored_board_is_the_best_known():
    assert chain(found_game()).mean == pytest.approx(10.177202016)


def test_what_the_essay_says_of_the_best_board_for_four():
    gamble, steady = stored_result("gamble").game, found_game()
    rounds = [race(gamble, players).mean_rounds for players in (1, 2, 4)]
    assert rounds == pytest.approx([11.512830, 7.044641, 4.764168])
    assert chain(steady).mean < rounds[0]
    assert race(steady, 2).mean_rounds > rounds[1]
    assert [ladder.start for ladder in gamble.board.ladders] == [2, 3, 4, 5, 6, 26, 29, 30, 44]


@pytest.mark.parametrize("name", SEARCHES)
def test_a_stored_chain_begins_as_the_sampler_does_today(name):
    stored, (method, problem) = stored_result(name).runs[1], SEARCHES[name]
    trace = advance(problem, METHODS[method].new_runs(problem, SEED)[1], steps=200).trace
    for now, then in zip(trace, stored.trace[: len(trace)], strict=True):
        assert (now.steps, now.mean) == (then.steps, pytest.approx(then.mean, abs=1e-3))


def test_what_the_essay_says_of_the_five_methods():
    results = {name: stored_result(name) for name in METHODS}
    best = {name: result.mean for name, result in results.items()}
    assert best["tuned"] < min(best["cold"], best["cooling"])
    assert max(best["cold"], best["cooling"]) < best["greedy"] < best["hot"]
    for name in "greedy", "cold", "cooling":
        assert results[name].agreeing(results[name].bests) == 1


def test_the_tuned_search_leads_by_its_speed_and_by_its_moves():
    lead = tuned_lead()
    assert lead.tuned < lead.plain_on_as_many_boards < lead.plain_in_same_time
    assert lead.from_speed > 0.75, "The essay says that the moves win only the last stretch."
    example = lead._replace(tuned=10, plain_on_as_many_boards=11, plain_in_same_time=14)
    assert example.from_speed == 0.75
