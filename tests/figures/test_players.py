import pytest

from support.charts import column, figure_for, words


def total(chart, heading):
    return sum(float(cell.strip("<%")) for cell in column(chart, heading).values()) / 100


@pytest.mark.parametrize(("players", "mean"), [(2, 26.33), (4, 19.27), (6, 16.59)])
def test_the_last_round_is_drawn_untouched_and_has_the_known_mean(players, mean):
    figure = figure_for("players", players=players)
    chances = column(figure.draw()["rounds"], f"{players} players")
    drawn = sum(int(n) * float(cell.strip("%")) for n, cell in chances.items() if "<" not in cell)
    assert drawn / 100 == pytest.approx(mean, abs=0.15)
    assert f"Mean rounds {mean}" in words("players", figure)


def test_every_seat_is_on_the_chart():
    assert len(column(figure_for("players", players=37).draw()["seats"], "Wins")) == 37


def test_the_first_of_two_seats_has_an_edge():
    assert column(figure_for("players").draw()["seats"], "Wins") == {"1": "50.791%", "2": "49.209%"}


def test_the_tempting_formula_is_drawn_once_unfolded_and_falls_short_of_1():
    assert "Tempting" not in figure_for("players").draw()["rounds"].table
    figure = figure_for("players", {"tempting": True})
    assert total(figure.draw()["rounds"], "2 players") == pytest.approx(1, abs=0.01)
    assert total(figure.draw()["rounds"], "Tempting") == pytest.approx(0.679, abs=0.01)
    assert "add up to 0.679" in words("players", figure)


def test_in_an_endless_game_one_players_chance_is_tied_to_the_chance_of_a_winner():
    text = words("players", figure_for("players", spinner="2d6"))
    assert "The chance of finishing is 63.9%. That is for one player" in text
    assert "(36.1%) 2 = 13.0%, and leaves 87.0%" in text
