"""Check and score many placements at once. Each row of `starts` is one placement.

A jump from s to t is a rank-one change to the empty board's chain, so k jumps are a change of
rank k, and need only a k × k solve. On the empty board, let G[x, s] count the landings on s from
x, and h[x] the turns left. If jump i is used u[i] times in a game, then

    u[j] = G[start, s[j]] + Σ u[i] · (G[t[i], s[j]] − G[s[i], s[j]])
    mean = h[start]       + Σ u[i] · (h[t[i]] − h[s[i]])

Every board is updated from the empty one, never from the board before, so errors cannot pile up.
For several players, `rounds.py` also needs P(T > n), and all boards take those turns in one array.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ladders.game.transitions import (
    LOST,
    Squares,
    is_spin_by_spin,
    landing_table,
    move_table,
)
from ladders.markov.arrays import Mask, Matrix
from ladders.markov.moves import square_matrix
from ladders.search.placement import Problem
from ladders.search.rounds import LEAK, mean_rounds

MOST_LANDINGS = 50_000
"""With more squares × faces than this, a turn on all boards at once takes too much memory."""


class Scorer:
    """The fast twin of `Problem.fault` and `Problem.mean`."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.game = problem, problem.game
        self.lengths = np.array(problem.lengths)
        self.width = self.game.board.size + 1
        places = [problem.places(length) for length in problem.lengths]
        self.lowest, self.highest = np.array([(each.start, each.stop - 1) for each in places]).T
        self.identity = np.eye(len(places))
        # Ends that may be shared weigh so little that they all fit on one square.
        end_weight = 0.5 / len(places) if problem.shared_ends else 1.0
        self.weights = np.repeat([1.0, 1.0, end_weight], len(places))
        self.end_offsets = self.lengths + self.width * (self.lengths < 0)
        self._solve_empty_board()

    def valid(self, starts: Squares) -> Mask:
        """Whether each placement is valid, by counting the jumps that occupy each square.

        Ladders and chutes have a copy of the board each. A start occupies both copies, and an end
        only its own kind's.
        """
        on_board = np.minimum(np.maximum(starts, self.lowest), self.highest)
        cells = len(starts) * 2 * self.width
        first = on_board + np.arange(0, cells, 2 * self.width)[:, None]
        occupied = np.concatenate([first, first + self.width, first + self.end_offsets], axis=1)
        weights = self.weights[None].repeat(len(starts), axis=0)
        load = np.bincount(occupied.ravel(), weights.ravel(), cells).reshape(len(starts), -1)
        return np.asarray((load <= 1).all(axis=1) & (on_board == starts).all(axis=1))

    def means(self, starts: Squares, ceilings: Matrix | float = np.inf) -> Matrix:
        """Each valid placement's mean; huge if it is endless, and maybe rough past its ceiling."""
        players = self.problem.players
        is_rank_one = is_spin_by_spin(self.game)
        if not is_rank_one or (players > 1 and self._table.size > MOST_LANDINGS):
            return np.array([self.problem.mean(each) for each in starts.tolist()])
        turns = self._mean_turns(starts)
        if players == 1:
            return turns
        return mean_rounds(self._survivals(starts), turns, players, ceilings)

    @cached_property
    def _table(self) -> Squares:
        """[face, square] is where a spin lands, before any jump.

        The start has an extra square at the end, since a player may wait there on a jump untaken.
        """
        table = landing_table(self.game)
        table = np.vstack([table, table[self.game.board.start]]).T
        return np.ascontiguousarray(np.where(table == LOST, np.arange(self.width + 1), table))

    def _survivals(self, starts: Squares) -> Iterator[Matrix]:
        """P(T > n) by board, for n = 1, 2, 3…, from Qⁿ·1 as an array [square, board]."""
        table, chances = self._table, np.array(self.game.spinner.chances)
        cells = np.arange(table.shape[1] * len(starts)).reshape(table.shape[1], len(starts))
        boards = np.arange(len(starts))[:, None]
        landed, rested = cells[starts, boards], cells[starts + self.lengths, boards]
        cells.put(landed, rested)
        # With F for a spin that earns another, I + F + F² + … = (I + F)(I + F²)(I + F⁴)…
        free_runs, chance, ends = [], chances[-1] * self.game.again, cells[table[-1]]
        chances[-1] -= chance
        while chance > LEAK:
            free_runs.append((chance, ends))
            chance, ends = chance**2, ends.ravel()[ends]
        playing = np.ones(cells.shape)
        playing[self.game.board.size] = 0
        while True:
            playing.ravel()[landed] = playing.ravel()[rested]
            playing = np.einsum("f,fsb->sb", chances, playing.take(table, axis=0))
            for chance, ends in free_runs:
                playing += chance * playing.ravel()[ends]
            yield playing[-1]

    def _mean_turns(self, starts: Squares) -> Matrix:
        origin, ends = self.game.board.start, starts + self.lengths
        system = self.identity - self._effects(self.landings_on, starts, ends)
        arrivals = self.landings_on[:, origin][starts]
        uses = np.asarray(np.linalg.solve(system, arrivals[:, :, None])[:, :, 0], float)
        gains = self.turns_left[ends] - self.turns_left[starts]
        means: Matrix = self.turns_left[origin] + (uses * gains).sum(axis=1)
        if not self.game.is_one_spin_a_turn:
            means += self._wins_on_highest(starts, ends, uses)
        # Rounding can swamp a board that is nearly endless, and give any answer at all.
        return np.where(means >= 1 - 1e-6, means, 1 / LEAK)

    def _effects(self, landings_on: Matrix, starts: Squares, ends: Squares) -> Matrix:
        """[board, j, i] is how many landings on jump j are gained by one use of jump i."""
        cells, rows = landings_on.ravel(), (starts * self.width)[:, :, None]
        return np.asarray(cells[rows + ends[:, None, :]] - cells[rows + starts[:, None, :]])

    def _wins_on_highest(self, starts: Squares, ends: Squares, uses: Matrix) -> Matrix:
        """A highest spin ends no turn, unless it wins: add the chance that it wins by a ladder."""
        board, highest = self.game.board, self.highest_landings_on
        gained = (self._effects(highest, starts, ends) * uses[:, None, :]).sum(axis=2)
        wins: Matrix = ((highest[starts, board.start] + gained) * (ends == board.size)).sum(axis=1)
        return wins

    def _solve_empty_board(self) -> None:
        """Count spins rather than turns, since a jump belongs to a spin."""
        empty = self.game.replace(jumps=())
        chances, table = empty.spinner.chances, landing_table(empty)
        one_spin = square_matrix(move_table(empty), np.array(chances)) * (1 - LEAK)
        one_spin[-1] = 0
        spins = np.linalg.inv(np.eye(self.width) - one_spin)[:, :-1]

        def landings_on(faces: range) -> Matrix:
            """G transposed, counting only these faces."""
            lands = np.zeros((self.width, self.width))
            for face in faces:
                moving = np.flatnonzero(table[:, face] != LOST)
                lands[moving, table[moving, face]] += chances[face] * (1 - LEAK)
            return np.ascontiguousarray((spins @ lands[:-1]).T)

        self.landings_on = landings_on(range(len(chances)))
        self.turns_left = spins.sum(axis=1)
        if not self.game.is_one_spin_a_turn:
            self.highest_landings_on = landings_on(range(len(chances))[-1:])
            self.turns_left = self.turns_left * (1 - chances[-1]) + self.highest_landings_on[-1]
