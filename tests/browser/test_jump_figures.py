"""The ranking of a board's jumps, and the map of new ones."""

import pytest
from playwright.sync_api import expect

from support.browsers import wait_for_python
from support.charts import figure_for
from support.essay import live
from support.frames import iframe, parent_page

WORTH, NEW_JUMP = '[data-figure="worth"]', '[data-figure="new-jump"]'


@pytest.fixture(scope="module")
def phone(watched_page):
    with watched_page(has_touch=True, viewport={"width": 375, "height": 600}) as page:
        page.goto("index.html")
        yield page


def cell(heatmap, row, column):
    side = heatmap.bounding_box()["width"] / 101
    return {"x": (column + 0.5) * side, "y": (row + 0.5) * side}


def test_the_keyboard_walks_the_ranking_with_its_bar_and_its_read_out_on_screen(phone):
    worth = phone.locator(WORTH)
    for key, said in ("Home", "80→100"), ("ArrowDown", "28→84"), ("End", "87→24"):
        worth.locator(".ranking").press(key)
        expect(worth.locator(".verdict")).to_contain_text(said)
        expect(worth.locator(".verdict")).to_be_in_viewport(ratio=0.99)
        expect(worth.locator(".pointed .stripe")).to_be_in_viewport(ratio=0.9)
    expect(worth.locator('.jump-on-curve:not([visibility="hidden"])')).to_contain_text("from 87")
    expect(phone.locator("html")).to_have_attribute("data-python", "idle")


def test_a_jump_is_tapped_on_the_map_added_removed_and_typed(phone):
    figure = phone.locator(NEW_JUMP)
    jumps = figure.locator(".cells")
    jumps.evaluate("map => map.scrollIntoView({block: 'center', behavior: 'instant'})")
    jumps.click(position=cell(jumps, 29, 23))
    expect(figure.locator(".heatmap > .readout")).to_contain_text("changes the mean by −2.")
    expect(figure.locator(".verdict")).to_contain_text("from 29 to 23")
    figure.get_by_role("button", name="Add it").tap()
    expect(live(phone, "mean")).to_have_text("37.18")
    figure.get_by_role("button", name="Remove it").press("Enter")
    expect(live(phone, "mean")).to_have_text("39.23")
    figure.get_by_role("textbox", name="The new jump’s end").fill("27")
    figure.get_by_role("button", name="Add it").press("Enter")
    expect(live(phone, "mean")).to_have_text("38.05")


def test_frames_opened_with_a_links_game_know_nothing_of_the_classic_one(watched_page, site):
    link = "?board=empty&size=30&jumps=3-22,27-1"
    frames = iframe(f"embed/new-jump.html{link}") + iframe(f"embed/editor.html{link}")
    with parent_page(watched_page, site, frames) as page:
        page.goto("parent.html")
        new_jump, editor = page.frames[1:]
        wait_for_python(new_jump)
        start, end = figure_for("new-jump", size=30, jumps="3-22,27-1").picked
        expect(new_jump.locator(".verdict")).to_contain_text(f"from {start} to {end}")
        expect(new_jump.get_by_role("textbox", name="jump’s start")).to_have_value(str(start))

        page.locator("iframe").last.scroll_into_view_if_needed()
        wait_for_python(editor)
        jumps = editor.locator("[data-grip$=whole]")
        expect(jumps).to_have_count(2)
        expect(editor.locator(".stat").last).to_have_text("Last change—")
        expect(editor.get_by_role("button", name="Undo")).to_be_disabled()
        editor.get_by_role("button", name="Clear all").click()
        expect(jumps).to_have_count(0)
        editor.locator("[data-reset]").first.dispatch_event("click")
        expect(jumps).to_have_count(2)
