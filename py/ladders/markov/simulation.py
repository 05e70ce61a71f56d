"""Seeded games, played by the rules, in slices as short as the caller likes.

Games are played in numbered batches, each with its own stream of spins. So the n-th game of a seed
is always the same game, however the work is sliced, and a tally is all it takes to carry on.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from time import perf_counter

from ladders.analysis.chain import chain
from ladders.errors import whole_number
from ladders.game.parameters import MAX_SEED
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.markov.sampling import UNFINISHED, Numbers, table
from ladders.markov.tally import Tally

__all__ = ["Tally", "play_on", "simulate"]

MAX_GAMES = 1_000_000_000
MAX_MEAN_SPINS = 1_000_000
MAX_SPINS = 50_000_000
"""For any one game. A short game may still have a rare, very long detour."""

BATCH_GAMES, BATCH_SPINS = 10_000, 2_000_000


def simulate(game: Game, games: int = 100_000, seed: int = 1) -> Tally:
    """Play so many games alone, and tally their lengths."""
    return play_on(game, Tally(seed), games)


def play_on(game: Game, tally: Tally, games: int, seconds: float = math.inf) -> Tally:
    """Carry a tally of this game on until it holds `games` in all, or the time is up."""
    games = whole_number(games, "The number of games", 1, MAX_GAMES)
    seed = whole_number(tally.seed, "The seed", 0, MAX_SEED)
    deadline = perf_counter() + seconds
    reason = _reason_not_to_play(game)
    tally = replace(tally, rules=describe(game), stopped=reason or tally.stopped)
    if tally.stopped:
        return tally
    size = _batch_size(game)
    while tally.games < games and not tally.stopped:
        number, used = divmod(tally.games, size)
        lengths = _batch(game, seed, number).lengths(deadline)
        if lengths is None:
            break
        tally = _recorded(tally, lengths[used : used + games - tally.games])
        if perf_counter() >= deadline:
            break
    return tally


def _recorded(tally: Tally, lengths: Numbers) -> Tally:
    if lengths.min() > UNFINISHED:
        return tally.adding(lengths)
    first = int(lengths.argmin())
    tally = tally.adding(lengths[:first]) if first else tally
    return replace(
        tally,
        stopped=f"The simulation stopped at game {tally.games + 1:,}, which was still going after "
        f"{MAX_SPINS:,} spins. The games before it understate the mean.",
    )


def _reason_not_to_play(game: Game) -> str:
    alone = chain(game)
    if not alone.can_finish[alone.start]:
        return f"The simulation stopped. {alone.explanation}"
    if alone.mean_spins > MAX_MEAN_SPINS:
        spins = format(alone.mean_spins, ",.0f" if alone.mean_spins < 1e15 else ".2e")
        return (
            f"The simulation stopped: a game takes {spins} spins on average, "
            f"and it plays only games that average up to {MAX_MEAN_SPINS:,}."
        )
    return ""


def _batch_size(game: Game) -> int:
    """Enough games to keep NumPy busy, and few enough to finish in milliseconds."""
    halvings = math.ceil(math.log2(BATCH_GAMES * chain(game).mean_spins / BATCH_SPINS))
    return BATCH_GAMES >> min(max(halvings, 0), 3)


class _Batch:
    """A batch in play. The cache keeps it between slices; if it is lost, it is played again."""

    def __init__(self, game: Game, seed: int, number: int) -> None:
        self._game, self._seed = game, [seed, number]
        self._lengths: Numbers | None = None
        self._play = self._from_the_start()

    def lengths(self, deadline: float) -> Numbers | None:
        """Every game's length, or None if the deadline comes first."""
        try:
            while self._lengths is None:
                self._lengths = next(self._play)
                if perf_counter() >= deadline:
                    break
        except BaseException:
            self._play = self._from_the_start()  # Ctrl-C ends a generator for good.
            raise
        return self._lengths

    def _from_the_start(self) -> Iterator[Numbers | None]:
        return table(self._game).play(_batch_size(self._game), self._seed, MAX_SPINS)


_batch = lru_cache(maxsize=4)(_Batch)
