import pytest

from ladders.formats.boards import read_board
from support.board_texts import BOARD, CLEAR, SEPARATORS, WITH_A_WARNING, each


@pytest.mark.parametrize("separator", SEPARATORS)
def test_pairs_are_read_with_any_separator(separator):
    reading = read_board(each("{s}" + separator + "{e}"))
    assert (reading.game.board, reading.warnings) == (BOARD, ())


@pytest.mark.parametrize("text", CLEAR.values(), ids=CLEAR)
def test_a_clear_text_is_read_without_a_warning(text):
    reading = read_board(text)
    assert (reading.game.board, reading.warnings) == (BOARD, ())


@pytest.mark.parametrize(("text", "warning"), WITH_A_WARNING.values(), ids=WITH_A_WARNING)
def test_a_doubtful_text_is_read_with_a_warning(text, warning):
    reading = read_board(text)
    assert reading.game.board == BOARD
    assert warning in reading.warnings[0]


def test_a_numbered_row_that_looks_like_a_jump_and_its_length_stays_numbered():
    assert read_board("1,5,31\n2,60,58").game.board.jumps == ((5, 31), (60, 58))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_gives_the_same_board_and_line_numbers(encoding, line_end):
    text = "Échelles\n" + each("{s}\xa0–\xa0{e}")
    reading = read_board(text.replace("\n", line_end).encode(encoding))
    assert reading.game.board == BOARD
    assert reading.warnings[0].startswith("Line 4: 58→17 is called a ladder")
