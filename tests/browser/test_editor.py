import json
import re

import pytest
from playwright.sync_api import expect

from ladders import chain, preset
from ladders.figures.editor import MOST_BYTES
from support.essay import live, open_running
from support.frames import iframe, parent_page
from support.touch import swipe

CLASSIC = preset("classic")
FIGURE = '[data-figure="editor"]'


@pytest.fixture(scope="module")
def started(watched_page):
    with watched_page(has_touch=True) as page:
        open_running(page)
        yield page


@pytest.fixture
def essay(started):
    started.locator("[data-reset]").first.click()
    expect_board(started, CLASSIC.board)
    show_board(started)
    return started


def show_board(page):
    page.locator(f"{FIGURE} .squares").evaluate(
        "board => board.scrollIntoView({block: 'center', behavior: 'instant'})"
    )


def spot(page, square, across=23, down=26):
    """A point in a square, by default where jumps meet it. Its corner is at 0, 0."""
    return (
        page.locator(f"{FIGURE} g.numbers text")
        .nth(square)
        .evaluate(
            """(number, [across, down]) => {
            const [x, y] = ["x", "y"].map((name) => Number(number.getAttribute(name)));
            const toScreen = number.ownerSVGElement.getScreenCTM();
            const point = new DOMPoint(x + across, y + down).matrixTransform(toScreen);
            return [point.x, point.y];
        }""",
            [across, down],
        )
    )


def hold(page, start, to):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*to, steps=4)


def mean_of(board):
    return f"{chain(CLASSIC.replace(board=board)).mean:.2f}"


def expect_board(page, board):
    """The page's mean is CPython's for this board, and the figure has drawn its jumps."""
    expect(live(page, "mean")).to_have_text(mean_of(board))
    expect(page.locator(FIGURE)).to_have_attribute("aria-busy", "false")
    grips = page.locator(f"{FIGURE} [data-grip$=whole]")
    drawn = grips.evaluate_all("handles => handles.map((handle) => handle.dataset.grip)")
    assert drawn == [f"{start} {end} whole" for start, end in board.jumps]


def test_a_chute_dragged_before_python_has_started_gives_cpythons_mean(page):
    page.goto("index.html")
    show_board(page)
    expect(page.locator("html")).to_have_attribute("data-python", "idle")
    hold(page, spot(page, 87), spot(page, 89))
    assert page.locator("#editor-tether").get_attribute("d")
    page.mouse.up()
    expect_board(page, CLASSIC.board.removing(87).adding(89, 24))
    expect(page).to_have_url(re.compile("89-24"))


def test_a_jump_slides_by_its_middle_with_a_live_preview_and_is_one_step_to_undo(essay):
    slid = CLASSIC.board.removing(71).adding(70, 90)
    hold(essay, spot(essay, 90), spot(essay, 71))
    expect(essay.locator(f"{FIGURE} b.mean")).to_have_text(mean_of(slid))
    expect(essay.locator(f"{FIGURE} .gains tspan")).to_have_count(100)
    expect(live(essay, "mean")).to_have_text("39.23")
    essay.mouse.up()
    expect_board(essay, slid)
    essay.keyboard.press("Control+z")
    expect_board(essay, CLASSIC.board)
    essay.get_by_role("button", name="Redo").click()
    expect_board(essay, slid)


@pytest.mark.parametrize("ending", ["outside", "escape", "illegal"])
def test_a_drag_that_comes_to_nothing_leaves_the_board_as_it_was(essay, ending):
    hold(essay, spot(essay, 87), spot(essay, 89))
    expect(essay.locator(f"{FIGURE} .holding")).to_be_visible()
    if ending == "escape":
        essay.keyboard.press("Escape")
    else:
        essay.mouse.move(*(spot(essay, 16) if ending == "illegal" else (-20, 300)))
    essay.mouse.up()
    said = "from 16 to 6 already starts there" if ending == "illegal" else "Nothing was changed"
    expect(essay.locator(".editor-news")).to_contain_text(said)
    expect(essay.locator(f"{FIGURE} .holding")).to_have_count(0)
    expect_board(essay, CLASSIC.board)


def test_a_drag_released_outside_its_frame_ends(watched_page, site):
    with parent_page(watched_page, site, iframe("embed/editor.html")) as page:
        page.goto("parent.html")
        frame = page.frames[1]
        frame.locator('[data-grip="87 24 start"]').hover()
        page.mouse.down()
        page.mouse.move(1200, 300, steps=8)
        expect(frame.locator(f"{FIGURE} .holding")).to_be_visible()
        page.mouse.up()
        page.mouse.move(300, 300, steps=4)
        expect(frame.locator(".editor-news")).to_contain_text("Nothing was changed")
        expect_board(frame, CLASSIC.board)


def test_a_finger_drags_a_handle_that_it_has_held_or_tapped(essay):
    def drag(start, end, **how):
        (x, y), (to_x, to_y) = spot(essay, start), spot(essay, end)
        swipe(essay, (x, y), (to_x - x, to_y - y), steps=4, **how)

    drag(24, 57, hold=0.5, ending="touchCancel")
    expect(essay.locator(".editor-news")).to_contain_text("Nothing was changed")
    drag(24, 57, hold=0.5)
    expect_board(essay, CLASSIC.board.removing(87).adding(87, 57))
    essay.touchscreen.tap(*spot(essay, 57))
    expect(essay.locator(f"{FIGURE} .holding")).to_be_visible()
    drag(57, 17)
    expect_board(essay, CLASSIC.board.removing(87).adding(87, 17))


