"""How the mean depends on the size of the spinner."""

import math
from functools import cached_property, lru_cache

import numpy as np

from ladders.analysis.chain import GameChain
from ladders.errors import GameError, whole_number
from ladders.game.rules import Game, require_size
from ladders.game.transitions import Squares, is_spin_by_spin, move_table
from ladders.markov.arrays import Curve
from ladders.markov.solvers.dense import DENSE_SIZE, is_trusted

LARGEST = 100


def sweep(game: Game, largest: int = 30) -> Curve:
    """The mean with each plain spinner up to `largest`, indexed by its size.

    It is infinite where the game may never end, and at sizes that its rules do not allow.
    """
    sizes = _sizes(game, largest)
    means = np.full(sizes.stop, math.inf)
    means[sizes] = [_sweep(game).mean(size) for size in sizes]
    return means


def best_spinner(game: Game, largest: int = LARGEST) -> int | None:
    """The size with the smallest mean; None if no size up to `largest` surely ends the game."""
    best, best_mean = None, math.inf
    for size in _sizes(game, largest):
        means = _sweep(game)
        if means.lower_bound(size) < best_mean and means.mean(size) < best_mean * (1 - 1e-12):
            best, best_mean = size, means.mean(size)
    return best


def can_play(game: Game, size: int) -> bool:
    """Whether the game's rules allow a plain spinner of this size."""
    try:
        return bool(game.replace(spinner=size))
    except GameError:
        return False


def _sizes(game: Game, largest: int) -> range:
    """The sizes that the rules allow. Each has all the faces of those before it."""
    require_size(game, "The spinner sweep", DENSE_SIZE)
    stop = whole_number(largest, "The largest spinner", 1, LARGEST) + 1
    return range(next((size for size in range(1, stop) if can_play(game, size)), stop), stop)


@lru_cache(maxsize=8)
def _sweep(game: Game) -> "_Sweep":
    """One sweep serves a board whatever its own spinner is."""
    return _sweep_of_widest(game.replace(spinner=LARGEST))


class _Sweep:
    """The means for one board and its rules, each worked out when first asked for."""

    def __init__(self, game: Game) -> None:
        self.game, self.moves = game, move_table(game)
        self._smallest = _sizes(game, LARGEST).start
        self._means: dict[int, float] = {}
        self._equations: _Equations | None = None

    def mean(self, size: int) -> float:
        while size not in self._means:
            following = self._smallest + len(self._means)
            self._means[following] = self._next_mean(following)
        return self._means[size]

    def lower_bound(self, size: int) -> float:
        """A floor for the mean: if at most m faces finish from any square, size / m spins."""
        turns_per_spin = 1 if self.game.is_one_spin_a_turn else 1 - 1 / size
        return turns_per_spin * size / self._finishing_faces

    @cached_property
    def _finishing_faces(self) -> int:
        return int((self.moves[:-1] == self.game.board.size).sum(axis=1).max())

    def _next_mean(self, size: int) -> float:
        if self._equations and (mean := self._equations.mean(size)):
            return mean
        chain = GameChain(self.game.replace(spinner=size))
        # A bigger spinner has all the moves of a smaller, so once nothing traps, nothing will.
        if not self._equations and chain.can_finish.all() and is_spin_by_spin(self.game):
            self._equations = _Equations(self.game, self.moves, np.flatnonzero(chain.block))
            return self._equations.mean(size) or chain.mean
        return chain.mean


class _Equations:
    """The equations for the turns left, h, kept up to date as the spinner gains one face at a time.

    For each square, size · h = (faces that end the turn) + Σ h[end], summed over the faces.
    """

    def __init__(self, game: Game, moves: Squares, squares: Squares) -> None:
        self._highest_is_free, self._rows = not game.is_one_spin_a_turn, np.arange(len(squares))
        column = np.full(len(moves), len(squares))  # The last square has a spare column.
        column[squares] = self._rows
        self._start, self._ends = column[game.board.start], column[moves[squares]].T
        self._system, self._size = np.zeros((len(squares), len(squares) + 1), order="F"), 0

    def mean(self, size: int) -> float | None:
        """The mean, for a size above the last. None if an ordinary solve loses too many digits."""
        rows, system = self._rows, self._system
        for ends in self._ends[self._size : size]:
            system[rows, rows] += 1
            system[rows, ends] -= 1
        self._size = size
        turn_ending = np.full(len(rows), float(size))
        if self._highest_is_free:
            turn_ending -= self._ends[size - 1] != len(rows)
        try:
            turns_left = np.linalg.solve(system[:, :-1], turn_ending)
        except np.linalg.LinAlgError:
            return None
        return float(turns_left[self._start]) if is_trusted(turns_left) else None


_sweep_of_widest = lru_cache(maxsize=8)(_Sweep)
