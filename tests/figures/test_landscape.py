import pytest

from ladders import GameError
from ladders.figures.shared.board_map import CELLS
from ladders.search.landscape.boards import BOARDS, means
from ladders.search.landscape.exact import local_minima
from support.charts import figure_for, words


def test_untouched_it_shows_a_walker_that_stuck_and_the_exact_chance():
    text = words("landscape", figure_for("landscape", spinner=15))
    assert "got stuck at" in text
    assert "The exact chance 10.1%" in text
    assert "spinner 1–4, overshoot finish" in text, "It names its own game, not the page's."


def test_a_dropped_walker_goes_downhill_move_by_move_until_it_sticks():
    figure, shown = figure_for("landscape"), []
    figure.drop(CELLS.index((1, 10)))
    while figure.running:
        shown.append(figure.draw()["trail"])
        figure.tick()
    trail = figure.draw()["trail"]
    heights = [means()[board] for board in trail]
    assert shown == [trail[:count] for count in range(1, len(trail))]
    assert (trail[0], heights) == ((1, 10), sorted(heights, reverse=True))
    assert trail[-1] in local_minima()
    assert figure.announcement.startswith("Dropped at 9.39 turns")
    assert sum(figure.ends) == 0, "A chosen start would bias the count."


def test_scattered_walkers_pile_up_on_the_local_minima_and_a_tenth_on_the_best():
    figure = figure_for("landscape")
    for _ in range(10):
        figure.scatter("100")
    piled = {board for board, count in zip(BOARDS, figure.ends, strict=True) if count}
    assert piled == set(local_minima())
    assert figure.draw()["on_best"] == pytest.approx(100, abs=30)


def test_a_hole_says_which_rule_it_breaks():
    figure, hole = figure_for("landscape"), CELLS.index((4, 7))
    assert "The chute from 7 ends on 4" in figure.draw()["readout"][hole]
    with pytest.raises(GameError, match="The chute from 7 ends on 4"):
        figure.drop(hole)
