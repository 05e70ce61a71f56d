"""Many games at once, played by the rules: one table look-up makes several spins of each.

A row of the table is a square, and a column one outcome of a few spins in a row. Every outcome has
equally many columns, and a spare column plays nothing, so plain random bits pick fairly.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ladders.analysis.chain import chain
from ladders.game.rules import Game

Numbers = NDArray[np.int32]

STUCK, UNFINISHED = -1, -2

CACHED_CELLS = 2**19
"""A table this small stays in the processor's cache."""

MAX_CELLS = 2**24
LOOKS = 8
"""Look-ups between two sweeps for finished games."""


class Table:
    """A cell holds the first cell of the next square's row, plus the turns that were completed.

    A row has 2ᵇⁱᵗˢ cells, and those low bits must be able to hold the turns of LOOKS look-ups.
    """

    def __init__(self, game: Game) -> None:
        self.start, self.goal = game.board.start, game.board.size
        self.may_stick = not chain(game).ends
        ends, turns = _one_spin(game)
        weights, outcomes = game.spinner.weights, sum(game.spinner.weights)
        least = max(outcomes.bit_length() + 1, 6)
        if least <= 16 and len(ends) << least <= MAX_CELLS:
            roomy = min((CACHED_CELLS // len(ends)).bit_length() - 1, 12)
            self.bits, self.spins = _best_row(outcomes, range(least, max(least, roomy) + 1))
            faces = np.repeat(np.arange(len(weights)), weights)
            ends, turns = ends[:, faces], turns[:, faces]
            copies, self._bounds = (1 << self.bits) // outcomes**self.spins, None
        else:
            # Too many outcomes for a column each: give each face one, and search for it.
            self.bits, self.spins, copies = max(len(weights).bit_length(), 4), 1, 1
            self._bounds = np.cumsum(weights, dtype=np.uint64) * np.uint64(2**32 // outcomes)
        cells = ends << self.bits | turns
        for _ in range(self.spins - 1):  # Put one more spin before every outcome.
            cells = cells[ends]
            cells += turns[:, :, None]
            cells = cells.reshape(len(ends), -1)
        rows = np.arange(len(ends), dtype=np.int32)[:, None] << self.bits
        spare = np.broadcast_to(rows, (len(rows), (1 << self.bits) - copies * cells.shape[1]))
        self.cells = np.hstack([*[cells] * copies, spare]).ravel()

    def play(self, games: int, seed: list[int], most_spins: int) -> Iterator[Numbers | None]:
        """Yields None at each chance to pause, and at last the length of each game."""
        random = np.random.SFC64(seed)
        lengths = np.empty(games, dtype=np.int32)
        playing, turns = np.arange(games), np.zeros(games, dtype=np.int32)
        cells = np.full(games, self.start << self.bits, dtype=np.int32)
        for _ in range(0, most_spins, LOOKS * self.spins):
            cells, played = self._look_up(cells, random)
            turns += played
            lengths[playing] = turns
            if self.may_stick:
                lengths[playing[cells >> self.bits > self.goal]] = STUCK
            going_on = np.flatnonzero(cells < self.goal << self.bits)
            playing, cells, turns = playing[going_on], cells[going_on], turns[going_on]
            if not len(playing):
                break
            yield None
        lengths[playing] = UNFINISHED
        yield lengths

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
            faces = self._bounds.searchsorted(words.view(np.uint32), side="right")
            for face in faces.reshape(LOOKS, -1):
                cells = self.cells[cells & ~low_bits | face]
                total += cells
        return cells, total & low_bits


table = lru_cache(maxsize=2)(Table)


def _best_row(outcomes: int, sizes: range) -> tuple[int, int]:
    """The bits of a row and the spins in each column that make most spins in one look-up."""

    def merit(row: tuple[int, int]) -> float:
        bits, spins = row
        spare: float = (1 << bits) % outcomes**spins / (1 << bits)
        return spins * (1 - spare) - bits / 10  # Each bit doubles the time to build the table.

    rows = ((bits, n) for bits in sizes for n in range(1, bits + 1) if outcomes**n <= 1 << bits)
    return max(rows, key=merit)


def _one_spin(game: Game) -> tuple[Numbers, Numbers]:
    """By square and face: where the spin ends, and 1 if it completes a turn.

    A player with no way left to finish is put on a row of their own, after the last square.
    """
    alone, goal = chain(game), game.board.size
    ends = np.where(alone.can_finish[alone.turn.moves], alone.turn.moves, goal + 1)
    ends = np.vstack([ends, np.full(ends.shape[1], goal + 1)]).astype(np.int32)
    turns = np.ones_like(ends)
    if game.again:
        turns[:, -1] = ends[:, -1] == goal
    turns[goal:] = 0
    return ends, turns
