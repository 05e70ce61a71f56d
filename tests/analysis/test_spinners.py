import math

import numpy as np
import pytest
from hypothesis import given

from ladders import GameError, best_spinner, preset, sweep
from ladders.analysis.chain import GameChain
from support.games import CLASSIC, games, gauntlet, seeded


def test_the_sweep_matches_the_reference_values():
    means = [60.763, 65.901, 54.494, 45.562, 39.225, 34.697, 31.853, 30.295]
    means += [28.769, 27.427, 27.018, 26.222, 25.981, 25.806, 25.845, 25.966]
    assert sweep(CLASSIC, 17) == pytest.approx([math.inf, math.inf, *means], abs=5e-4)


def test_on_an_empty_board_the_best_spinner_is_13():
    assert best_spinner(preset("empty")) == 13


def test_under_overshoot_a_bigger_spinner_is_always_better():
    game = preset("empty").replace(finish="overshoot")
    assert (np.diff(sweep(game, 100)[1:]) < 0).all()
    assert best_spinner(game) == 100


def test_no_spinner_is_best_if_none_ends_the_game():
    assert best_spinner(gauntlet(1), largest=5) is None


def test_the_sweep_keeps_its_digits_on_very_long_games():
    game = gauntlet(14)
    means = [GameChain(game.replace(spinner=size)).mean for size in range(1, 10)]
    assert sweep(game, 9)[1:] == pytest.approx(means, rel=1e-11)


def test_the_largest_spinner_is_checked():
    with pytest.raises(GameError, match="from 1 to 100"):
        sweep(CLASSIC, 101)


@seeded(80)
@given(games())
def test_the_sweep_of_any_game_is_a_fresh_solve_for_each_size(game):
    sizes = range(max(1 + game.again, game.opening or 1), 13)
    means = {size: GameChain(game.replace(spinner=size)).mean for size in sizes}
    assert sweep(game, 12)[sizes] == pytest.approx(list(means.values()), rel=1e-11)
    assert means.get(best_spinner(game, 12), math.inf) == pytest.approx(
        min(means.values(), default=math.inf)
    )
