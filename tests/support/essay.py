"""Reading and using the essay in a browser."""

from playwright.sync_api import expect

from support.browsers import wait_for_python

SMALL_TEXT = """(within, least) => [...within.querySelectorAll("*")]
    .filter(e => !e.closest("math, sub, sup, .unseen"))
    .filter(e => e.checkVisibility({visibilityProperty: true}))
    .filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
    .map(e => {
        const {a, b} = e.getScreenCTM?.() ?? {a: 1, b: 0};
        return [parseFloat(getComputedStyle(e).fontSize) * Math.hypot(a, b), e.textContent];
    })
    .filter(([size]) => size < least - 0.01)
    .slice(0, 2)"""
"""The first texts in an element that are rendered smaller than so many pixels."""


def settle(page):
    """Wait until no view is out of date."""
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def live(page, name):
    """A live number, as the bar shows it."""
    return page.locator(f'[data-view="bar"] [data-value="{name}"]')


def open_running(page, query="board=classic"):
    page.goto(f"index.html?{query}")
    wait_for_python(page)
    settle(page)


def begin(page, code):
    """Type a student's code into the student edition, and wait until the page is theirs."""
    page.get_by_label("Type your student code").fill(code)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("#student-known")).to_be_visible()
