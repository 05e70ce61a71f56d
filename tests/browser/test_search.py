import csv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders import chain, preset
from ladders.game.settings import Settings
from support.browsers import wait_for_python
from support.essay import open_running, settle

FIGURE = '[data-figure="search"]'
BEST = f"Number(document.querySelector('{FIGURE} [data-mean]').dataset.mean)"


@pytest.fixture(scope="module")
def started(watched_page):
    with watched_page() as page:
        page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 2})")
        open_running(page)
        yield page


@pytest.fixture
def essay(started):
    yield started
    started.locator(f"{FIGURE} [data-action=clear]").dispatch_event("click")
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


def test_the_mean_falls_in_workers_of_its_own_and_a_pause_loses_nothing(essay):
    paused = run_until(essay, f"{BEST} < 20")
    before = trace(essay)
    assert float(before[0]["best_mean"]) == pytest.approx(chain(preset("course")).mean)
    assert {row["chain"] for row in before if row["steps"] != "0"} == {"1", "2", "3"}
    assert len(essay.workers) == 3
    assert trace(essay) == before

    remark = essay.locator(f"{FIGURE} .remark")
    so_far = remark.text_content()
    press(essay, "Resume")
    expect(remark).not_to_have_text(so_far)
    press(essay, "Pause")
    assert essay.evaluate(BEST) <= paused
    assert before[1] in trace(essay)
    press(essay, "Clear")
    expect(essay.locator(FIGURE)).to_contain_text("by a stored run")


def test_a_running_search_moves_on_to_another_method_and_keeps_the_first(essay):
    figure = essay.locator(FIGURE)
    figure.get_by_role("radio", name="Greedy").check()
    press(essay, "Run")
    essay.wait_for_function(f"{BEST} < 30")
    figure.get_by_role("radio", name="Tuned").check()
    expect(figure.locator(".rules")).to_contain_text("tuned")
    expect(figure).to_contain_text("by your run")
    press(essay, "Pause")
    figure.get_by_role("radio", name="Greedy").check()
    expect(figure.locator(".rules")).to_contain_text("greedy")
    expect(figure).to_contain_text("by your run")
    assert essay.evaluate(BEST) < 30
    figure.get_by_role("radio", name="Tuned").check()


def test_its_best_board_goes_to_the_next_figures_and_to_the_whole_essay(essay):
    press(essay, "Run")
    essay.wait_for_function(f"{BEST} < 25")
    press(essay, "See why it works")
    best = essay.evaluate(BEST)
    for name in "wall", "compare":
        expect(essay.locator(f'[data-figure="{name}"]')).to_contain_text("your tuned search")
        expect(essay.locator(f'[data-figure="{name}"]')).to_contain_text(f"{best:.2f}")
    press(essay, "Play this board everywhere")
    essay.wait_for_url("**/*jumps=*")
    query = essay.evaluate("Object.fromEntries(new URLSearchParams(location.search))")
    played = Settings.from_query(query).game
    assert played.finish == "exact"
    assert chain(played.replace(finish="overshoot")).mean == pytest.approx(best)


@pytest.mark.parametrize("name", ["search", "compare"])
def test_an_embed_shows_the_game_that_its_link_names(page, name):
    page.goto(f"embed/{name}.html?board=tiny")
    wait_for_python(page)
    expect(page.locator(".colophon .rules")).to_contain_text("tiny board")
