"""The main path: the bar, live prose, links, guesses and the first figure."""

import re

import pytest
from playwright.sync_api import expect

from ladders.page.registry import FIGURES
from support.browsers import run_python, wait_for_python
from support.essay import live, open_running, settle


@pytest.fixture(scope="module")
def running(watched_page):
    with watched_page(permissions=["clipboard-read", "clipboard-write"]) as page:
        open_running(page)
        yield page


@pytest.fixture
def essay(running):
    running.locator("[data-reset]:visible").click()
    settle(running)
    return running


def test_a_spinner_of_15_takes_25_81_turns_everywhere(essay):
    essay.fill("[name=spinner]", "15")
    expect(live(essay, "mean")).to_have_text("25.81")
    settle(essay)
    assert set(essay.locator('[data-value="mean"]').all_text_contents()) == {"25.81"}
    assert essay.url.endswith("?board=classic&spinner=15")


def test_four_players_take_19_27_rounds(essay):
    essay.fill("[name=players]", "4")
    expect(live(essay, "mean-rounds")).to_have_text("19.27")


def test_a_number_in_a_sentence_is_a_control(essay):
    field = essay.get_by_role("textbox", name="Number of players")
    field.press("ArrowUp")
    expect(live(essay, "mean-rounds")).to_have_text("21.73")
    expect(essay.locator("[name=players]")).to_have_value("3")
    expect(field).to_be_focused()


def test_a_link_in_the_prose_loads_its_game_and_the_wording_follows(essay):
    essay.get_by_role("link", name="the classic board with two dice").click()
    expect(essay.locator("#flow")).to_contain_text("The page’s game fails that test.")
    expect(live(essay, "mean")).to_have_text("∞")


def test_a_preset_brings_its_rules_and_keeps_the_players(essay):
    essay.fill("[name=players]", "3")
    essay.locator("[data-setting=board]:visible").select_option("course")
    expect(live(essay, "mean")).to_have_text("36.19")
    expect(essay.locator("[name=finish]")).to_have_value("overshoot")
    essay.locator("[data-copy-link]:visible").click()
    assert essay.evaluate("navigator.clipboard.readText()").endswith(
        "?board=course&players=3#figure-flow"
    )


def test_a_bad_value_is_explained_and_the_game_is_kept(essay):
    essay.select_option("[name=finish]", "bounce")
    essay.fill("[name=spinner]", "101")
    expect(essay.locator("[data-notice]")).to_contain_text("from 1 to 100, not “101”")
    expect(live(essay, "mean")).to_have_text("43.32")
    essay.fill("[name=spinner]", "6")
    expect(essay.locator("[data-notice]")).to_be_hidden()


def test_a_burst_of_changes_ends_on_the_last(essay):
    essay.focus("[name=spinner]")
    for _ in range(9):
        essay.keyboard.press("ArrowUp")
    settle(essay)
    expect(live(essay, "mean")).to_have_text("25.81")


def test_a_control_that_has_been_scrolled_away_still_gets_every_change_through(essay):
    field = essay.get_by_role("textbox", name="Number of players")
    essay.locator("header h1").scroll_into_view_if_needed()
    field.evaluate(
        """async (field) => {
        for (field.value of ["3", "4"]) {
            field.dispatchEvent(new Event("input", { bubbles: true }));
            await new Promise((resume) => setTimeout(resume));
        }
    }"""
    )
    expect(live(essay, "mean-rounds")).to_have_text("19.27")


def test_figures_that_have_been_changed_and_changed_back_are_as_they_were_built(new_page):
    page = new_page()
    page.goto("index.html")
    pictures = page.locator("figure :is(svg.picture, table)")
    read = "all => all.map((each) => [each.querySelectorAll('*').length, each.textContent])"
    built = pictures.evaluate_all(read)
    page.locator("[data-setting=board]:visible").select_option("tiny")
    settle(page)
    assert pictures.evaluate_all(read) != built
    page.locator("[data-reset]:visible").click()
    settle(page)
    assert page.locator("details table:empty").count() > 10  # They wait to be opened.
    folded = page.locator("details:has(table:empty)")
    folded.evaluate_all("all => all.forEach((each) => each.open = true)")
    expect(page.locator("table:empty")).to_have_count(0)
    assert pictures.evaluate_all(read) == built


def test_a_read_out_follows_a_change_though_its_table_is_folded(essay):
    plot = essay.locator('[data-figure="distribution"] .plot').first
    plot.press("End")
    told = plot.evaluate(
        """(plot) => new Promise((resolve) => {
        const tell = () => resolve(plot.querySelector(".readout").textContent);
        addEventListener("drawn", tell, { once: true });
        const field = document.querySelector("[name=spinner]");
        field.value = "15";
        field.dispatchEvent(new Event("input", { bubbles: true }));
    })"""
    )
    assert re.fullmatch(r"Turns \d+Exact [\d.]+%Simulated .+%", told)


