"""Seeded games, played by the rules, in slices as short as the caller likes.

Games are played in numbered batches, each with its own random stream. So the n-th game of a seed
is always the same game, however the work is sliced, and a tally is all it takes to carry on.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from time import perf_counter

import numpy as np

from ladders.errors import MAX_SEED, whole_number
from ladders.markov.chain import Chain
from ladders.markov.sampling import UNFINISHED, Numbers, table
from ladders.markov.tally import Tally

MAX_GAMES = 1_000_000_000
MAX_MEAN_STEPS = 1_000_000
MAX_STEPS = 50_000_000
"""For any one game. A short game may still have a rare, very long detour."""

BATCH_GAMES, BATCH_STEPS = 10_000, 2_000_000


def play_on(chain: Chain, tally: Tally, games: int, seconds: float = math.inf) -> Tally:
    """Carry a tally of this game on until it holds `games` in all, or the time is up."""
    games = whole_number(games, "The number of games", 1, MAX_GAMES)
    seed = whole_number(tally.seed, "The seed", 0, MAX_SEED)
    deadline = perf_counter() + seconds
    reason = _reason_not_to_play(chain)
    tally = replace(tally, rules=chain.name, stopped=reason or tally.stopped)
    if tally.stopped:
        return tally
    size = _batch_size(chain)
    while tally.games < games and not tally.stopped:
        number, used = divmod(tally.games, size)
        results = _batch(chain, seed, number).results(deadline)
        if results is None:
            break
        tally = _recorded(tally, results[:, used : used + games - tally.games], chain)
        if perf_counter() >= deadline:
            break
    return tally


def _recorded(tally: Tally, results: Numbers, chain: Chain) -> Tally:
    is_cut = results[0].min() == UNFINISHED
    lengths, endings = results[:, : results[0].argmin()] if is_cut else results
    tally, ends = tally.adding(lengths) if len(lengths) else tally, chain.named(chain.finished)
    counts = np.bincount(endings[lengths > 0]).tolist() if ends[1:] else []
    before = {end: tally.endings.get(end, 0) for end in ends}
    added = {end: before[end] + count for end, count in zip(ends, counts, strict=False)}
    tally = replace(tally, endings=before | (added if ends[1:] else {ends[0]: tally.finished}))
    if not is_cut:
        return tally
    return replace(
        tally,
        stopped=f"The simulation stopped at game {tally.games + 1:,}, which was still going after "
        f"{MAX_STEPS:,} {chain.step_name}s. The games before it understate the mean.",
    )


def _reason_not_to_play(chain: Chain) -> str:
    if not chain.can_finish[chain.start]:
        return f"The simulation stopped. {chain.explanation}"
    if chain.mean_steps > MAX_MEAN_STEPS:
        steps = format(chain.mean_steps, ",.0f" if chain.mean_steps < 1e15 else ".2e")
        return (
            f"The simulation stopped: a game takes {steps} {chain.step_name}s on average, "
            f"and it plays only games that average up to {MAX_MEAN_STEPS:,}."
        )
    return ""


def _batch_size(chain: Chain) -> int:
    """Enough games to keep NumPy busy, and few enough to finish in milliseconds."""
    halvings = math.ceil(math.log2(BATCH_GAMES * chain.mean_steps / BATCH_STEPS))
    return BATCH_GAMES >> min(max(halvings, 0), 3)


class _Batch:
    """A batch in play. The cache keeps it between slices; if it is lost, it is played again."""

    def __init__(self, chain: Chain, seed: int, number: int) -> None:
        self._chain, self._seed = chain, [seed, number]
        self._results: Numbers | None = None
        self._play = self._from_the_start()

    def results(self, deadline: float) -> Numbers | None:
        """Every game's length and ending, or None if the deadline comes first."""
        try:
            while self._results is None:
                self._results = next(self._play)
                if perf_counter() >= deadline:
                    break
        except BaseException:
            self._play = self._from_the_start()  # Ctrl-C ends a generator for good.
            raise
        if self._results is not None:
            self._play = iter(())  # The generator holds a table of megabytes.
        return self._results

    def _from_the_start(self) -> Iterator[Numbers | None]:
        return table(self._chain).play(_batch_size(self._chain), self._seed, MAX_STEPS)


_batch = lru_cache(maxsize=4)(_Batch)