def test_taps_add_move_and_remove_jumps(essay):
    for square in (99, 3, 16, 17):
        essay.touchscreen.tap(*spot(essay, square))
    board = CLASSIC.board.adding(99, 3).removing(16).adding(17, 6)
    expect_board(essay, board)
    essay.touchscreen.tap(*spot(essay, 98))
    essay.locator("#editor-remove").tap()
    expect_board(essay, board.removing(98))


def test_two_clicks_add_a_jump_though_another_passes_over_the_first_square(essay):
    for square in (90, 10):
        essay.mouse.click(*spot(essay, square))
    expect_board(essay, CLASSIC.board.adding(90, 10))


def test_house_rules_are_set_from_the_editor(essay):
    figure = essay.locator(FIGURE)
    figure.get_by_text("House rules").click()
    figure.get_by_label("The highest face spins again").check()
    figure.get_by_label("A third highest face").select_option("undo")
    figure.get_by_label("Spin needed to start").select_option("6")
    expect(live(essay, "mean")).to_have_text("38.56")


def test_the_keyboard_slides_and_removes_a_jump(essay):
    essay.mouse.move(*spot(essay, 4))
    essay.locator(f"{FIGURE} .squares").focus()
    for key in ["Enter", "Enter", "ArrowRight"]:
        essay.keyboard.press(key)
    slid = CLASSIC.board.removing(4).adding(5, 15)
    expect(essay.locator(f"{FIGURE} .readout")).to_contain_text(f"Mean {mean_of(slid)} turns")
    essay.keyboard.press("Enter")
    expect_board(essay, slid)
    expect(essay.locator("#announcer")).to_contain_text("It is now a ladder from 5 to 15.")
    essay.keyboard.press("Delete")
    expect_board(essay, slid.removing(5))
    expect(essay.locator(f"{FIGURE} .squares")).to_be_focused()


def test_a_board_is_pasted_opened_and_saved_and_a_bad_one_loses_nothing(essay):
    figure = essay.locator(FIGURE)
    figure.get_by_text("Paste or open a board").click()
    figure.locator("textarea").fill("3 to 22\n5 to 500")
    figure.get_by_role("button", name="Read the text").click()
    expect(figure.locator("#editor-unread")).to_contain_text("Line 2")
    expect(figure.locator("textarea")).to_have_value("3 to 22\n5 to 500")

    def open_file(data):
        file = {"name": "board.csv", "mimeType": "text/csv", "buffer": data}
        figure.locator("input[type=file]").set_input_files(file)

    open_file(b" " * (MOST_BYTES + 1))
    expect(figure.get_by_role("alert")).to_contain_text("board.csv is too long")
    expect_board(essay, CLASSIC.board)
    with essay.expect_request("**/decoder-*.zip"):  # Pasted text has not needed it.
        open_file("# 梯子と蛇の盤です\n4 25".encode("shift_jis"))
    expect(figure.locator(".editor-offer")).to_contain_text("4→25")
    open_file("from\tto\r\n3\t22\r\n97\t12\r\n".encode("utf-16"))
    expect(figure.locator(".editor-offer")).to_contain_text("Read 1 ladder (3→22)")
    expect(figure.locator(".offered .jump")).to_have_count(2)
    expect(live(essay, "mean")).to_have_text("39.23")
    figure.get_by_role("button", name="Play this board").press("Enter")
    expect(figure.get_by_text("Paste or open a board")).to_be_focused()
    expect_board(essay, CLASSIC.board.with_jumps({3: 22, 97: 12}))

    figure.get_by_role("button", name="Save").click()
    with essay.expect_download() as download:
        figure.get_by_role("button", name="The game (JSON)").click()
    assert json.loads(download.value.path().read_text())["jumps"] == {"3": 22, "97": 12}


def test_the_first_move_of_a_drag_is_drawn_once(essay):
    essay.mouse.move(*spot(essay, 98))
    essay.mouse.down()
    figure = essay.locator(FIGURE)
    figure.evaluate(
        """figure => {
        window.means = [];
        figure.addEventListener("drawn", () => means.push(figure.querySelector("dd").innerText));
    }"""
    )
    essay.mouse.move(*spot(essay, 90))
    moved = mean_of(CLASSIC.board.removing(98).adding(90, 78))
    expect(figure.locator("dd").first).to_have_text(moved)
    assert set(essay.evaluate("means")) == {moved}
    essay.keyboard.press("Escape")
    essay.mouse.up()


def test_a_pasted_board_is_previewed_whole_on_a_laptop(essay):
    size = essay.viewport_size
    essay.set_viewport_size({"width": 1280, "height": 720})
    essay.locator("#editor-import").evaluate("fold => { fold.open = true }")
    essay.locator("#editor-text").fill("3 22\n97 1")
    for edge in ("start", "end"):
        essay.locator("#editor-text").evaluate("(it, block) => it.scrollIntoView({block})", edge)
        essay.locator("[data-read]").click()
        for part in (".offered .squares", "#editor-offer"):
            expect(essay.locator(part)).to_be_in_viewport(ratio=0.99)
        essay.get_by_role("button", name="Keep mine").click()
    essay.set_viewport_size(size)
