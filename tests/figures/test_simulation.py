import json

import pytest

from ladders.analysis.answers import simulate
from ladders.errors import GameError
from ladders.figures import simulation
from ladders.game.settings import Settings
from support.awkward_games import QUERIES
from support.charts import column, figure_for, words


def played(figure, *orders):
    """The figure after these buttons, with its memory sent through JSON as the page sends it."""
    for games in orders:
        figure.play(games)
        while figure.running:
            figure = simulation.Simulation(figure.settings, **json.loads(json.dumps(figure.memory)))
            figure.tick()
    return figure


def test_untouched_it_shows_a_seeded_run_and_names_the_seed():
    figure = figure_for("simulation", seed=7)
    assert figure.tally == simulate(figure.game, 10_000, seed=7)
    assert "exact finish, seed 7" in words("simulation", figure)


def test_buttons_add_to_a_pile_that_starts_empty():
    figure = played(figure_for("simulation"), "1", "100", "100000")
    assert figure.tally == simulate(figure.game, 100_101, seed=1)


def test_every_game_is_on_the_histogram_or_said_to_be_off_it():
    figure = figure_for("simulation")
    drawn = figure.draw()
    heights = column(drawn["histogram"], "Games").values()
    assert sum(int(height) for height in heights) + drawn["beyond"] == 10_000
    assert f"{drawn['beyond']} games ran off the chart" in words("simulation", figure)


def test_a_single_game_is_told():
    figure = played(figure_for("simulation"), "1")
    assert figure.announcement.startswith(f"That game took {figure.tally.total} turns.")
    assert played(figure, "100").latest is None


def test_the_band_narrows_with_the_root_of_the_games():
    errors = column(figure_for("simulation").draw()["settling"], "Standard error")
    assert [errors[games] for games in ("1", "100", "10,000")] == ["25.225", "2.522", "0.252"]


def test_stop_keeps_what_was_played_and_drops_what_was_ordered(monkeypatch):
    monkeypatch.setattr(simulation, "SLICE_SECONDS", 0)
    figure = played(figure_for("simulation"), "100")
    figure.play("1000000")
    assert figure.running
    figure.pause()
    so_far = figure.tally.games
    assert played(figure, "1").tally.games == so_far + 1 < 1_000_000


def test_the_pile_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_GAMES", 150)
    figure = played(figure_for("simulation"), "100", "100")
    assert figure.tally.games == 150
    assert "the page’s limit" in words("simulation", figure)
    with pytest.raises(GameError, match="number of games"):
        figure.play("151")


def test_clear_empties_the_pile_and_takes_the_next_seed_but_leaves_the_pages_alone():
    figure = played(figure_for("simulation"), "100")
    figure.clear()
    assert (figure.tally.games, figure.settings) == (0, Settings())
    assert figure.rules.endswith("seed 2")
    assert played(figure, "100").tally == simulate(figure.game, 100, seed=2)


def test_the_pile_outlives_a_change_of_players_but_not_of_game():
    figure = played(figure_for("simulation"), "100")
    figure.follow(Settings(players=5))
    assert figure.tally.games == 100
    figure.follow(Settings.from_query({"spinner": "5"}))
    assert figure.played is None


def test_it_says_how_many_games_were_cut_off():
    figure = figure_for("simulation", spinner="2d6")
    assert figure.tally.stuck == pytest.approx(10_000 * (1 - 0.639067), abs=200)
    assert f"{figure.tally.stuck:,} games had to be cut off" in words("simulation", figure)
    assert "exact, among finished games: 21.29" in words("simulation", figure)


@pytest.mark.parametrize("game", ["never-ends", "ages-long"])
def test_a_game_that_cannot_be_simulated_says_so(game):
    text = words("simulation", figure_for("simulation", **QUERIES[game]))
    assert ("This game never ends" if game == "never-ends" else "too long to play") in text
    assert "stopped" not in text
