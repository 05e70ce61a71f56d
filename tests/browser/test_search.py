import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders import chain, preset
from ladders.game.settings import Settings
from support.essay import live, open_running, settle

FIGURE = '[data-figure="search"]'
BEST = f"Number(document.querySelector('{FIGURE} [data-best=tuned]').dataset.mean)"


@pytest.fixture(scope="module")
def started(watched_page):
    with watched_page() as page:
        page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 2})")
        open_running(page)
        yield page


@pytest.fixture
def essay(started):
    yield started
    started.locator(f"{FIGURE} [data-action=reset]").dispatch_event("click")
    settle(started)


def press(page, label):
    page.locator(FIGURE).get_by_role("button", name=label, exact=True).click()
    settle(page)


def run_until(page, condition):
    press(page, "Run")
    page.wait_for_function(condition)
    press(page, "Pause")
    return page.evaluate(BEST)


def trace(page):
    page.locator(FIGURE).get_by_role("button", name="Save from").click()
    with page.expect_download() as saved:
        press(page, "The trace (CSV)")
    return list(csv.DictReader(Path(saved.value.path()).read_text().splitlines()))


def test_the_keyboard_steps_metropolis_by_hand(essay):
    figure = essay.locator(FIGURE)
    first = figure.locator(".verdict").text_content()
    figure.get_by_role("button", name="Next step").press("Enter")
    expect(figure).to_contain_text("proposal 2")
    assert figure.locator(".verdict").text_content() != first
    figure.get_by_role("button", name="Start over").press("Space")
    expect(figure.locator(".verdict")).to_have_text(first)


def test_the_mean_falls_in_workers_of_its_own_and_a_pause_loses_nothing(essay):
    paused = run_until(essay, f"{BEST} < 20")
    before = trace(essay)
    assert float(before[0]["best_mean"]) == pytest.approx(chain(preset("course")).mean)
    assert {(row["chain"], row["tuned"]) for row in before} == {("1", "1"), ("2", "1"), ("1", "0")}
    assert len(essay.workers) == 3
    assert trace(essay) == before

    scored = essay.locator(f"{FIGURE} .stat small").first
    so_far = scored.text_content()
    press(essay, "Resume")
    expect(scored).not_to_have_text(so_far)
    press(essay, "Pause")
    assert essay.evaluate(BEST) <= paused
    assert before[1] in trace(essay)
    press(essay, "Reset")
    expect(essay.locator(FIGURE)).to_contain_text("by a stored run")


def test_its_board_goes_to_the_comparison_and_to_the_whole_essay(essay):
    best = run_until(essay, f"{BEST} < 25")
    press(essay, "Send it to the comparison")
    expect(essay.locator('[data-figure="compare"]')).to_contain_text(f"{best:.2f}")
    press(essay, "Play this board everywhere")
    expect(live(essay, "mean")).to_have_text(f"{best:.2f}")
    essay.wait_for_url("**/*jumps=*")
    query = essay.evaluate("Object.fromEntries(new URLSearchParams(location.search))")
    assert chain(Settings.from_query(query).game).mean == pytest.approx(best)


def test_it_aims_for_a_target(essay):
    essay.locator(FIGURE).get_by_text("Change the problem").click()
    essay.locator(FIGURE).get_by_role("radio", name="A mean of").check()
    settle(essay)
    assert run_until(essay, f"Math.abs({BEST} - 20) < 0.05") == pytest.approx(20, abs=0.05)
    essay.locator(FIGURE).get_by_role("radio", name="Shortest game").check()
