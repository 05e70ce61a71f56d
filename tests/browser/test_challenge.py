"""The opening puzzle, by mouse, finger and keyboard. It never needs Python."""

import re

import pytest
from playwright.sync_api import expect

import ladders
from ladders.analysis.chain import chain
from ladders.drawing import shapes
from ladders.drawing.layout import Layout
from support.touch import PHONE, swipe

CENTRE = """(board, square) => {
    const number = board.querySelectorAll(".numbers text")[square];
    const [x, y] = ["x", "y"].map((axis) => Number(number.getAttribute(axis)) + 20);
    const centre = new DOMPoint(x, y).matrixTransform(number.ownerSVGElement.getScreenCTM());
    return [centre.x, centre.y];
}"""


@pytest.fixture(scope="module")
def opened(watched_page):
    with watched_page() as page:
        yield page


@pytest.fixture
def puzzle(opened):
    opened.goto("embed/challenge.html")
    yield opened
    assert opened.workers == []


def centre(page, square):
    return page.locator(".challenge .squares").evaluate(CENTRE, square)


def drag(page, start, end, release=True):
    page.mouse.move(*centre(page, start))
    page.mouse.down()
    page.mouse.move(*centre(page, end), steps=2)
    if release:
        page.mouse.up()


def reply(page):
    return page.locator(".replies > :visible").get_attribute("data-when")


def expect_mean_with(page, start, end):
    game = ladders.preset("classic")
    mean = chain(game.replace(board=game.board.adding(start, end))).mean
    expect(page.locator(".after b:visible")).to_have_text(f"{mean:.2f}")


def test_the_mean_answers_during_a_drag_and_the_chute_has_pythons_shape(puzzle):
    def numbers(path):
        return [float(each) for each in re.findall(r"-?[\d.]+", path)]

    for start, end in [(58, 38), (99, 10), (90, 2), (23, 22)]:
        drag(puzzle, start, end, release=False)
        expect_mean_with(puzzle, start, end)
        shape = shapes.chute(Layout(100).spot(start), Layout(100).spot(end))
        for part, path in zip(("slide", "head"), shape, strict=True):
            drawn = puzzle.locator(f".yours .{part}").get_attribute("d")
            assert numbers(drawn) == pytest.approx(numbers(path), abs=0.11)
        puzzle.mouse.up()


def test_each_kind_of_try_gets_its_reply_and_the_board_stays_put(puzzle):
    place = centre(puzzle, 1)
    for ends, expected in [
        ((58, 38), "miss-1"),
        ((47, 30), "taken"),
        ((100, 5), "home"),
        ((84, 28), "loop"),
        ((97, 96), "same"),
        ((10, 90), "miss-2"),
        ((99, 2), "miss-3"),
        ((97, 3), "miss-3"),
        ((30, 28), "ladder"),
        ((23, 29), "hit"),
    ]:
        drag(puzzle, *ends)
        assert (reply(puzzle), centre(puzzle, 1)) == (expected, place)


def test_the_keyboard_can_win_and_a_screen_reader_hears_of_it(puzzle):
    board = puzzle.locator(".challenge .squares")
    for key in ["ArrowUp", "Enter", "Escape", "ArrowUp", "ArrowUp", "ArrowRight", "Enter"]:
        board.press(key)
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        board.press(key)
    expect_mean_with(puzzle, 24, 22)
    expect(puzzle.locator("#announcer")).to_have_text(re.compile(r"You found one.*shorter", re.S))


def test_a_finger_taps_a_chute_and_moves_its_end_by_holding_it_but_not_by_swiping(new_page):
    page = new_page(**PHONE)
    page.goto("index.html")
    for square in (31, 12):
        page.touchscreen.tap(*centre(page, square))
    expect_mean_with(page, 31, 12)
    (x, y), (to_x, to_y) = centre(page, 12), centre(page, 27)
    swipe(page, (x, y), (to_x - x, to_y - y), hold=0.5)
    expect_mean_with(page, 31, 27)
    assert (reply(page), page.evaluate("scrollY")) == ("hit", 0)

    swipe(page, centre(page, 27), (0, -100))
    page.wait_for_function("scrollY > 50")
    expect_mean_with(page, 31, 27)
    page.get_by_role("link", name="Why does it work?").click()
    expect(page.locator("#worth > h2")).to_be_in_viewport()


def test_with_no_script_it_shows_the_chute_that_the_button_would(puzzle, new_page):
    expect(puzzle.locator(".yours")).to_be_hidden()
    puzzle.get_by_role("button", name="Show me one").click()
    still = new_page(java_script_enabled=False)
    still.goto("embed/challenge.html")
    for page in (puzzle, still):
        assert reply(page) == "shown"
        expect(page.locator(".yours")).to_be_visible()
        expect_mean_with(page, 81, 74)


def test_late_fonts_do_not_move_the_board_on_a_phone(new_page):
    page, waiting = new_page(**PHONE), []
    page.route("**/*.woff2", lambda route: waiting.append(route))
    page.goto("index.html", wait_until="domcontentloaded")
    before = centre(page, 1)
    assert waiting
    page.unroute("**/*.woff2")  # Which lets the waiting requests go on.
    page.evaluate("document.fonts.ready")
    assert centre(page, 1) == pytest.approx(before, abs=1)


def test_an_edition_without_it_keeps_a_plain_opening(student_site):
    html = (student_site / "index.html").read_text("utf-8")
    assert 'data-figure="challenge"' not in html
    assert "Take the first spin" in html
