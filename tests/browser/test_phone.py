"""A phone: a scroll changes nothing, a slide does, and what answers a touch is in sight."""

import random

import pytest
from playwright.sync_api import expect

from support.essay import open_running, settle
from support.touch import PHONE, swipe


@pytest.fixture(scope="module")
def phone(watched_page):
    with watched_page(**PHONE) as page:
        open_running(page)
        yield page


def figure(page, name):
    return page.locator(f'[data-figure="{name}"]')


def to_top(element):
    element.evaluate("element => element.scrollIntoView()")


def centred(element, across=0.5):
    """Bring an element to the middle of the screen, and return a point on it."""
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


MOVABLE = "input[type=range], [role=application], [data-grip], [data-handle], .ends rect, .state"
SHOWN = """figure => figure.innerHTML + [...figure.querySelectorAll("input")].map(i => i.value)"""


def test_a_swipe_from_anywhere_on_any_figure_scrolls_the_page_and_changes_nothing(phone):
    rng = random.Random(31)
    phone.get_by_role("button", name="Show me one").tap()
    figures, address = phone.locator("[data-figure]").all(), phone.url
    assert len(figures) > 20
    for each in figures:
        name, before = each.get_attribute("data-figure"), each.evaluate(SHOWN)
        movable = each.locator(MOVABLE).filter(visible=True).all()
        for part in [each, *rng.sample(movable, min(len(movable), 4))]:
            x, y = centred(part, rng.uniform(0.2, 0.8))
            top = phone.evaluate("scrollY")
            by = rng.uniform(-50, 50), rng.choice([-80, 80]) if top > 80 else -80
            swipe(phone, (x, y + rng.uniform(-4, 4)), by, steps=3)
            phone.wait_for_function("top => scrollY != top", arg=top, timeout=5000)
        settle(phone)
        assert each.evaluate(SHOWN) == before, name
    assert phone.url == address


def test_a_finger_drags_the_cut_off_by_its_handle_and_slides_or_taps_its_slider(phone):
    lengths = figure(phone, "distribution")
    slider = lengths.get_by_role("slider")
    for gesture in (
        lambda: swipe(phone, centred(lengths.locator(".grip")), (-100, 5)),
        lambda: swipe(phone, centred(slider, 0.2), (150, 5)),
        lambda: slider.tap(),
    ):
        before = slider.get_attribute("value")
        gesture()
        expect(slider).not_to_have_attribute("value", before)
        settle(phone)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("matrix", [".squares", ".board > .readout", ".cells"]),
        ("landscape", [".map", ".one-board", ".stats", ".controls"]),
        ("metropolis", [".choice", ".map", ".ledger", ".plot"]),
    ],
)
def test_a_picture_shares_the_screen_with_what_it_answers(phone, name, parts):
    to_top(figure(phone, name))
    docks = figure(phone, name).locator(".dock").all()
    floor = min([PHONE["viewport"]["height"], *(dock.bounding_box()["y"] for dock in docks)])
    for part in parts:
        box = figure(phone, name).locator(part).bounding_box()
        assert box["y"] + box["height"] <= floor, part


def test_no_sentence_under_the_board_moves_the_matrix(phone):
    heights = (
        figure(phone, "matrix")
        .locator(".board")
        .evaluate(
            """board => JSON.parse(board.firstElementChild.dataset.readout).map(sentence => {
            board.lastElementChild.textContent = sentence;
            return board.offsetHeight;
        })"""
        )
    )
    assert len(set(heights)) == 1


def test_what_the_editor_made_of_a_text_comes_into_sight(phone):
    editor = figure(phone, "editor")
    editor.get_by_text("Paste or open a board").tap()
    for text, result in [("3 22\n27 1", "[data-action=accept]"), ("3 3", "#editor-unread")]:
        editor.locator("textarea").fill(text)
        read = editor.get_by_role("button", name="Read the text")
        read.evaluate("button => button.scrollIntoView({block: 'end'})")
        read.tap()
        expect(editor.locator(result)).to_be_in_viewport(ratio=0.99)
    editor.get_by_text("Paste or open a board").tap()


def test_pythons_progress_covers_no_control(new_page):
    page = new_page(**PHONE)
    page.route("**/*.zip", lambda _: None)
    page.goto("index.html")
    to_top(figure(page, "play"))
    page.get_by_role("button", name="Spin", exact=True).tap()
    expect(page.locator("[data-status]")).to_be_visible()
    status = page.locator("[data-status]").bounding_box()
    assert status["y"] + status["height"] <= page.locator(".bar").bounding_box()["y"]
