import pytest

from ladders.figures.players.duel import Duel
from ladders.game.presets import preset
from ladders.views import registry
from support.awkward_games import AWKWARD
from support.charts import column, figure_for, words


def test_rounds_fall_and_turns_rise_with_more_players():
    chart = figure_for("players").draw()["by_count"]
    rounds, turns = column(chart, "Rounds"), column(chart, "Turns in all")
    assert [rounds[count] for count in "12346"] == ["39.23", "26.33", "21.73", "19.27", "16.59"]
    assert list(turns.values()) == sorted(turns.values(), key=float)


def test_the_pages_players_are_always_on_the_chart():
    drawn = figure_for("players", players=37).draw()
    assert "37" in column(drawn["by_count"], "Rounds")
    assert len(column(drawn["seats"], "Wins")) == 37


def test_the_first_of_two_seats_has_an_edge():
    assert column(figure_for("players").draw()["seats"], "Wins") == {"1": "50.791%", "2": "49.209%"}


def test_the_tempting_formula_falls_short_of_1():
    figure = figure_for("players")
    chart = figure.draw()["formulas"]
    for formula, total in {"Right": 1, "Tempting": 0.679}.items():
        drawn = sum(float(cell.strip("<%")) for cell in column(chart, formula).values()) / 100
        assert drawn == pytest.approx(total, abs=0.01)
        assert f"adds up to {total:.3f}" in words("players", figure)


def test_an_endless_game_charts_the_chance_of_a_winner_instead():
    chart = figure_for("players", spinner="2d6").draw()["by_count"]
    assert list(column(chart, "Somebody wins").values())[:2] == ["63.9%", "87.0%"]


def test_the_duel_opens_on_a_favourite_who_trails():
    duel = figure_for("players", {"duel_shown": True}).draw()["duel"]
    assert duel.yours < duel.theirs
    assert duel.your_chance > duel.their_chance


def test_a_duel_from_the_start_is_the_race_for_two():
    assert Duel(preset(), 0, 0).your_chance == pytest.approx(0.50791, abs=1e-5)


def test_a_token_put_on_a_jump_takes_it():
    assert Duel(preset(), 28, 87).your_chance == Duel(preset(), 84, 24).your_chance
    assert Duel(preset(), 5, 80).their_chance == 1


def test_two_stuck_players_both_lose():
    duel = Duel(AWKWARD["may-not-end"].game, 99, 99)
    assert (duel.your_chance, duel.their_chance) == (0, 0)


@pytest.mark.parametrize("name", [name for name in AWKWARD if name != "largest"])
def test_the_duel_keeps_its_tokens_on_any_board(name):
    memory = {"duel_shown": True, "theirs": 1000}
    figure = registry.create("players", AWKWARD[name], memory)
    assert f"(B) is on {figure.game.board.size - 1}" in words("players", figure)
