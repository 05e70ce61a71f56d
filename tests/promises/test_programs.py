"""The first promise: a program written against a release works in every later one."""

import json
import runpy
import shlex

import pytest

import ladders
from promises.release import EACH_RELEASE, FIRST, PLACES, SECOND, assert_as_released, lines, table
from support.commands import run


def content(text):
    """What a program would take from an output. Pictures may be redrawn."""
    if "<svg" in text:
        return "a picture"
    if text.startswith("{"):
        return json.loads(text)
    return text if text.startswith("ladder_start") else table(text)


@EACH_RELEASE
def test_a_program_that_uses_the_whole_library_gets_the_same_answers(release):
    assert_as_released(release, "program", runpy.run_path(str(release / "program.py"))["answers"])


@EACH_RELEASE
def test_commands_print_the_same_and_codes_get_the_same_boards(release, monkeypatch):
    def outcome(line):
        status, out, _ = run(*shlex.split(line), stdin="3 22, 47 26")
        return [status, content(out)]

    monkeypatch.chdir(release)
    answers = {line: outcome(line) for line in lines(release / "commands.txt")}
    assert_as_released(release, "commands", answers)


def test_the_search_takes_the_same_flags_and_reports_a_true_board(tmp_path):
    """Which board it finds is not promised."""
    answers, trace = {}, tmp_path / "trace.csv"
    for flags in (
        "--steps 2e2 --seed 3 --workers 2 --size 12 --start 1 --spinner 3 --finish bounce --again",
        "--seconds 0.1 --workers 1 --shared-ends --target 5 --plain --no-again",
    ):
        found = run("search", "tiny", *flags.split(), "--trace", trace, "--json").json
        jumps = {int(start): end for start, end in found.pop("jumps").items()}
        board = ladders.Board(jumps, found["size"], found["start"])
        game = ladders.Game(board, found["spinner"], found["finish"], found["again"])
        assert found.pop("mean") == pytest.approx(ladders.chain(game).mean)
        assert min(found.pop("boards_scored"), found.pop("steps")) > 0
        assert isinstance(found.pop("coolings"), list)
        answers[flags] = found | {
            "lengths": sorted(jump.length for jump in board.jumps),
            "trace": dict.fromkeys(table(trace.read_text("utf-8"))[0], True),
        }
    assert_as_released(FIRST, "search", answers)


def test_the_search_for_several_players_reports_their_true_rounds():
    found = run("search", "tiny", "--players", 3, "--steps", 200, "--workers", 1, "--json").json
    jumps = {int(start): end for start, end in found["jumps"].items()}
    game = ladders.preset("tiny").replace(jumps=jumps)
    assert found["players"] == 3
    assert found["mean"] == pytest.approx(ladders.chain(game).mean)
    assert found["mean_rounds"] == pytest.approx(ladders.race(game, 3).mean_rounds)


def test_commands_write_the_same_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in (
        *(["export", "tiny", "--out", name] for name in ("a.json", "a.R", "a.svg")),
        ["export", "tiny", "--format", "svg", "--out", "picture"],
        ["export", "tiny", "--figure", "players", "--players", 3, "--seed", 7, "--out", "."],
        ["assign", FIRST / "class.csv", "--out", "key.csv"],
    ):
        assert run(*arguments).status == 0, arguments
    answers = {path.name: content(path.read_text("utf-8-sig")) for path in tmp_path.iterdir()}
    assert_as_released(FIRST, "files", answers, gone={"players-how-long.svg"})  # See CHANGELOG.md.


def test_every_figure_saves_its_pictures_under_the_same_names(tmp_path):
    answers = {}
    for _, name in PLACES:
        (folder := tmp_path / name).mkdir()
        run("export", "--figure", name, "--out", folder)
        answers[name] = {
            path.name: content(path.read_text("utf-8")) for path in sorted(folder.iterdir())
        }
    assert_as_released(SECOND, "pictures", answers)


@pytest.mark.parametrize(
    "command",
    [
        *("analyze", "simulate", "search", "chain", "export"),
        *("assign", "check", "mark", "build", "serve"),
    ],
)
def test_every_command_still_has_its_help(command):
    assert f"ladders {command}" in run(command, "-h").out