def test_using_the_bar_leaves_the_page_where_it_is(essay):
    heading = essay.locator("#players h2")
    heading.evaluate("heading => heading.parentElement.scrollIntoView()")
    before = heading.bounding_box()["y"]
    essay.locator("[name=players]").click()
    essay.keyboard.type("0")
    essay.keyboard.press("Tab")
    settle(essay)
    assert heading.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_redraw_leaves_no_garbage_to_pile_up_in_the_worker(essay):
    run_python(essay, "import gc; gc.collect()")
    essay.fill("[name=spinner]", "9")
    settle(essay)
    held = """
import gc
gc.set_debug(gc.DEBUG_SAVEALL)
gc.collect()
gc.set_debug(0)
kinds = [type(each).__name__ for each in gc.garbage]
gc.garbage.clear()
[kind for kind in kinds if kind in ("Chain", "Chart", "Heatmap")]
"""
    assert run_python(essay, held) == []


def test_a_guess_is_answered(essay):
    guess = essay.locator('[data-view="guess/length"]')
    guess.get_by_role("button", name="About 40").click()
    expect(guess.locator(".answer")).to_contain_text("Less than that. It is 22 turns")


def test_the_token_moves_by_pointer_and_keyboard_and_rests_off_screen(essay):
    play = essay.locator('[data-figure="play"]')
    turn = play.locator(".story")
    play.get_by_role("button", name="Spin").click()
    expect(turn).to_contain_text("Player 1 spun")
    essay.keyboard.press("Enter")
    expect(turn).to_contain_text("Player 2 spun")
    play.get_by_role("button", name="Let it run").click()
    expect(play.locator(".stat b").first).not_to_have_text(re.compile(r"^[12]$"))
    essay.locator("footer").scroll_into_view_if_needed()
    essay.wait_for_timeout(600)
    resting = turn.text_content()
    essay.wait_for_timeout(1_000)
    assert turn.text_content() == resting
    play.get_by_role("button", name="Pause").click()
    expect(play.get_by_role("button", name="Let it run")).to_be_visible()


def test_a_picture_is_saved_from_its_menu(essay):
    play = essay.locator('[data-figure="play"]')
    play.get_by_role("button", name="Save").click()
    with essay.expect_download() as download:
        play.get_by_role("button", name="The board (SVG)").click()
    assert download.value.suggested_filename == "play-the-board.svg"
    assert "classic board" in download.value.path().read_text(encoding="utf-8")


def test_reading_starts_nothing_and_changes_made_while_python_starts_are_kept(page):
    held = []
    page.context.route("**/*.{zip,json}", lambda route: held.append(route))
    page.goto("index.html")
    page.locator("footer").scroll_into_view_if_needed()
    expect(page.locator("html")).to_have_attribute("data-python", "idle")
    assert held == []

    page.fill("[name=spinner]", "15")
    page.fill("[name=players]", "1")
    expect(page.locator("[data-status] progress")).to_be_visible()
    expect(page.locator('[data-figure="spinner"]')).to_have_attribute("aria-busy", "true")
    assert "spinner=15&players=1" in page.url
    page.context.unroute("**/*.{zip,json}")
    wait_for_python(page)
    expect(live(page, "mean-rounds")).to_have_text("25.81")


def test_a_link_restores_its_game(page):
    open_running(page, "board=empty&jumps=3-22,47-26&size=60&spinner=2d4&again=1&seed=7#players")
    expect(page.locator('[data-figure="play"] .rules')).to_have_text(
        "custom board (60 squares, 1 ladder, 1 chute), dice 2d4, exact finish, "
        "highest face spins again, 2 players, seed 7"
    )
    assert page.url.endswith("#players")


def test_a_bad_link_says_what_is_wrong_as_text_and_shows_the_default(page):
    open_running(page, "spinner=15&jumps=<img src=x>")
    expect(page.locator("[data-notice]")).to_contain_text("not “<img src=x>”")
    expect(live(page, "mean")).to_have_text("39.23")


def test_every_figure_is_drawn_with_scripts_off(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    figures = page.locator("figure[data-figure]").all()
    assert [figure.get_attribute("data-figure") for figure in figures] == list(FIGURES)
    for figure in figures:
        expect(
            figure.locator("svg.picture:visible, pre:visible, textarea:visible").first
        ).to_be_visible()
    assert live(page, "mean").text_content() == "39.23"
