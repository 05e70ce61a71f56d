"""The second promise: what was stored with a release opens whole in every later one."""

import pytest

import ladders
from promises.release import RELEASE, assert_as_released, lines
from support.commands import run


def test_a_board_file_of_every_shape_opens_as_the_same_game():
    answers = {}
    for path in sorted((RELEASE / "boards").iterdir()):
        file = ladders.read_board(path.read_bytes())
        answers[path.name] = run("export", path).json | {"warns": bool(file.warnings)}
    assert_as_released("boards", answers)


@pytest.mark.parametrize("name", ["classic-1.json", "every-rule-1.json"])
def test_a_board_of_version_1_is_written_back_byte_for_byte(name):
    stored = (RELEASE / "boards" / name).read_bytes()
    assert ladders.board_json(ladders.read_board(stored).game).encode() == stored


def test_every_link_opens_as_the_same_game():
    assert_as_released("links", {link: run("export", link).json for link in lines("links.txt")})
