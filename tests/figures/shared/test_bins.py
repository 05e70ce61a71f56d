from itertools import count

import numpy as np
import pytest

from ladders.analysis.answers import distribution
from ladders.analysis.chain import chain
from ladders.figures.shared.bins import LONGEST_SAMPLED, MOST_BINS, Bins, horizon, sample
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.markov.tally import Tally
from support.awkward_games import AWKWARD, gauntlet


@pytest.mark.parametrize("name", AWKWARD)
def test_a_few_bins_hold_nearly_every_game_that_ends(name):
    game = AWKWARD[name].game
    bins = Bins.up_to(horizon(game))
    ending = 1 - distribution(game).never
    assert bins.count <= MOST_BINS + 1
    assert 0.995 * ending <= bins.chances(game).sum() <= ending + 1e-12


def test_a_wide_bin_has_the_chance_of_all_its_turns():
    pmf = distribution(preset()).pmf
    assert Bins(5, 4).chances(preset()) == pytest.approx(pmf[:20].reshape(4, 5).sum(axis=1))
    assert Bins(5, 2).labels == ["0–4", "5–9"]


def test_bins_never_split_those_of_a_tally():
    lengths = np.array([3, 4, 11, 12, 7000])
    tally = Tally().adding(lengths)
    bins = Bins.up_to(100, tally)
    assert bins.width == tally.bin_width == 4
    assert bins.counts(tally).tolist() == np.bincount(lengths // 4)[: bins.count].tolist()


def test_a_long_game_is_not_simulated_unasked():
    long_game = Settings.from_query({"jumps": gauntlet(5)}).game
    assert sample(long_game, 1) == Tally(1)
    assert sample(preset(), 1).games == 10_000


def test_nor_is_a_short_game_with_a_rare_and_very_long_detour():
    straight_home = dict.fromkeys(range(2, 7), 100)
    walls = {6 * wall + step: 8 for wall in range(2, 7) for step in range(1, 6)}
    game = preset().replace(jumps=straight_home | walls)
    assert chain(game).mean_steps < LONGEST_SAMPLED
    assert sample(game, 1) == Tally(1)


def test_a_slow_device_gets_its_sample_too(monkeypatch):
    monkeypatch.setattr("ladders.markov.simulation.perf_counter", count(step=60).__next__)
    assert sample(preset(), 8_128).games == 10_000
