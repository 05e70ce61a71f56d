"""One walk of a chain, as a function of its seed and its length, so that a link can hold it.

A chain that ends is played again and again: the step after an ending is the first of a new game.
"""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ladders.markov.arrays import ByState, Mask
from ladders.markov.chain import Chain
from ladders.markov.fitting import fit_chain
from ladders.markov.matrix import matrix_chain

LEG = 20_000
"""A long walk is made in legs of so many steps, each with a seed of its own, and cached."""
MOST_RECALLED = 40


class Walk(NamedTuple):
    start: int
    ends: Mask
    """The states that end a game."""
    counts: NDArray[np.int64]
    """By state and next state: the steps made."""
    latest: list[int]
    """The last few states, in order. The start follows each ending but the last."""
    last_ending: int
    """The steps made until a game last ended."""

    @property
    def arrivals(self) -> ByState:
        return np.asarray(self.counts.sum(axis=0), dtype=float)

    @property
    def games(self) -> int:
        return int(self.arrivals[self.ends].sum())

    @property
    def shares(self) -> ByState:
        """By state: its share of the endings if there can be any, and otherwise of the time."""
        tally = self.arrivals * self.ends if self.ends.any() else self.arrivals
        return np.asarray(tally / max(tally.sum(), 1))

    def share_ending(self, chances: list[float]) -> float | None:
        """The share of games that ended in the class to which these chances lead."""
        return float(self.shares @ chances) if self.games else None

    @property
    def matrix(self) -> ByState:
        """The counts as shares of their rows. The row of a state never left is 0."""
        return np.asarray(self.counts / self.counts.sum(axis=1, keepdims=True).clip(min=1))


@lru_cache(maxsize=64)
def walk(chain: Chain, start: int, seed: int, steps: int) -> Walk:
    """The first so many steps, from the state with the number `start`."""
    (replayed, ends), size = _replayed(chain, start), len(chain.states)
    if not steps:
        return Walk(start, ends, np.zeros((size, size), dtype=np.int64), [start], 0)
    leg = (steps - 1) // LEG
    so_far = walk(chain, start, seed, leg * LEG)
    leg_seed = crc32(f"{seed} {leg}".encode()) // 2
    path = replayed.sample_path(steps - leg * LEG, leg_seed, so_far.latest[-1])
    counts = so_far.counts + fit_chain(path, states=range(size)).counts
    counts[start] += counts[ends].sum(axis=0)
    counts[ends] = 0
    latest = so_far.latest[:]
    for state in path[1:][-MOST_RECALLED:]:
        latest += [start, state] if ends[latest[-1]] else [state]
    endings = np.flatnonzero(ends[path[1:]])
    last_ending = leg * LEG + int(endings[-1]) + 1 if len(endings) else so_far.last_ending
    return Walk(start, ends, counts, latest[-MOST_RECALLED:], last_ending)


@lru_cache(maxsize=4)
def _replayed(chain: Chain, start: int) -> tuple[Chain, Mask]:
    """The chain on numbered states, in which an ending has the start's row; and those endings.

    A game ends on reaching a closed class, unless there is only one to wander in for ever.
    """
    reachable = chain.turn_graph.reached_from(start)
    closed = [state for group in chain.closed_groups for state in group if reachable[state]]
    wanders = start in closed or (len(closed) > 1 and closed in chain.closed_groups)
    ends = np.isin(range(len(chain.states)), [] if wanders else closed)
    return matrix_chain(np.where(ends[:, None], chain.P[start], chain.P), start=start), ends
