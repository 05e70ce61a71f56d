"""How any chart of a game's length is laid out: how far it runs, and how turns share its bars."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ladders.analysis.answers import distribution, play_on
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis, round_step, round_up
from ladders.drawing.numbers import whole
from ladders.game.rules import Game
from ladders.markov.arrays import Curve
from ladders.markov.chain import Chain
from ladders.markov.simulation import BATCH_GAMES, BATCH_STEPS, MAX_MEAN_STEPS
from ladders.markov.tally import Tally

MOST_BINS = 160
LEAST_HORIZON = 10

LONGEST_SAMPLED = 2_000
"""The mean spins of the longest game that a figure simulates without being asked."""
LONGEST_DETOUR = 20_000
"""The most turns left, on average, from any square of such a game: a few may stray there."""


def horizon(game: Game | Chain, share: float = 0.995) -> int:
    """A round number of turns, within which this share of the games that end are over."""
    wanted = share * chain(game).finish_probability
    turns = distribution(game).quantile(wanted) if wanted else None
    return max(int(round_up(turns or 0)), LEAST_HORIZON)


def shared_horizon(game: Game | Chain, other: Game | Chain, share: float = 0.995) -> int:
    """A horizon for two games, which never squeezes the first into a corner of its chart."""
    own = horizon(game, share)
    return min(max(own, horizon(other, share)), 4 * own)


@dataclass(frozen=True)
class Bins:
    """The turns from 0 on, in `count` groups of `width`: single turns, unless games are long."""

    width: int
    count: int

    @classmethod
    def up_to(cls, turns: int, *tallies: Tally) -> "Bins":
        """Bins that reach so many turns, and that split no bin of these tallies."""
        unit = max((tally.bin_width for tally in tallies), default=1)
        width = unit * math.ceil(round_step(turns / (unit * MOST_BINS)))
        return cls(width, turns // width + 1)

    @property
    def firsts(self) -> range:
        return range(0, self.count * self.width, self.width)

    @property
    def lasts(self) -> range:
        return range(self.width - 1, self.count * self.width, self.width)

    @property
    def centres(self) -> Curve:
        return np.arange(self.count) * float(self.width) + (self.width - 1) / 2

    @property
    def labels(self) -> list[str]:
        if self.width == 1:
            return list(map(str, self.firsts))
        return [f"{whole(a)}–{whole(b)}" for a, b in zip(self.firsts, self.lasts, strict=True)]

    def axis(self, label: str = "Turns") -> Axis:
        return Axis(label, 0, self.lasts[-1] + 0.5, whole=True)

    def per_bar(self, label: str) -> str:
        """A label for the bars' heights, which says so if a bar holds several turns."""
        return label if self.width == 1 else f"{label}, per {whole(self.width)} turns"

    def finished(self, game: Game | Chain) -> Curve:
        """The exact chance of being home by the end of each bin."""
        _, survival = distribution(game).at(self.lasts)
        return 1 - survival

    def chances(self, game: Game | Chain) -> Curve:
        """The exact chance of a length in each bin."""
        if self.width == 1:  # A difference would round the smallest chances away.
            return distribution(game).at(self.lasts)[0]
        return np.diff(self.finished(game), prepend=0).clip(min=0)

    def counts(self, tally: Tally) -> Curve:
        """How many of a tally's games fall in each bin."""
        merged = min(self.width // tally.bin_width, len(tally.counts) + 1)
        bins = np.arange(len(tally.counts)) // merged
        counts = np.bincount(bins, np.array(tally.counts, float), self.count)
        return counts[: self.count].astype(float)


@lru_cache(maxsize=4)
def sample(game: Game | Chain, seed: int) -> Tally:
    """At most one batch of games, which every redraw can afford; none if they can run very long.

    The chain decides that, and no clock, so a slow device shows the same games as a fast one.
    """
    solved = chain(game)
    spins = solved.mean_steps
    turns_left = solved.solver.total(solved.transient.astype(float))[solved.reachable]
    is_long = spins > LONGEST_SAMPLED or turns_left.max() > LONGEST_DETOUR
    if is_long and spins <= MAX_MEAN_STEPS:  # Beyond that, play_on refuses, and says why.
        return Tally(seed)
    games = BATCH_GAMES if spins * BATCH_GAMES <= BATCH_STEPS else BATCH_GAMES // 10
    return play_on(game, Tally(seed), games)
