"""The five figures that chart a game's length, each used by pointer and by keyboard."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders.analysis.answers import simulate
from ladders.analysis.cut_sum import cut_sum
from ladders.analysis.tables import distribution_csv
from ladders.game.presets import preset
from support.essay import live, open_running, settle


@pytest.fixture(scope="module")
def essay(watched_page):
    with watched_page() as page:
        open_running(page)
        yield page


@pytest.fixture
def figure(essay):
    """Finds a figure, in an essay that is playing the classic game."""
    essay.locator('a[data-load][href="?board=classic"]').first.dispatch_event("click")
    settle(essay)
    return lambda name: essay.locator(f'[data-figure="{name}"]')


def stat(figure, label):
    return figure.locator(".stat").filter(has=figure.page.get_by_text(label)).locator("b")


def button(figure, label):
    return figure.get_by_role("button", name=label, exact=True)


def along(plot, share):
    """The point in the window that lies this share of the way across a plot."""
    plot.evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = plot.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def test_games_pile_up_by_pointer_and_keyboard_as_they_do_on_cpython(figure):
    simulation = figure("simulation")
    button(simulation, "Play 1").click()
    expect(stat(simulation, "Games")).to_have_text("1")
    button(simulation, "Play 100").press("Enter")
    button(simulation, "A million").press("Space")
    expect(stat(simulation, "Games")).to_have_text("1,000,101")
    expect(stat(simulation, "Average")).to_have_text(f"{simulate(preset(), 1_000_101).mean:.3f}")


def test_ten_million_games_stream_in_until_stopped(figure):
    simulation = figure("simulation")
    button(simulation, "Clear").click()
    expect(stat(simulation, "Games")).to_have_text("0")
    # Stop is pressed from inside the page, at the first sign of progress, so no race decides this.
    simulation.evaluate(
        """figure => figure.addEventListener("drawn", () => {
          const { visibility } = getComputedStyle(figure.querySelector("progress"));
          figure.progressShown = visibility === "visible";
          figure.querySelector("[data-action=pause]").click();
        }, {once: true})"""
    )
    button(simulation, "Ten million").click()
    simulation.page.wait_for_function(
        "figure => figure.progressShown", arg=simulation.element_handle()
    )
    expect(simulation.locator("progress")).to_be_hidden()
    assert int(stat(simulation, "Games").inner_text().replace(",", "")) < 10_000_000


def test_the_cut_off_follows_a_drag_and_then_the_arrow_keys(essay, figure):
    distribution = figure("distribution")
    plot = distribution.locator(".plot").first
    essay.mouse.move(*along(plot, 2 / 3))
    essay.mouse.down()
    essay.mouse.move(*along(plot, 1 / 3), steps=4)
    essay.mouse.up()
    expect(stat(distribution, "Cut sum")).to_have_text(f"{cut_sum(preset(), 50):.4f}")
    expect(distribution.get_by_role("slider")).to_have_value("50")
    distribution.get_by_role("slider").press("ArrowRight")
    expect(stat(distribution, "Cut sum")).to_have_text(f"{cut_sum(preset(), 51):.4f}")


def test_the_distribution_saves(essay, figure):
    distribution = figure("distribution")
    distribution.get_by_role("button", name="Save").click()
    with essay.expect_download() as download:
        button(distribution, "The distribution (CSV)").click()
    saved = Path(download.value.path()).read_text(encoding="utf-8").splitlines()
    expected = distribution_csv(preset()).splitlines()
    assert saved[0] == expected[0]
    assert float(saved[23].split(",")[1]) == pytest.approx(float(expected[23].split(",")[1]))


def test_the_spinner_is_set_from_the_chart_and_from_the_slider(essay, figure):
    spinner = figure("spinner")
    essay.mouse.click(*along(spinner.locator(".plot").first, 14 / 29))
    expect(live(essay, "mean")).to_have_text("25.81")
    expect(spinner.get_by_role("slider")).to_have_value("15")
    spinner.get_by_role("slider").press("Home")
    expect(stat(spinner, "This spinner")).to_have_text("∞")
    expect(spinner).to_contain_text("This game never ends")


def test_a_pinned_game_stays_while_players_join_and_rides_in_the_link(essay, figure):
    players, pin = figure("players"), essay.locator("#bar-pin")
    pin.press("Enter")
    expect(pin).to_contain_text("39.23")
    players.get_by_role("textbox").press("ArrowUp")
    expect(players.locator(".stat").first).to_contain_text("21.73 pinned 26.33")
    expect(essay).to_have_url(re.compile("players=3.*pin.board=classic"))
    pin.press("Enter")
    expect(players).not_to_contain_text("Pinned")


def test_the_tempting_formula_is_drawn_as_its_fold_opens(figure):
    players = figure("players")
    players.get_by_text("A tempting wrong formula").click()
    expect(players.locator(".key", has_text="Tempting")).to_be_visible()


def test_terms_are_added_and_eigenvalues_read_out(essay, figure):
    closed_form = figure("closed-form")
    closed_form.get_by_role("slider", name="Terms").press("ArrowRight")
    expect(closed_form.locator(".closed-form")).to_contain_text("cos")
    disc = closed_form.locator(".cloud .plot")
    essay.mouse.move(*along(disc, (1 + 5 / 6) / 2))
    expect(disc.locator(".readout")).to_contain_text("0.8333")
    disc.press("Home")
    expect(disc.locator(".readout")).to_contain_text("0.9597")
    box = disc.bounding_box()
    assert box["width"] == pytest.approx(box["height"], abs=1)
