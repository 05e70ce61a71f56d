import pytest

from ladders.formats.boards import board_json
from support.commands import run
from support.games import gauntlet


def test_json_has_the_fixed_keys():
    data = run("analyze", "--players", 4, "--json").json
    assert (data["size"], data["jumps"]["47"], data["finish_probability"]) == (100, 26, 1)
    assert (data["mean"], data["variance"]) == pytest.approx((39.225122, 25.224957**2))
    assert (data["shortest"], data["mode"], data["median"]) == (7, 22, 32)
    assert data["pmf"][7] == pytest.approx(0.0015110597)
    assert sum(data["pmf"]) + data["tail"] == pytest.approx(1, abs=1e-13)
    players = data["players"]
    assert players["mean_rounds"] == pytest.approx(19.266975)
    assert 0 < 4 * players["mean_rounds"] - players["mean_turns"] < 3
    assert sum(players["win_probability"]) == pytest.approx(1)


def test_the_table_shows_the_board_the_rules_and_the_answers():
    result = run("analyze", "course", "--players", 2)
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("course board, spinner 1–6, overshoot finish\n")
    for text in ("48→26", "36.1931 turns", "2 players", "Seat 2 wins", "20–29"):
        assert text in result.out


def test_a_game_that_never_ends_gets_nulls_and_a_reason():
    data = run("analyze", "--spinner", 1, "--players", 2, "--json").json
    assert [data[key] for key in ("mean", "variance", "shortest", "mode", "median")] == [None] * 5
    assert (data["finish_probability"], data["pmf"], data["tail"]) == (0, [0], 1)
    assert data["players"]["mean_rounds"] is data["players"]["mean_turns"] is None
    assert "never ends" in run("analyze", "--spinner", 1).out


def test_a_game_that_may_never_end_shows_its_chance():
    out = run("analyze", "--spinner", "2d6").out
    assert "63.9067%" in out
    assert "never" in next(line for line in out.splitlines() if line.startswith("90%"))


def test_a_game_of_billions_of_turns_gets_its_means_and_says_where_it_was_cut():
    board = board_json(gauntlet(12, size=72))
    data = run("analyze", "-", "--players", 2, "--json", stdin=board).json
    assert data["mean"] == pytest.approx((6**12 - 1) * 6 / 5, rel=1e-12)
    assert data["players"]["mean_rounds"] == pytest.approx(data["mean"] / 2, rel=1e-6)
    assert data["median"] is None
    assert data["quantiles"]["0.5"] == pytest.approx(0.693147 * data["mean"])
    assert "cut after 10,000 turns" in run("analyze", "-", stdin=board).out
