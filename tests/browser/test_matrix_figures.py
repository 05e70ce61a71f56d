"""The figures made of matrices and boards, each used by pointer and by keyboard."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders.formats.boards import matrix_csv
from ladders.game.presets import preset
from support.essay import open_running, settle


@pytest.fixture(scope="module")
def still(watched_page):
    """An essay on a touch screen, to which Python never comes."""
    with watched_page(has_touch=True) as page:
        page.context.route("**/*.zip", lambda _: None)
        page.goto("index.html")
        yield page


@pytest.fixture(scope="module")
def essay(watched_page):
    with watched_page() as page:
        open_running(page)
        yield page


def named(page, name):
    return page.locator(f'[data-figure="{name}"]')


def cell(heatmap, row, column, size=101):
    """Where an entry lies within a heatmap, for a locator's `position`."""
    side = heatmap.bounding_box()["width"] / size
    return {"x": (column + 0.5) * side, "y": (row + 0.5) * side}


def square(board, number):
    box, corner = board.bounding_box(), board.locator(".numbers text").nth(number).bounding_box()
    return {"x": corner["x"] - box["x"] + 12, "y": corner["y"] - box["y"] + 12}


def readout(picture):
    return picture.locator("xpath=../p[@class='readout']")


def test_a_square_lights_its_row_and_its_arrows_without_python(still):
    pair = named(still, "matrix").locator(".lit-pair")
    board, chances = pair.locator(".squares"), pair.locator(".chance")
    expect(chances).to_have_text(["1/6", "1/6", "1/6", "1/3", "1/6"])
    board.hover(position=square(board, 97))
    expect(pair.locator(".lit-row")).to_have_attribute("y", "97")
    expect(chances).to_have_text(["1/6", "1/6", "1/2", "1/6"])
    expect(pair.locator(".jump:not(.faded)")).to_have_attribute("data-jump", "98")
    still.mouse.move(0, 0)
    expect(readout(board)).to_contain_text("two spins reach 53")
    board.tap(position=square(board, 25))
    expect(pair.locator(".lit-row")).to_have_attribute("y", "25")
    board.press("ArrowRight")
    expect(pair.locator(".lit-row")).to_have_attribute("y", "26")


def test_an_entry_lights_its_square_and_its_own_arrow_without_python(still):
    pair = named(still, "matrix").locator(".lit-pair")
    matrix = pair.locator(".cells")
    matrix.hover(position=cell(matrix, 50, 67))
    expect(readout(matrix)).to_have_text("From 50 to 67 in one turn: 1/6.")
    expect(pair.locator("[data-to]:not(.faded)")).to_have_attribute("data-to", "67")
    matrix.press("ArrowDown")
    expect(readout(pair.locator(".squares"))).to_contain_text("From 51:")


def test_board_diagram_and_matrix_light_each_other_without_python(still):
    small = named(still, "small-chain")
    board, matrix, state = (small.locator(part) for part in (".squares", ".cells", ".state.lit"))
    board.tap(position=square(board, 4))
    expect(state).to_have_attribute("data-state", "4")
    expect(small.locator(".lit-row")).to_have_attribute("y", "2")
    small.locator(".state[data-state='7'] .state-name").tap()
    expect(small.locator(".spins.lit")).to_have_attribute("data-state", "7")
    expect(small.locator(".told > :visible")).to_contain_text("the chute from 8 to 4")
    matrix.tap(position=cell(matrix, 3, 1, size=6))
    expect(state).to_have_attribute("data-state", "5")
    expect(state.locator("[data-to]:not(.faded)")).to_have_attribute("data-to", "1")
    board.tap(position=square(board, 2))
    expect(small.locator(".told > :visible")).to_contain_text("No turn ends on 2")
    expect(small.locator(".lit-row")).to_be_hidden()


def test_the_keyboard_lights_a_states_equation_without_python(still):
    equations = named(still, "equations")
    equations.get_by_role("img", name="From 1,").press("Tab")
    expect(equations.locator("tr.lit")).to_have_attribute("data-state", "4")


def test_the_equations_are_swept_and_solved(essay):
    equations = named(essay, "equations")
    equations.get_by_role("button", name="Sweep").click()
    expect(equations.get_by_role("slider")).to_have_value("4")
    equations.get_by_role("button", name="Solve").press("Enter")
    expect(equations.locator("td b")).to_have_text(["7.00", "7.00", "8.00", "7.00", "5.00", "0.00"])


def test_the_fundamental_matrix_of_the_pages_game_reads_out_by_its_own_squares(essay):
    fundamental = named(essay, "fundamental")
    fundamental.get_by_label("The page’s game").click()
    expect(fundamental).to_contain_text("81 transient states")
    matrix = fundamental.locator(".cells").last
    matrix.hover(position=cell(matrix, 80, 80, size=81))
    expect(readout(matrix)).to_contain_text("a turn on 99 about 6 times")


def test_the_small_matrix_is_raised_to_a_power(essay):
    powers = named(essay, "powers")
    powers.get_by_role("slider").press("End")
    expect(powers.locator(".power")).to_contain_text("1024")


def test_the_matrix_saves_in_the_exercises_order(essay):
    matrix = named(essay, "matrix")
    matrix.get_by_role("button", name="Save").click()
    with essay.expect_download() as saved:
        matrix.get_by_role("button", name="exercise’s order").press("Enter")
    assert Path(saved.value.path()).read_text() == matrix_csv(preset("classic"), exercise=True)


def test_the_crowd_is_scrubbed_and_played(essay):
    flow = named(essay, "flow")
    told = readout(flow.locator(".squares"))
    flow.get_by_role("button", name="3 turns").click()
    expect(told).to_contain_text("After 3 turns")
    flow.get_by_role("slider").press("ArrowLeft")
    expect(told).to_contain_text("After 2 turns")
    flow.get_by_role("button", name="Play", exact=True).click()
    expect(told).not_to_contain_text("After 2 turns")
    flow.get_by_role("button", name="Pause").press("Enter")
    expect(flow.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_exact_fraction_unfolds_and_fits_a_phone(essay):
    expected = named(essay, "expected")
    expected.get_by_text("The mean as an exact fraction").press("Enter")
    expect(expected.locator(".fraction")).to_contain_text("225,837,582,538,403")
    width = "p => { p.style.maxWidth = '280px'; return p.scrollWidth; }"
    assert expected.locator(".fraction").evaluate(width) <= 280
    expected.get_by_text("The mean as an exact fraction").click()
    settle(essay)


def test_the_found_board_loses_its_chutes_and_gets_them_back(essay):
    wall = named(essay, "wall")
    wall.get_by_role("checkbox").click()
    expect(wall).to_contain_text("14.84")
    wall.get_by_role("checkbox").press("Space")
    expect(wall).to_contain_text("form a wall")
