"""The examples in docs/readers/board-files.md do what it says."""

import re
from pathlib import Path

import pytest

from ladders.errors import GameError
from ladders.formats.boards import board_json, read_board
from ladders.game.board import Board
from ladders.game.presets import preset
from ladders.game.rules import Game

MANUAL = (Path(__file__).parents[3] / "docs/readers/board-files.md").read_text("utf-8")
GAME = Game(Board({3: 22, 47: 26}))


def examples(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def rows(heading):
    table = MANUAL.split(f"| Text | {heading} |")[1].split("\n\n")[0]
    return re.findall(r"\| `(.*)` \| (.*) \|", table)


def test_each_example_is_read_as_the_board_that_the_manual_says():
    *same, with_rules = map(read_board, examples(MANUAL, "text"))
    assert {(reading.game, reading.warnings) for reading in same} == {(GAME, ())}
    assert with_rules.game == Game(Board({3: 22, 140: 26}, size=150), "2d6", "bounce")
    assert [read_board(text).game for text in examples(MANUAL, "r")] == [preset("course")]
    assert examples(MANUAL, "json") == [board_json(GAME)]


@pytest.mark.parametrize(("text", "warning"), rows("Warning"))
def test_each_warning_is_worded_as_shown(text, warning):
    assert read_board(text).warnings == (warning,)


@pytest.mark.parametrize(("text", "error"), rows("Error"))
def test_each_error_is_worded_as_shown(text, error):
    with pytest.raises(GameError, match=f"^{re.escape(error)}$"):
        read_board(text)
