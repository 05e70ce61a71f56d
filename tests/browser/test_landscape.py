"""The map of small boards, by pointer and keyboard, in one page."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def essay(watched_page):
    with watched_page() as page:
        page.goto("index.html")
        yield page


def test_pointing_at_a_cell_draws_its_board_without_python(essay):
    figure = essay.locator('[data-figure="landscape"]')
    box = figure.locator(".map").bounding_box()
    figure.locator(".map").hover(position={"x": box["width"] * 1.5 / 21, "y": box["height"] * 0.6})
    expect(figure.locator(".readout")).to_contain_text("Ladder on 4, chute on 5: 7.02 turns")
    jumps = figure.locator(".jump:visible")
    assert jumps.evaluate_all("all => all.map(jump => jump.dataset.jump)") == ["4", "5"]
    assert essay.workers == []


def test_the_keyboard_drops_a_walker_that_sticks(essay):
    figure = essay.locator('[data-figure="landscape"]')
    essay.mouse.move(0, 0)
    for key in ("ArrowDown", "ArrowDown", "End", "ArrowLeft", "Enter"):
        figure.locator(".map").press(key)
    expect(figure.locator(".greedy-progress")).to_contain_text(
        "Dropped at 8.31 turns, the walker made"
    )


def test_the_walker_steps_runs_and_follows_its_temperature(essay):
    figure = essay.locator('[data-figure="metropolis"]')
    figure.get_by_role("button", name="Step", exact=True).click()
    expect(figure.locator(".board-map .chart-title")).to_have_text("The walk 1 step")
    figure.get_by_role("button", name="Run", exact=True).click()
    expect(figure.locator(".board-map .chart-title")).to_contain_text(",")
    figure.get_by_role("button", name="Pause").click()
    figure.get_by_role("slider").press("Home")
    expect(figure.locator('[data-value="best-share"]')).to_have_text("93.97")


def test_the_proses_links_switch_a_figures_view_and_the_address_keeps_it(essay):
    figure = essay.locator('[data-figure="mixing"]')
    essay.get_by_role("link", name="Plot it against temperature").click()
    expect(figure.get_by_role("radio", name="Finding the best")).to_be_checked()
    expect(figure).to_be_in_viewport()
    figure.get_by_role("slider").fill("5")
    expect(figure.locator('[data-value="hitting-time"]')).to_have_text("452.65")
    expect(essay).to_have_url(re.compile(r"mixing\.temperature=0\.1\b"))
