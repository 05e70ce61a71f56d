"""The reader's own chain: typed, pasted, linked and embedded."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import wait_for_python
from support.essay import settle
from support.frames import parent_page

FIGURE = '[data-figure="any-chain"]'
FROM_R = "     rain nice snow\nrain 0.50 0.25 0.25\nnice 0.50 0.00 0.50\nsnow 0.25 0.25 0.50\n"


@pytest.fixture(scope="module")
def running(watched_page):
    with watched_page() as page:
        page.goto("embed/any-chain.html")
        page.get_by_role("button", name="Edit").click()
        wait_for_python(page)
        yield page


def pi(within):
    return within.locator(f"{FIGURE} tr.exact td")


def test_the_chapters_links_and_an_example_need_no_python(page):
    page.context.route("**/*.zip", lambda _: None)
    page.goto("index.html")
    links = page.locator('#any-chain a[href*="any-chain.matrix"]').all()
    page.get_by_text("Solving for it by hand").click()
    assert len(links) > 4
    for link in links:
        before = page.locator(FIGURE).text_content()
        link.click()
        expect(page.locator(FIGURE)).not_to_have_text(before)
        settle(page)
    expect(pi(page)).to_have_text(["1/16", "1/4", "3/8", "1/4", "1/16"])
    page.goto("index.html")
    page.get_by_role("button", name="Weather").click()
    expect(pi(page)).to_have_text(["5/6", "1/6"])


def test_a_row_is_mended_and_undone_by_keyboard(running):
    running.get_by_role("button", name="Weather").click()
    stay, leave = (running.get_by_label(f"From sun to {end}") for end in ("sun", "rain"))
    stay.focus()
    running.keyboard.type("3/4")
    expect(running.locator("p.wrong")).to_contain_text("adds up to 0.85")
    expect(pi(running)).to_have_text(["5/6", "1/6"])
    running.keyboard.press("Tab")
    running.keyboard.type("1/4")
    expect(pi(running)).to_have_text(["2/3", "1/3"])
    expect(leave).to_be_focused()
    running.keyboard.press("Control+z")
    expect(leave).to_have_value("0.1")
    expect(stay).to_have_value("3/4")
    running.keyboard.press("ArrowDown")
    expect(running.get_by_label("From rain to rain")).to_be_focused()


def test_a_matrix_from_r_gives_the_same_fractions_on_another_origin(running, watched_page, site):
    running.get_by_label("Paste a matrix").fill(FROM_R)
    running.get_by_role("button", name="Read it").click()
    expect(pi(running)).to_have_text(["2/5", "1/5", "2/5"])
    running.locator('.state[data-state="snow"] .state-name').click()
    expect(running.locator(".rules").last).to_contain_text("from snow")
    running.locator("[data-embed]").click()
    snippet = running.locator("#offer textarea").input_value().splitlines()[0]
    running.keyboard.press("Escape")
    with parent_page(
        watched_page, site, re.sub('src=".+?/embed/', 'src="SITE/embed/', snippet)
    ) as page:
        page.goto("parent.html")
        frame = page.frame_locator("iframe")
        expect(pi(frame)).to_have_text(["2/5", "1/5", "2/5"])
        expect(frame.locator("figcaption")).to_contain_text("from snow")


def test_back_brings_back_the_chain_that_an_example_replaced(running):
    running.get_by_label("From rain to rain").evaluate(
        """cell => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "[0.7 0.3; 0.4 0.6]");
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    expect(pi(running)).to_have_text(["4/7", "3/7"])
    running.get_by_role("button", name="Weather").click()
    expect(pi(running)).to_have_text(["5/6", "1/6"])
    running.wait_for_url(re.compile("sun"))
    running.go_back()
    expect(pi(running)).to_have_text(["4/7", "3/7"])


def test_five_states_are_edited_on_a_phone_with_every_column_in_sight(running):
    running.set_viewport_size({"width": 375, "height": 700})
    running.get_by_role("button", name="Tennis").click()
    expect(running.get_by_label("From won to won")).to_be_visible()
    table = running.get_by_role("group", name="The transition matrix")
    assert table.evaluate("it => it.scrollWidth <= it.clientWidth")
