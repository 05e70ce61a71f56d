import pytest

from ladders.errors import GameError
from ladders.formats.boards import read_board
from ladders.formats.text import MAX_FILE_BYTES
from ladders.game.board import Board
from ladders.game.presets import preset
from ladders.game.rules import Game
from ladders.game.settings import Settings

HOUSE = Game(Board({5: 31, 140: 17}, size=150, start=1), "2d6", "bounce", again=True)
LADDER_STARTS = "36, 4, 51, 71, 80, 21, 9, 1, 28"
CHUTE_STARTS = "56, 64, 16, 93, 95, 98, 48, 49, 62, 87"


@pytest.mark.parametrize(
    "text",
    [
        '{"size": 150, "start": 1, "spinner": "2d6", "finish": "bounce", "again": true,'
        ' "ladders": [{"start": 5, "finish": 31}], "chutes": {"140": 17}}',
        "BOARD_SIZE = 150\nSTART = 1\nDICE = '2d6'\nFINISH = 'bounce'\nAGAIN = True\n"
        "JUMPS = {5: 31, 140: 17}",
        "rules:\n  spinner: 2d6\n  finish: Bounce\n  again: yes\nsize: 150\nstart: 1\n5 31\n140 17",
        "150 squares, start on 1, dice 2d6, bounce finish, highest face spins again\n5-31, 140-17",
        "size,150\nstart square,1\nspinner,2d6\nfinish,bounce\nagain,TRUE\n\nto,from\n31,5\n17,140",
        "size;150\nstart;1\nto;from\n31;5\n17;140\nspinner;2d6\nfinish;bounce\nagain;1",
        f"https://example.edu/index.html?{Settings(HOUSE).to_link()}&utm_source=x#editor",
        Settings(HOUSE).to_link(),
    ],
)
def test_a_file_can_carry_its_size_and_rules(text):
    reading = read_board(text)
    assert (reading.game, reading.warnings) == (HOUSE, ())


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("spinner 8", "8"),
        ("spinner: 1-8", "8"),
        ("spinner: 1..8", "8"),
        ("die = d8", "8"),
        ("faces = c(1, 1, 2, 5)", "1,1,2,5"),
        ("spinner: 1,1,2,5", "1,1,2,5"),
        ('spinner = "1,2"', "2"),
        ('spinner = "3,"', "3,"),
        ("spinner = [3]", "3,"),
        ('"dice": {"sides": 8}', "8"),
    ],
)
def test_a_spinner_is_a_size_a_range_dice_or_faces(written, name):
    assert read_board(f"{written}\n5 31").game.spinner.name == name


@pytest.mark.parametrize("title", ["Ladders on a 5x8 board", "Board: 5 x 8", "A 40-square game"])
def test_a_title_can_give_the_size(title):
    assert read_board(f"{title}\n5 31").game.board == Board({5: 31}, size=40)


def test_given_rules_win_over_the_file_and_the_file_over_the_default():
    text = "size: 100\nspinner: 4\nagain: true\n5 150"
    game = read_board(text, size=200, again=False, default=HOUSE).game
    assert game == Game(Board({5: 150}, size=200, start=1), 4, "bounce")


@pytest.mark.parametrize("text", ["3 22\nopening: none", '{"opening": null, "jumps": {"3": 22}}'])
def test_a_file_can_turn_off_the_defaults_house_rule(text):
    assert read_board(text, default=preset().replace(opening=6)).game == Game(Board({3: 22}))


def test_a_start_and_an_end_beside_the_jumps_are_not_a_ladder():
    reading = read_board('{"start": 1, "end": 64, "ladders": {"5": 31}}')
    assert reading.game.board == Board({5: 31}, size=64, start=1)
    assert "size of the board" in reading.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        f"ladder_start <- c({LADDER_STARTS})\nchute_start <- c({CHUTE_STARTS})",
        f"snake_starts = [{CHUTE_STARTS}]\nladder_starts = [{LADDER_STARTS}]",
        f"make_board(ladder_start = c({LADDER_STARTS}), chute_start = c({CHUTE_STARTS}))",
        f"> ladder_start\n[1] {LADDER_STARTS}\n> chute_start\n [1] {CHUTE_STARTS}".replace(",", ""),
        "index.html?board=course",
        "board: course",
    ],
)
def test_the_exercises_two_vectors_imply_its_lengths_and_its_finish(text):
    assert read_board(text, default=preset("modern")).game == preset("course")


@pytest.mark.parametrize("text", ["{}", "[]", '{"ladders": {}, "chutes": []}', "?jumps="])
def test_an_empty_list_is_a_board_without_jumps(text):
    assert read_board(text).game == preset("empty")


@pytest.mark.parametrize("lid", ["2-4 players", "For 2 to 4 Players", "3–7 years"])
def test_the_numbers_on_a_box_lid_are_not_jumps(lid):
    reading = read_board(f"{lid}\n5 31")
    assert reading.game.board == Board({5: 31})
    assert reading.warnings == (f"Line 1: “{lid}” was skipped: it is not a jump or a rule.",)


