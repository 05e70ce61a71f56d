import csv
import os
import re
import signal
import subprocess
import sys

import pytest

from ladders import chain, find_board, preset, race
from support.commands import run

COURSE = preset("course")


def test_its_mean_is_that_of_the_board_that_it_prints():
    found = run("search", "course", "--steps", 200, "--workers", 1, "--json").json
    jumps = {int(start): end for start, end in found["jumps"].items()}
    assert found["mean"] == pytest.approx(chain(COURSE.replace(jumps=jumps)).mean)
    assert found["mean"] == pytest.approx(find_board(COURSE, 200).mean)
    assert found["boards_scored"] > 200


def test_with_players_it_adds_their_mean_rounds():
    flags = "search", "course", "--players", 3, "--steps", 50, "--workers", 1
    found, same = run(*flags, "--json").json, find_board(COURSE, 50, players=3)
    assert found["mean_rounds"] == race(same.game, 3).mean_rounds < race(COURSE, 3).mean_rounds
    assert found["mean"] == chain(same.game).mean
    printed = run(*flags).out
    for words in "for 3 players", f"{same.mean_rounds:.6f} rounds", "--workers 1 --players 3":
        assert words in printed


def test_a_timed_run_in_two_processes_is_replayed_by_its_steps():
    flags = "search", "course", "--seed", 4, "--workers", 2, "--json"
    timed = run(*flags, "--seconds", 0.3).json
    assert run(*flags, "--steps", timed["steps"]).json == timed


def test_it_says_best_found_and_how_to_replay_it():
    printed = run("search", "tiny", "--steps", 1_000, "--workers", 1, "--target", 6).out
    for words in (
        "Best found",
        "6 turns",
        "--seed 1 --steps 1000 --workers 1",
        "independent coolings",
    ):
        assert words in printed


def test_it_writes_the_trace_of_the_plain_sampler(tmp_path):
    path = tmp_path / "trace.csv"
    flags = "--plain", "--shared-ends", "--steps", 100, "--workers", 1, "--trace", path, "--json"
    found = run("search", "course", *flags).json
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [row["steps"] for row in rows] == ["0", "25", "50", "75", "100"]
    assert float(rows[-1]["best_mean"]) == found["mean"] < float(rows[0]["best_mean"])
    assert (found["sampler"], found["shared_ends"]) == ("plain", True)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("empty", "no jumps to move"),
        ("--seconds 1 --steps 1", "not both"),
        ("--seconds 0", "must be above 0"),
        ("--seconds nan", "must be above 0"),
        ("--steps 0", "The number of steps"),
        ("--workers 0", "The number of workers"),
        ("--players 0", "The number of players"),
        ("--seed -1", "The seed"),
        ("--target 0", "The target"),
        ("--temperature -1", "The temperature"),
        ("--temperature nan", "The temperature"),
        ("--trace .", "Cannot write"),
        ("tiny --spinner 20, --steps 50 --workers 1", "sure to end"),
    ],
)
def test_bad_input_gets_a_sentence(arguments, reason):
    result = run("search", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert reason in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a terminal and a process group.")
def test_ctrl_c_after_some_progress_prints_the_best_so_far():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "ladders.cli", "search", "--seconds", "600", "--workers", "2"]
    options = {"env": os.environ | {"TERM": "xterm"}, "start_new_session": True, "text": True}
    # A test run that was started in the background ignores the signal, and so would its child.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, **options) as search:
        os.close(terminal)
        shown = b""
        while b"accepted" not in shown:
            shown += os.read(screen, 4096)
        os.killpg(search.pid, signal.SIGINT)
        while b"best board so far" not in shown:
            shown += os.read(screen, 4096)
        printed = search.stdout.read()
    os.close(screen)
    assert search.returncode == 130
    assert "Best found" in printed
    assert b"Traceback" not in shown


@pytest.mark.parametrize("flags", ["--target 20.5", "--plain", "--shared-ends", "--temperature 0"])
def test_the_flags_that_it_prints_replay_it(flags):
    first = run("search", "course", "--steps", 60, "--workers", 1, *flags.split()).out
    replay = re.search("Replay with(.*)", first)[1].split()
    assert run("search", "course", *replay).out == first


def test_a_search_that_is_refused_leaves_an_earlier_trace_alone(tmp_path):
    (path := tmp_path / "trace.csv").write_text("earlier")
    assert run("search", "--workers", 99, "--trace", path).status == 2
    assert path.read_text() == "earlier"


def test_the_trace_is_not_written_over_the_board(tmp_path):
    (board := tmp_path / "b.csv").write_text("start,end\n4,14\n60,20\n")
    assert run("search", board, "--steps", 1, "--workers", 1, "--trace", board).status == 2
    assert board.read_text() == "start,end\n4,14\n60,20\n"


def means_at(temperature, tmp_path):
    flags = "--temperature", temperature, "--steps", 600, "--workers", 1, "--json"
    found = run("search", "course", *flags, "--trace", tmp_path / "trace.csv").json
    rows = list(csv.DictReader((tmp_path / "trace.csv").read_text().splitlines()))
    assert (found["sampler"], found["temperature"], found["coolings"]) == ("plain", temperature, [])
    assert {float(row["temperature"]) for row in rows} == {temperature}
    return [float(row["mean"]) for row in rows]


def test_at_temperature_0_it_only_goes_downhill_and_when_hot_it_climbs(tmp_path):
    greedy, hot = means_at(0, tmp_path), means_at(5, tmp_path)
    assert greedy == sorted(greedy, reverse=True)
    assert hot != sorted(hot, reverse=True)
    assert greedy[-1] < min(hot)


def test_it_says_that_it_rearranged_a_board_and_that_the_original_was_shorter(tmp_path):
    (board := tmp_path / "board.txt").write_text("4-50, 50-100, 60-20")
    flags = "search", board, "--size", 100, "--steps", 100, "--workers", 1
    broken, shorter = run(*flags, "--json").json["notes"]
    assert "The ladder from 4 ends on 50" in broken
    assert "At 21.93 turns, the original beats" in shorter
    assert shorter in run(*flags).out


@pytest.mark.parametrize(("target", "is_missed"), [(2, True), (3.5, False)])
def test_it_says_when_a_target_is_missed(target, is_missed):
    printed = run("search", "tiny", "--steps", 500, "--workers", 1, "--target", target).out
    assert ("misses the target" in printed) == is_missed
