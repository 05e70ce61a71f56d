import pytest

from ladders.analysis.answers import distribution
from support.charts import figure_for, words

STATES = [0, 1, 4, 5, 7, 9]


def test_the_equations_are_written_out_and_the_first_is_worked():
    text = words("equations", figure_for("equations"))
    assert "h 7 = 1 + 1 2 h 4 + 1 2 h 9 1.50 2.00" in text
    assert "h 9 = 0" in text
    assert "1 + 1 2 × 2.00 + 1 2 × 1.50 = 2.75" in text


@pytest.mark.parametrize("sweep", [1, 2, 12, 30])
def test_n_sweeps_give_the_mean_of_a_game_called_off_after_n_turns(sweep):
    figure = figure_for("equations", {"sweep": sweep})
    _, still_playing = distribution(figure.game).at(range(sweep))
    assert figure.draw()["after"][0] == pytest.approx(still_playing.sum())


def test_the_solution_comes_out_as_it_went_in_and_the_next_sweep_starts_again():
    figure = figure_for("equations")
    figure.solve()
    drawn = figure.draw()
    assert drawn["before"][STATES] == pytest.approx([7, 7, 8, 7, 5, 0])
    assert drawn["after"][STATES] == pytest.approx([7, 7, 8, 7, 5, 0])
    assert figure.announcement == "Solved: 7.00 turns from the start."
    figure.next_sweep()
    assert figure.draw()["before"].tolist() == [0] * 10
