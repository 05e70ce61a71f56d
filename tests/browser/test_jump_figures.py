"""The ranking of a board's jumps, and the map of new ones."""

import pytest
from playwright.sync_api import expect

from support.essay import live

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
    expect(worth.locator('.leap:not([visibility="hidden"])')).to_contain_text("from 87")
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
