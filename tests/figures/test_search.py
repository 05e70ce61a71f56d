import json
import math

import pytest

from ladders import GameError, browser, chain, find_board, preset
from ladders.figures.search import Search
from ladders.game.settings import Settings
from ladders.search.stored import FOUND_SEED, found_game, stored_runs
from ladders.views import registry
from support.awkward_games import AWKWARD

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

COURSE = preset("course")


def run_a_little(figure):
    """Do what the page's workers do."""
    figure.start()
    requests = ({"task": "search", "job": figure.job, "run": run} for run in figure.runs)
    figure.runs = [json.loads(browser.handle(json.dumps(request))) for request in requests]
    figure.tick()


def test_at_rest_it_shows_the_stored_race_and_says_so():
    figure = Search(Settings())
    shown = figure.draw()
    assert shown["tuned"].mean == chain(found_game()).mean == pytest.approx(10.177202016)
    assert shown["plain"].mean > shown["tuned"].mean
    assert "by a stored run" in registry.draw("search", figure).html


@pytest.mark.slow
def test_the_stored_race_is_what_the_search_finds_with_its_seed():
    replayed = find_board(COURSE, stored_runs()[0].steps, FOUND_SEED)
    assert replayed.mean == pytest.approx(chain(found_game()).mean)
    assert replayed.runs[0].results == pytest.approx(stored_runs()[0].results, abs=1e-4)


def test_a_step_by_hand_moves_the_jump_only_if_it_was_accepted():
    figure, verdicts = Search(Settings()), set()
    for _ in range(30):
        proposal = figure.draw()["proposal"]
        figure.step()
        moved = figure.draw()["proposal"].board != proposal.board
        assert moved == bool(proposal.moved and proposal.verdict == "Accepted")
        verdicts.add((proposal.verdict, proposal.is_uphill))
    assert len(verdicts) == 4, "Downhill, uphill by luck, uphill refused, and against the rules."


def test_the_temperature_changes_the_chance_of_the_same_proposal():
    figure = Search(Settings())
    while not (warm := figure.draw()["proposal"]).is_uphill:
        figure.step()
    figure.temperature = 0.5
    cold = figure.draw()["proposal"]
    assert cold.moved == warm.moved
    assert cold.step.chance == pytest.approx(math.exp((cold.means[0] - cold.means[1]) / 0.5), 1e-4)


def test_it_resumes_where_it_paused_and_resets_to_the_stored_race():
    figure = Search(Settings(), chains=2)
    run_a_little(figure)
    figure.pause()
    paused = figure.runs
    figure.start()
    assert figure.runs == paused
    assert [(run["sampler"], run["chain"]) for run in paused if run["steps"]] == [
        *(("tuned", 0), ("tuned", 1), ("plain", 0))
    ]
    figure.reset()
    assert (figure.running, figure.is_stored) == (False, True)


def test_its_board_can_become_the_game_of_the_page_without_ending_the_search():
    figure = Search(before := Settings(players=3))
    run_a_little(figure)
    figure.play_it()
    figure.follow(before)
    assert (figure.game, figure.settings.players) == (figure.draw()["best"].game, 3)
    assert figure.runs


def test_a_new_seed_starts_afresh():
    figure = Search(Settings(seed=2))
    run_a_little(figure)
    figure.follow(Settings(seed=1))
    assert (figure.running, figure.runs) == (False, [])


@pytest.mark.parametrize("target", [None, "20"])
@pytest.mark.parametrize("game", AWKWARD)
def test_it_takes_an_awkward_game_or_says_why_not(game, target):
    figure = Search(AWKWARD[game])
    try:
        figure.choose_game("page")
    except GameError as refusal:
        assert any(words in str(refusal) for words in ("no jumps", "No valid", "up to"))  # noqa: PT017
        return
    if target:
        figure.aim(target)
    run_a_little(figure)
    figure.step()
    markup = registry.draw("search", figure).html
    assert "by your run" in markup
    assert not {"nan", "inf", "None"} & set(markup.replace('"', " ").replace(",", " ").split())


def test_the_trace_has_rows_for_both_samplers():
    figure = Search(Settings())
    figure.save_trace()
    header, *rows = figure.download.text.splitlines()
    assert header.startswith("chain,tuned,steps,seconds")
    assert {row.split(",")[1] for row in rows} == {"0", "1"}
