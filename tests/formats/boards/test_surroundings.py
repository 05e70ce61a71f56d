"""Titles, dates, notes and blank rows around a board never make it another board."""

import random

import pytest

from ladders import Board, GameError, read_board
from support.board_texts import BOARD, CLEAR, SEPARATORS, each

BOARDS = [*CLEAR.values(), *(each("{s}" + separator + "{e}") for separator in SEPARATORS)]
NOISE = [
    *("", "", ",,", "Our board", "Snakes and Ladders", "Notes:", "The end", "-----"),
    *("Snakes and Ladders {a}-{b}", "Chutes & Ladders: {a} to {b}", "{a}-{b} Snakes and Ladders"),
    *("Week {a}, board {b}", "Pages {a}-{b}", "Page {a} of {b}", "Lesson {a}: part {b}"),
    *("STAT 101, section {a}", "Ages {a}-{b}", "For {a} to {b} players", "{a}-{b} minutes"),
    *("2026-{a:02}-{b}", "{a}/{b}/2026", "{b}.{a}.26", "{b} March 2026", "March {b}, 2026"),
    *("Saved {a}/{b}", "Printed at {a}:{b}", "Version {a}.{b}", "Made by Ann, 2024", "Room {b}"),
    *("Roll {a} to {b}.", "Each player moves {a}-{b} squares.", "Scores range from {a} to {b}."),
    *("Play begins on square {a} and ends at square {b}.", "Ladders are worth {a} to {b} points."),
    *("See https://example.edu/{a}/{b}", "Score ({a}, {b})", "Total,{a},{b}", "seats = [{a}, {b}]"),
]
NOISE += ["Dice game", "Third edition", "Print on {a}x{b}", "Note: {b} squares are blue"]
BARE_DATES = ["{a}/{b}", "({a}/{b})"]


def surrounded(text, rng):
    # Beside jumps that are written 5/31, nothing tells a date from one more.
    noise = NOISE if "5/31" in text else NOISE + 3 * BARE_DATES
    above, below = (
        [line.format(a=rng.randint(1, 12), b=rng.randint(13, 28)) for line in lines]
        for lines in (rng.sample(noise, rng.randint(0, 3)) for _ in range(2))
    )
    return "\n".join([*above, text, *below])


def board_or_refusal(text):
    try:
        return read_board(text).game.board
    except GameError:
        return None


def test_a_surrounded_board_is_that_board_or_is_refused_and_is_seldom_refused():
    rng = random.Random(15)
    boards = {text: board_or_refusal(text) for text in (surrounded(b, rng) for b in BOARDS * 6)}
    assert [text for text, board in boards.items() if board not in (BOARD, None)] == []
    assert list(boards.values()).count(None) < len(boards) / 10


@pytest.mark.parametrize("misfit", ["10:30", "10-12", "1 to 30"])
def test_a_pair_that_stands_apart_in_another_form_is_reported(misfit):
    reading = read_board(f"{misfit}\n\n" + each("{s} {e}"))
    assert reading.game.board == BOARD
    assert reading.warnings == (f"Line 1: “{misfit}” was skipped: it is not a jump or a rule.",)


def test_a_list_that_is_typed_carelessly_is_still_one_list():
    reading = read_board("5 31\n42-77\n58,17\n91 -> 64")
    assert (reading.game.board, reading.warnings) == (BOARD, ())


def test_notes_that_are_alike_do_not_join_jumps_under_an_unknown_name():
    notes = "Scores range from 1 to 13.\nScores range from 3 to 23.\n"
    assert read_board(notes + each("board[{s}] = {e}")).game.board == BOARD


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Fall 24-25\n" + each("{s}-{e}"), "Line 1: 24→25 was read from words"),
        ("jumps = {" + each("{s}: {e}", ", ") + "}\nmove = randint(1, 7)", "Line 2: 1→7 was read"),
        (each("{s} {e}") + "\n\nBoard B\n8 50", "Line 6: What follows “Board B”"),
        ("board,from,to\nA,5,31\nB,8,50", "Line 1: Every “board” was read into one board"),
        ("10 4\n" + each("{s} {e}"), "Line 1: 10→4 was read as a jump, but it may be a size"),
    ],
)
def test_a_pair_that_fits_but_may_be_no_jump_of_this_board_is_pointed_out(text, doubt):
    (warning,) = read_board(text).warnings
    assert warning.startswith(doubt)


def test_a_date_does_not_outvote_a_single_jump():
    assert read_board("5 31\n10/12").game.board == Board({5: 31})


@pytest.mark.parametrize(
    "rule",
    [
        "You need a six to start",
        "Three sixes in a row send you home.",
        "Players must land on the last square",
        "Miss a turn on a red square",
        "Roll a 6 to begin",
    ],
)
def test_a_rule_in_words_that_is_not_read_is_reported(rule):
    for text in (f"{rule}\n3 to 22\n97 to 1", f"3 to 22\n97 to 1\n{rule}"):
        assert any(rule[:15] in warning for warning in read_board(text).warnings), text
