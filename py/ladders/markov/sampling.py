"""Many runs at once, played by the rules: one table look-up makes several steps of each.

A row of the table is a state, and a column one outcome of a few steps in a row. Every outcome has
equally many columns, and a spare column plays nothing, so plain random bits pick fairly.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ladders.markov.arrays import States
from ladders.markov.chain import Chain
from ladders.markov.moves import Moves

Numbers = NDArray[np.int32]
Bounds = NDArray[np.uint64]

STUCK, UNFINISHED = -1, -2

CACHED_CELLS = 2**19
"""A table this small stays in the processor's cache."""

MAX_CELLS = 2**24
LOOKS = 8
"""Look-ups between two sweeps for finished runs."""


class Table:
    """A cell holds the first cell of the next state's row, plus the turns that were completed.

    A row has 2ᵇⁱᵗˢ cells, and those low bits must be able to hold the turns of LOOKS look-ups.
    """

    def __init__(self, chain: Chain) -> None:
        self.goal = int(np.count_nonzero(~chain.finished))
        self.start = int(_rows(chain)[chain.start])
        self.endings = int(np.count_nonzero(chain.finished))
        self.may_stick = not chain.ends
        following, turns = _one_step(chain)
        weights, outcomes = chain.moves.weights, sum(chain.moves.weights)
        least = max(outcomes.bit_length() + 1, 6)
        if weights and least <= 16 and len(following) << least <= MAX_CELLS:
            roomy = min((CACHED_CELLS // len(following)).bit_length() - 1, 12)
            self.bits, self.steps = _best_row(outcomes, range(least, max(least, roomy) + 1))
            columns = np.repeat(np.arange(len(weights)), weights)
            following, turns = following[:, columns], turns[:, columns]
            copies, self._bounds = (1 << self.bits) // outcomes**self.steps, None
        else:
            # The weights would take too many columns: give each outcome one, and search for it.
            self.bits, self.steps, copies = max(following.shape[1].bit_length(), 4), 1, 1
            self._bounds = _bounds(chain.moves)
        cells = following << self.bits | turns
        for _ in range(self.steps - 1):  # Put one more step before every outcome.
            cells = cells[following]
            cells += turns[:, :, None]
            cells = cells.reshape(len(following), -1)
        rows = np.arange(len(following), dtype=np.int32)[:, None] << self.bits
        spare = np.broadcast_to(rows, (len(rows), (1 << self.bits) - copies * cells.shape[1]))
        self.cells = np.hstack([*[cells] * copies, spare]).ravel()

    def play(self, runs: int, seed: list[int], most_steps: int) -> Iterator[Numbers | None]:
        """Yields None at each chance to pause, and at last a row of lengths and one of endings."""
        random = np.random.SFC64(seed)
        lengths, endings = results = np.zeros((2, runs), dtype=np.int32)
        playing, turns = np.arange(runs), np.zeros(runs, dtype=np.int32)
        cells = np.full(runs, self.start << self.bits, dtype=np.int32)
        for _ in range(0, most_steps, LOOKS * self.steps):
            cells, played = self._look_up(cells, random)
            turns += played
            lengths[playing] = turns
            if self.endings > 1:
                endings[playing] = (cells >> self.bits) - self.goal
            if self.may_stick:
                lengths[playing[cells >> self.bits == self.goal + self.endings]] = STUCK
            going_on = np.flatnonzero(cells < self.goal << self.bits)
            playing, cells, turns = playing[going_on], cells[going_on], turns[going_on]
            if not len(playing):
                break
            yield None
        lengths[playing] = UNFINISHED
        yield results

    def _look_up(self, cells: Numbers, random: "np.random.SFC64") -> tuple[Numbers, Numbers]:
        low_bits = (1 << self.bits) - 1
        words = random.random_raw(len(cells) * LOOKS // (4 if self._bounds is None else 2))
        total = np.zeros_like(cells)
        if self._bounds is None:
            words &= np.uint64(low_bits * 0x0001_0001_0001_0001)  # Four columns in each word.
            # Random bits stay random whatever they are mixed with, so the turns need no clearing.
            for columns in words.view(np.uint16).reshape(LOOKS, -1):
                cells = self.cells[cells ^ columns]
                total += cells
        else:
            for word in words.view(np.uint32).reshape(LOOKS, -1):
                cells = self.cells[
                    cells & ~low_bits | _pick(self._bounds, cells >> self.bits, word)
                ]
                total += cells
        return cells, total & low_bits


table = lru_cache(maxsize=2)(Table)


def _best_row(outcomes: int, sizes: range) -> tuple[int, int]:
    """The bits of a row and the steps in each column that make most steps in one look-up."""

    def merit(row: tuple[int, int]) -> float:
        bits, steps = row
        spare: float = (1 << bits) % outcomes**steps / (1 << bits)
        return steps * (1 - spare) - bits / 10  # Each bit doubles the time to build the table.

    rows = ((bits, n) for bits in sizes for n in range(1, bits + 1) if outcomes**n <= 1 << bits)
    return max(rows, key=merit)


def _bounds(moves: Moves) -> Bounds:
    """Where each outcome's share of the 32-bit numbers ends: one row, or a row for each state.

    In the second case the state stands in the high bits, so that all the rows are one sorted list.
    """
    if 0 < sum(moves.weights) <= 2**32:
        return np.cumsum(moves.weights, dtype=np.uint64) * np.uint64(2**32 // sum(moves.weights))
    chances = np.broadcast_to(moves.chances, moves.next_state.shape)[~moves.finished]
    shares = np.vstack([chances, chances[[0] * (1 + moves.finished.sum())]]).cumsum(axis=1)
    states = np.arange(len(shares), dtype=np.uint64)[:, None] << np.uint64(32)
    return np.asarray(states + (shares / shares[:, -1:] * 2**32).round().astype(np.uint64))


def _pick(bounds: Bounds, states: Numbers, words: NDArray[np.uint32]) -> States:
    """The outcome that each random word stands for."""
    if bounds.ndim == 1:
        return bounds.searchsorted(words, side="right")
    keys = states.astype(np.uint64) << np.uint64(32) | words
    return np.asarray(bounds.ravel().searchsorted(keys, side="right") % bounds.shape[1])


def _rows(chain: Chain) -> States:
    """Each state's row in the table.

    The unfinished states come first, then the finished ones, and last a row for stuck runs.
    """
    live = np.cumsum(~chain.finished)
    rows = np.where(chain.finished, live[-1] + np.cumsum(chain.finished), live) - 1
    return np.where(chain.can_finish, rows, len(rows))


def _one_step(chain: Chain) -> tuple[Numbers, Numbers]:
    """By row and outcome: the next row, and 1 if the step completes a turn."""
    following = _rows(chain)[chain.moves.next_state[~chain.finished]]
    goal = len(following)
    resting = np.repeat(np.arange(goal, len(chain.states) + 1)[:, None], following.shape[1], axis=1)
    rows = np.vstack([following, resting]).astype(np.int32)
    turns = np.ones_like(rows)
    if chain.moves.last_is_free:
        turns[:, -1] = rows[:, -1] == goal
    turns[goal:] = 0
    return rows, turns
