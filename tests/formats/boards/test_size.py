"""A board's size where a program declares it, and what is said when nothing gives it."""

import json

import pytest

from ladders import Board, Game, GameError, board_json, preset, read_board
from support.commands import run

JUMPS = "\n4 19\n11 27\n23 6\n"
SMALL = Board({4: 19, 11: 27, 23: 6}, size=30)


@pytest.mark.parametrize(
    "declaration",
    [
        "private static final int BOARD_SIZE = 30;",
        "pub const BOARD_SIZE: usize = 30;",
        "unsigned int NUM_SQUARES = 30;",
        "BOARD_SIZE: int = 30",
        "self.board_size = 30",
        "val size = 30",
        "#define ROWS 5\n#define COLS 6",
        "int numRows = 5, numCols = 6;",
        '{"columns": 6.0, "name": "A long title that parts the two", "rows": "5"}',
        "5 rows, 6 columns",
        "The board has 5 rows and 6 columns.",
    ],
)
def test_a_declaration_gives_the_size(declaration):
    reading = read_board(declaration + JUMPS)
    assert (reading.game.board, reading.warnings) == (SMALL, ())


@pytest.mark.parametrize(
    "other",
    [
        "export const GRID_SIZE = 10",
        "export const BOARD_SIZE = 600",
        "#define CELL_SIZE 50",
        "font size = 50",
        "Rows: 3 Columns: 2",
        "#define BOARD_SIZE 30\n#define NUM_CELLS 36",
    ],
)
def test_a_measure_of_something_else_is_not_taken_and_the_size_is_said_to_be_assumed(other):
    reading = read_board(other + JUMPS)
    assert reading.game.board.size == 100
    assert "100 was assumed" in reading.warnings[0]


def test_a_size_that_is_given_needs_no_warning():
    assert read_board(JUMPS, size=100).warnings == read_board("?jumps=4-19,23-0").warnings == ()
    assert read_board(board_json(Game(Board({4: 19, 23: 0})))).warnings == ()


@pytest.mark.parametrize(
    "record",
    [
        lambda square, end: {"id": square, "to": end},
        lambda square, end: {"number": square, "snake" if square == 23 else "ladder": end},
        lambda square, end: {"id": square, "to": end or 0},
        lambda square, end: {"id": square, "jump": end and {"start": square, "end": end}},
        lambda square, end: {"square": square, "jump": end and {"target": end}},
    ],
)
def test_a_record_for_each_square_gives_the_jumps_and_the_size(record):
    records = [record(square, SMALL.destinations.get(square)) for square in range(1, 31)]
    reading = read_board(json.dumps(records))
    assert (reading.game.board, reading.warnings) == (SMALL, ())


def test_a_number_in_those_records_that_is_not_understood_is_reported():
    records = [{"id": square, "warp": 2, "to": 9 * (square == 4)} for square in range(1, 31)]
    assert "warp" in read_board(json.dumps(records)).warnings[0]


@pytest.mark.parametrize(
    "record", [lambda a, b: {"from": a, "to": b}, lambda a, b: {"jump": {"start": a, "end": b}}]
)
def test_numbered_jumps_are_not_taken_for_squares(record):
    records = [{"id": n, **record(*jump)} for n, jump in enumerate(preset().board.jumps, 1)]
    assert read_board(json.dumps(records)).game == preset()


def test_assignments_may_share_a_line():
    assert read_board("hops[4] = 19; hops[11] = 27\nhops[23] = 6", size=30).game.board == SMALL


@pytest.mark.parametrize("command", ["analyze", "simulate"])
@pytest.mark.parametrize("name", ["empty", "tiny"])
def test_a_commands_json_is_read_back(command, name):
    assert read_board(run(command, name, "--json").out).game == preset(name)


def test_the_released_wording_of_the_rules_is_read_however_the_page_words_them():
    text = "3 62\nhighest face spins again, a third in a row undoes the turn, 6 needed to start"
    assert read_board(text).game == Game(Board({3: 62}), again=True, third="undo", opening=6)


def test_a_loop_is_reported_on_the_line_where_it_starts():
    with pytest.raises(GameError, match=r"^Line 2: The jumps 22→40→22"):
        read_board("3 22\n22 40\n40 22")