@pytest.mark.parametrize(
    "sentence",
    [
        "Roll 1 to 6.",
        "Squares are numbered from 1 to 64.",
        "Players start on square 1 and finish on square 64.",
    ],
)
def test_a_sentence_about_something_else_is_reported_and_is_no_jump(sentence):
    reading = read_board(f"5 31\n{sentence}")
    assert reading.game.board == Board({5: 31})
    (warning,) = reading.warnings
    assert warning.startswith(f"Line 2: “{sentence[:20]}")


def test_rules_can_be_written_as_a_leaflet_has_them():
    reading = read_board(
        "Start on square 1.\nIf you land on 5, go up to 31. When you land on 58, slide down to 17."
    )
    assert (reading.game.board, reading.warnings) == (Board({5: 31, 58: 17}, start=1), ())


def test_the_square_that_you_land_on_is_the_start():
    assert read_board("Go to,If you land on\n31,5").game.board == Board({5: 31})


def test_a_heading_may_count_its_jumps_in_brackets():
    assert read_board("Ladders (2): 5-31, 42-77").game.board == Board({5: 31, 42: 77})


@pytest.mark.parametrize(
    ("text", "jumps"),
    [
        ("Snake at 80 leads to 1 Snake at 76 leads to 27", {80: 1, 76: 27}),
        ("Ladder from 3 to 22\nAlso a long one from 28 to 84", {3: 22, 28: 84}),
        ("ladders = {1: 14 -> 83}", {14: 83}),
        ("Ladders(1) 38-51\n2) 21-28", {38: 51, 21: 28}),
        ("Chutes: 1. 93 47\n2. 56 37", {93: 47, 56: 37}),
        ("37 68 31 46\n\n64 24", {37: 68, 31: 46, 64: 24}),
    ],
)
def test_a_number_that_counts_or_a_list_that_runs_on_loses_no_jump(text, jumps):
    assert read_board(text).game.board == Board(jumps)


def test_a_chained_jump_is_followed_with_a_note():
    (note,) = read_board("42 77\n5 42").warnings
    assert note.startswith("Line 2: The ladder from 5 ends on 42")


