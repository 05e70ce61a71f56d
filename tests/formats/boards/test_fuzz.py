import random
import re

import pytest

from ladders.errors import GameError
from ladders.formats.boards import read_board
from support.board_texts import BOARD, CLEAR, WITH_A_WARNING

TEXTS = [*CLEAR.values(), *(text for text, _ in WITH_A_WARNING.values())]
SQUARES = re.compile(r"(?<![\d.])(?:5|31|42|77|58|17|91|64)(?:\.0+|L)?(?![\d.])")
PIECES = [*"()[]{}\"'`,;:=-+.#|/\\\n\t 0٣²", "from ", "to ", "size", "spinner", "start", "->"]
PIECES += ["1e999", "9" * 400, "NA", "ladder", "top", "length", "matrix(", "ncol=", "?board="]


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        at, other = rng.randrange(len(text) + 1), rng.choice(TEXTS)
        splice = other[rng.randrange(len(other)) :][: rng.randrange(40)]
        text = (
            text[:at] + rng.choice(["", rng.choice(PIECES), splice]) + text[at + rng.randrange(6) :]
        )
    return text


def read_in_silence(text):
    """The board, if it is read with neither an error nor a warning."""
    try:
        reading = read_board(text)
    except GameError:
        return None
    return None if reading.warnings else reading.game.board


def test_mangled_text_gives_a_board_or_a_short_sentence_and_nothing_else():
    rng = random.Random(1)
    boards, errors = [], []
    for _ in range(2_000):
        try:
            boards.append(read_board(mutated(rng.choice(TEXTS), rng)))
        except GameError as error:
            errors.append(str(error))
    assert min(len(boards), len(errors)) > 300
    assert [error for error in errors if len(error) > 300 or error[-1] not in ".?"] == []


def test_random_bytes_are_never_a_board_in_silence():
    rng = random.Random(2)
    assert not any(read_in_silence(rng.randbytes(rng.randrange(8, 60))) for _ in range(500))


@pytest.mark.parametrize("damage", ["", "?", "x", "1O", "2.5", " -3", "7 8"])
def test_damage_to_one_square_never_changes_the_board_in_silence(damage):
    misread = [
        damaged
        for text in CLEAR.values()
        for square in SQUARES.finditer(text)
        for damaged in [text[: square.start()] + damage + text[square.end() :]]
        if read_in_silence(damaged) not in (None, BOARD)
    ]
    assert misread == []
