from importlib import import_module

import pytest

from ladders import simulate
from ladders.analysis.answers import play_on
from ladders.formats.boards import board_json
from support.commands import run
from support.games import CLASSIC, gauntlet

COMMAND = import_module("ladders.cli.simulate")


def test_json_holds_what_the_library_finds_with_the_same_seed():
    data = run("simulate", "--games", 50_000, "--seed", 9, "--json").json
    tally = simulate(CLASSIC, 50_000, seed=9)
    assert (data["games"], data["mean"]) == (50_000, tally.mean)
    assert data["standard_error"] == tally.standard_error


def test_the_table_shows_the_seed_and_the_exact_mean():
    out = run("simulate", "--games", 1_000, "--seed", 9).out
    assert "1,000 games, seed 9" in out
    assert "39.2251 turns" in out


def test_by_default_it_plays_fewer_games_if_they_are_long(monkeypatch):
    assert run("simulate", "--json").json["games"] == 100_000
    monkeypatch.setattr(COMMAND, "USUAL_SPINS", 500_000)
    assert run("simulate", "--json").json["games"] == 10_000


def test_one_game_has_a_mean_but_no_standard_error():
    data = run("simulate", "--games", 1, "--json").json
    assert (data["mean"], data["standard_error"]) == (data["longest"], None)
    assert "100%" in run("simulate", "--games", 1).out


def test_a_game_that_may_never_end_is_given_no_mean():
    result = run("simulate", "--spinner", "2d6", "--json")
    assert result.json["mean"] is None
    assert result.json["stuck"] == pytest.approx(36_093, abs=600)
    assert "got stuck" in result.err


@pytest.mark.parametrize("game", [CLASSIC.replace(spinner=1), gauntlet(12)])
def test_a_game_that_cannot_be_played_out_stops_and_says_so(game):
    result = run("simulate", "-", "--json", stdin=board_json(game))
    assert (result.json["games"], result.json["mean"]) == (0, None)
    assert "The simulation stopped" in result.err
    assert "The simulation stopped" in run("simulate", "-", stdin=board_json(game)).out


def test_ctrl_c_prints_the_games_so_far(monkeypatch):
    def interrupted_after_one_slice(game, tally, games, seconds):
        if tally.games:
            raise KeyboardInterrupt
        return play_on(game, tally, 500)

    monkeypatch.setattr(
        import_module("ladders.cli.simulate"), "play_on", interrupted_after_one_slice
    )
    result = run("simulate")
    assert result.status == 130
    assert "500 games" in result.out
    assert "interrupted" in result.out