def test_the_summary_shows_the_jumps_and_the_rules():
    assert read_board("5 31, 58 17, 91 64").summary == (
        "Read 1 ladder (5→31) and 2 chutes (58→17 91→64): "
        "custom board (100 squares, 1 ladder, 2 chutes), spinner 1–6, exact finish."
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5 31\n90 130", "Line 2: The ladder from 90 to 130 ends off the board.*give its size"),
        ("5 31\n\n5 40", "Line 3: Two jumps start on 5, one to 31 and one to 40"),
        ("5 31\n20 40\n40 20", "Line 2: The jumps 20→40→20 form a loop"),
        ("100 5", "Line 1: .* starts on the last square, 100"),
        ("[\n[5, 31],\n[7, 7]]", "Line 3: The jump from 7 ends where it starts"),
        ("{5: 26, 58: -41}", "Line 1: The chute from 58 to -41 ends off the board"),
        ("5 31\n42\n58 17", "Line 2: “42” lacks an end"),
        ("5 31\n1\n58 17", "Line 2: “1” lacks an end"),
        ("3\n5 31\n58 17", "Line 1: “3” lacks an end"),
        ("5 31, 42, 58 17, 91", "Line 1: “42” lacks an end"),
        ("1-38, 4", "Line 1: “4” lacks an end"),
        ("5 -> 31 -> 42 -> 77", "Line 1: 5, 31 and 42 run together"),
        ("from,to\n5,\n,77", "Line 2: “5” lacks an end"),
        ("from,5,,58\nto,31,77,17", "Line 2: “77” lacks a start"),
        ('[{"from": 5},\n{"to": 31}]', "Line 1: “5” lacks an end"),
        ("from,to\n5,31\n42,seventy", "Line 3: A square is a whole number, not “seventy”"),
        ("from,to\n5,31\nabout 42,77", "Line 3: A square is a whole number, not “about 42”"),
        ("5 31.5", "Line 1: A square is a whole number, not “31.5”"),
        ("5 1e99", "Line 1: “1e99” is too large"),
        ("from,to\n5,31\n42,77,80,2", "Line 3: “42,77,80,2” has 4 cells, where 2"),
        ("from,to\n1,38,37\n4,14,10", "Line 2: “1,38,37” has 3 cells, where 2"),
        ("from,to\n5,31\n#DIV/0!,77", "Line 3: A square is a whole number, not “#DIV/0!”"),
        ("5,42,58\n31,77,17", "Line 1: “5,42,58” has three numbers"),
        ("To,Where\n31,5", "Line 1: Which of “To,Where” is the start"),
        ("Ladders from 5, 42 to 31, 77", "Line 1: “5” lacks an end"),
        ("Ladders from 5, 9 and 42 to 31, 20 and 77", "Line 1: “5” lacks an end"),
        ("Ladders at 5 and 42", "Line 1: “5” lacks an end"),
        ("Square 5: climb 26 squares. Square 58: go back 41.", "Line 1: “58” lacks an end"),
        ("5 31\nspinner: 1, 2, ..., 8", "Line 2: Write the spinner as"),
        ("my board.csv", "only names a file or page"),
        ("https://example.edu/board", "only names a file or page"),
        ("If you land on 5, climb 26.", "Line 1: “5” lacks an end"),
        ("8 by 10\n5 31", "Line 1: “8” lacks an end"),
        ("5 31\ndice = [6, 6]", "Line 2: Write dice as 2d6"),
        ("5 ahead 26", "No jumps were found"),
        ("Ladder to 31, length 26", "Line 1: “31” lacks a start"),
        ("New position,Old position\n31,5", "Line 1: Which of “New position,Old position”"),
        ("2\n1\n5 31\n1\n58 17\n1\n42 77\n1\n91 64", "Line 1: The file seems to hold 2 boards"),
        ("# (end, start)\n[(31, 5)]", "Line 1: The rows below do not match the header"),
        ("5 up 26", "Line 1: “5” lacks an end"),
        ("Snakes (to, from):\n17 58", "Line 1: The rows below do not match the header"),
        (b"from,to,note\n5,31,a\0b", "not text"),
        ("to,from\n31 5", "Line 1: The rows below do not match the header"),
        ("from,to,end\n5,31,32", "Line 2: Which of “from, to, end”"),
        ("top,bottom\n31,5", "Line 2: Is there a ladder or a chute between 5 and 31"),
        ("5 42 58 91\n31 77 17 64", "Line 2: “31 77 17 64” could be pairs, or the ends"),
        ("from = c(5, 42)\nto = c(31)", "Line 2: “from c” has 2 values, but “to c” has 1"),
        ("from = c(5:7)\nto = c(31, 32)", "Line 1: List the squares one by one"),
        ("ladder_start = c(5, 42)\nchute_start = c(58)", "Line 1: There are 2 ladder starts"),
        ("{5: 31,\n42: 77", "Line 1: The bracket “{” is never closed"),
        ("[5, 31}", "Line 1: The bracket “}” matches no open one"),
        ("5 31\nsize: 0", "Line 2: The number of squares must be"),
        ("size: 50\nsize: 60\n5 31", "Line 2: The size is given twice"),
        ("5 31\nstart: 100", "Line 2: The start square must be"),
        ("5 31\nfinish: soon", "Line 2: The finish must be exact, overshoot or bounce"),
        ("5 31\ndice: 2", "Line 2: “dice 2” may count dice or sides"),
        ('5 31\nspinner: {"count": 2, "sides": 6}', "Line 2: Write the spinner as"),
        ("5 31\nagain: maybe", "Line 2: The rule “again” must be true or false"),
        ("", "No jumps were found"),
        ('{"year": 20, "week": 7}', "No jumps were found.*“year 20” was skipped"),
        ("__import__('os').system('exit')", "No jumps were found"),
        ("https://example.edu/?utm_source=x", "holds no board"),
        (b"PK\x03\x04\x14\x00", "damaged workbook.*Save it as CSV"),
        (b"\x00\x01\x02\x00\x00", "not text"),
        (None, "Give the file's text or bytes"),
    ],
)
def test_text_that_is_unclear_or_invalid_names_its_line_value_and_rule(text, message):
    with pytest.raises(GameError, match=message):
        read_board(text)


def test_length_depth_and_warnings_are_bounded():
    with pytest.raises(GameError, match="at most 2,000,000 bytes"):
        read_board(b" " * (MAX_FILE_BYTES + 1))
    with pytest.raises(GameError, match="nested at most 20 deep"):
        read_board("[" * 100_000)
    warnings = read_board("Chutes\n" + "\n".join(f"{n} 99" for n in range(1, 51))).warnings
    assert (len(warnings), warnings[-1]) == (21, "There are 30 more warnings.")


def test_ten_thousand_jumps_are_read_with_thousands_separators():
    jumps = {start: start + 5 for start in range(1, 100_000, 10)}
    text = "from\tto\n" + "\n".join(f"{start:,}\t{end:,}" for start, end in jumps.items())
    assert read_board(text, size=100_000).game.board == Board(jumps, size=100_000)


def test_moves_are_jumps_unless_they_stand_beside_jumps_that_are_named():
    assert read_board('{"moves": [[3, 22], [27, 1]]}').game.board.jumps == ((3, 22), (27, 1))
    saved = read_board('{"jumps": {"3": 22, "27": 1}, "moves": [[5, 9], [10, 12]]}')
    assert saved.game.board.jumps == ((3, 22), (27, 1))
    assert "moves 5, 9” was skipped" in " ".join(saved.warnings)
