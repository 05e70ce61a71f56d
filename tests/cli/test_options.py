import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from ladders import preset
from ladders.formats.boards import board_json
from support.commands import run

RULES = ("size", "start", "spinner", "finish", "again")


def rules(*arguments, stdin=""):
    data = run("analyze", *arguments, "--json", stdin=stdin).json
    return tuple(data[rule] for rule in RULES)


def test_the_version_is_that_of_the_package():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert run("--version") == (0, f"ladders {project['project']['version']}\n", "")


def test_a_flag_wins_over_the_preset():
    assert rules("course") == (100, 0, "6", "overshoot", False)
    flags = ["--size", 120, "--start", 1, "--spinner", "1,1,2,5", "--finish", "bounce", "--again"]
    assert rules("course", *flags) == (120, 1, "1,1,2,5", "bounce", True)


def test_a_flag_wins_over_the_file_and_the_file_over_the_defaults(tmp_path):
    file = tmp_path / "board.json"
    file.write_text(board_json(preset("tiny").replace(again=True)))
    assert rules(file) == (9, 0, "2", "exact", True)
    assert rules(file, "--no-again", "--spinner", 3) == (9, 0, "3", "exact", False)
    assert rules("-", stdin="4 to 14") == (100, 0, "6", "exact", False)


@pytest.mark.parametrize("rule", ["third", "opening"])
def test_a_flag_of_none_drops_a_rule_that_the_file_plays(rule):
    file = board_json(preset("tiny").replace(again=True, third="void", opening=2))
    assert rule in run("analyze", "-", "--json", stdin=file).json
    assert rule not in run("analyze", "-", f"--{rule}", "none", "--json", stdin=file).json


@pytest.mark.parametrize("page", ["https://example.edu/", "index.html", "localhost:8000/", ""])
def test_a_link_is_read_however_much_of_its_address_is_given(page):
    assert rules(f"{page}?board=tiny&spinner=3#editor") == (9, 0, "3", "exact", False)


@pytest.mark.parametrize("written", ["2000", "2,000", "2_000", "2e3"])
def test_a_large_number_is_written_as_people_write_it(written):
    assert run("simulate", "tiny", "--games", written, "--json").json["games"] == 2_000


def test_warnings_go_to_standard_error_and_leave_the_json_clean():
    result = run("analyze", "-", "--json", stdin="ladder 30 to 4")
    assert result.json["jumps"] == {"30": 4}
    assert "Warning: Line 1" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyze", "clasic"], "no file “clasic”. The named boards are classic"),
        (["analyze", "."], "Cannot read “.”"),
        (["analyze", "-"], "empty|No jumps"),
        (["analyze", "--spinner", 0], "spinner's size"),
        (["analyze", "--finish", "win"], "exact, overshoot or bounce"),
        (["analyze", "--size", 50], "off the board"),
        (["analyze", "--size", "big"], "number of squares"),
        (["analyze", "--players", 0], "number of players"),
        (["analyze", "--spinner", 1, "--again"], "one face"),
        (["simulate", "--games", 0], "number of games"),
        (["simulate", "--games", "1,5"], "“1,5” is not a whole number"),
        (["simulate", "--seed", -1], "seed"),
        (["simulate", "--colour"], "--colour"),
    ],
)
def test_bad_input_gets_status_2_and_its_cause_on_standard_error(arguments, cause):
    result = run(*arguments)
    assert (result.status, result.out) == (2, "")
    assert any(words in result.err for words in cause.split("|"))


def test_a_users_text_is_printed_as_text():
    assert "“[red]:smile:[/x]\\x1b[2J”" in run("analyze", "[red]:smile:[/x]\x1b[2J").err


def test_a_terminal_without_unicode_still_gets_the_table():
    command = [sys.executable, "-m", "ladders.cli", "analyze"]
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=ascii_only, capture_output=True, check=True)
    assert b"39.2251 turns" in done.stdout
    assert b"#####" in done.stdout
