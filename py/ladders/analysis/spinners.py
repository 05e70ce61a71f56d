"""How the mean depends on the size of the spinner."""

import math
from functools import cached_property, lru_cache

import numpy as np

from ladders.analysis.chain import GameChain
from ladders.analysis.limits import require_size
from ladders.errors import whole_number
from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.game.transitions import Squares, move_table
from ladders.markov.arrays import Curve
from ladders.markov.dense import is_trusted

LARGEST = 100


def sweep(game: Game, largest: int = 30) -> Curve:
    """The mean with each plain spinner up to `largest`, indexed by its size.

    It is infinite where the game may never end, and at sizes that cannot be played: 0, and 1 if
    the highest face spins again.
    """
    sizes = _sizes(game, largest)
    return np.array([math.inf, *map(_sweep(game).mean, sizes)])


def best_spinner(game: Game, largest: int = LARGEST) -> int | None:
    """The size with the smallest mean; None if no size up to `largest` surely ends the game."""
    sizes, means = _sizes(game, largest), _sweep(game)
    best, best_mean = None, math.inf
    for size in sizes:
        if means.lower_bound(size) < best_mean and means.mean(size) < best_mean * (1 - 1e-12):
            best, best_mean = size, means.mean(size)
    return best


def empty_board_estimate(squares: int, size: int) -> float:
    """The mean on a board without jumps, roughly: the approach, then the wait for an exact spin."""
    average_spin = (size + 1) / 2
    return max(squares - size, 0) / average_spin + size


def _sizes(game: Game, largest: int) -> range:
    require_size(game, "The spinner sweep")
    return range(1, whole_number(largest, "The largest spinner", 1, LARGEST) + 1)


def _sweep(game: Game) -> "_Sweep":
    """One sweep serves a board whatever its own spinner is."""
    return _cached_sweep(game.board, game.finish, game.again)


class _Sweep:
    """The means for one board and its rules, worked out for rising sizes as far as is asked."""

    def __init__(self, board: Board, finish: str, again: bool) -> None:
        self.game = Game(board, LARGEST, finish, again)
        self.moves = move_table(self.game)
        self._means = [math.inf] * (2 if again else 1)
        self._equations: _Equations | None = None

    def mean(self, size: int) -> float:
        while len(self._means) <= size:
            self._means.append(self._next_mean(len(self._means)))
        return self._means[size]

    def lower_bound(self, size: int) -> float:
        """If at most m faces finish from any square, a game takes at least size / m spins."""
        turns_per_spin = 1 - self.game.again / size
        return turns_per_spin * size / self._finishing_faces

    @cached_property
    def _finishing_faces(self) -> int:
        return int((self.moves[:-1] == self.game.board.size).sum(axis=1).max())

    def _next_mean(self, size: int) -> float:
        if self._equations and (mean := self._equations.mean(size)):
            return mean
        chain = GameChain(self.game.replace(spinner=size))
        # A bigger spinner has all the moves of a smaller, so once nothing traps, nothing will.
        if not self._equations and chain.can_finish.all():
            self._equations = _Equations(self.game, self.moves, chain.squares)
            return self._equations.mean(size) or chain.mean
        return chain.mean


class _Equations:
    """size · h = (faces that end the turn) + Σ h[end], for a spinner that gains face after face."""

    def __init__(self, game: Game, moves: Squares, squares: Squares) -> None:
        self._again, self._rows = game.again, np.arange(len(squares))
        column = np.full(len(moves), len(squares))  # The last square has a spare column.
        column[squares] = self._rows
        self._start, self._ends = column[game.board.start], column[moves[squares]].T
        self._system, self._size = np.zeros((len(squares), len(squares) + 1), order="F"), 0

    def mean(self, size: int) -> float | None:
        """For rising sizes. None if the answer needs more care."""
        rows, system = self._rows, self._system
        for ends in self._ends[self._size : size]:
            system[rows, rows] += 1
            system[rows, ends] -= 1
        self._size = size
        turn_ending = np.full(len(rows), float(size))
        if self._again:
            turn_ending -= self._ends[size - 1] != len(rows)
        try:
            turns_left = np.linalg.solve(system[:, :-1], turn_ending)
        except np.linalg.LinAlgError:
            return None
        return float(turns_left[self._start]) if is_trusted(turns_left) else None


_cached_sweep = lru_cache(maxsize=8)(_Sweep)
