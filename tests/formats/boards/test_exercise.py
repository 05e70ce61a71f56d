"""A placement as students hand it in: only the starts, in the order of the board's lengths."""

import pytest

from ladders import GameError, preset
from ladders.formats.boards.reading import find

COURSE = preset("course").board
LADDERS, CHUTES = [36, 4, 51, 71, 80, 21, 9, 1, 28], [56, 64, 16, 93, 95, 98, 48, 49, 62, 87]
L, C = (", ".join(map(str, starts)) for starts in (LADDERS, CHUTES))
NAMED = f"Ladders: {L}\nChutes: {C}"


@pytest.mark.parametrize(
    "text",
    [
        NAMED,
        NAMED.replace(",", ""),
        NAMED.replace(",", ";"),
        NAMED.replace(", ", "\t"),
        NAMED.replace(": ", ":\n"),
        NAMED.replace(", 28", " and 28"),
        NAMED.replace("80, ", "80,\n"),
        f"Chutes: {C}, Ladders: {L}.",
        f"{L}\n{C}",
        f"{C}\n{L}",
        f"({LADDERS}, {CHUTES})",
        f"{LADDERS + CHUTES}",
        str([f"np.int64({start})" for start in LADDERS + CHUTES]).replace("'", ""),
        f"Best after 20,000 steps\nladders {LADDERS} chutes {CHUTES} mean 10.18",
        f"ladder_start = c({L})\nchute_start = c({C})",
        f"[1] {L}\n [1] {C}".replace(",", "").replace(" 62", "\n [9] 62"),
    ],
)
def test_bare_starts_take_the_boards_lengths(text):
    found = find(text, COURSE, starts=True)
    assert (sorted(found.jumps), found.are_starts) == (list(COURSE.jumps), True)


@pytest.mark.parametrize("joint", ["-", " ", " to "])
def test_whole_jumps_are_not_taken_for_starts(joint):
    ladders, chutes = (
        ", ".join(f"{start}{joint}{end}" for start, end in jumps)
        for jumps in (COURSE.ladders, COURSE.chutes)
    )
    found = find(f"Ladders: {ladders}\nChutes: {chutes}", COURSE, starts=True)
    assert (sorted(found.jumps), found.are_starts) == (list(COURSE.jumps), False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NAMED.replace(", 28", ""), "Line 1: There are 8 ladder starts"),
        (f"{NAMED}, 3", "Line 2: There are 11 chute starts"),
        (NAMED.replace("87", "8.7"), "Line 2: A square is a whole number"),
    ],
)
def test_a_faulty_list_of_starts_is_refused_with_its_cause(text, message):
    with pytest.raises(GameError, match=message):
        find(text, COURSE, starts=True)
