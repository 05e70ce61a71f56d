"""A game as an absorbing Markov chain.

P is the transition matrix of one turn, and Q its block on the transient squares: those that a
player is sure to leave for good in the end. The fundamental matrix N = (I − Q)⁻¹ counts the
visits to each square, so its row sums h = N·1 are the mean turns left.
"""

import math
from functools import cached_property
from typing import Protocol

import numpy as np

from ladders.analysis.caching import remembered
from ladders.analysis.endless import explain
from ladders.analysis.limits import DENSE_SIZE, require_room, require_size
from ladders.errors import whole_number
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.transitions import LOST, Squares, landing_table, transition_matrix
from ladders.markov.arrays import BySquare, Mask, Matrix, frozen
from ladders.markov.dense import SMALL_SIZE, STRIDE, DenseSolver
from ladders.markov.graph import Graph
from ladders.markov.moves import Turn

STEPPED_TURNS = 10_000
MAX_TURNS = 10**12


class Solver(Protocol):
    """What the chain asks of its linear algebra, dense or sparse."""

    def step(self, where: BySquare) -> BySquare: ...
    def total(self, reward: BySquare) -> BySquare: ...
    def visits(self, where: BySquare) -> BySquare: ...


@remembered(most=4)
def chain(game: Game) -> "Chain":
    """The Markov chain of a game. Each of its answers is computed when first asked for."""
    return Chain(game)


class Chain:
    """Means, visits and traps. An array "by square" runs from square 0 to the last."""

    def __init__(self, game: Game) -> None:
        require_room(game)
        self.game = game
        self.start, self.goal = game.board.start, game.board.size
        self.turn = Turn(game)
        self.graph = Graph(self.turn.moves)

    def __repr__(self) -> str:
        return f"<Chain of {describe(self.game)}: {self.explanation or f'mean {self.mean:.6g}'}>"

    # What the graph decides.

    @cached_property
    def reachable(self) -> Mask:
        """The squares that a player can ever stand on."""
        return frozen(self.graph.reached_from([self.start]))

    @cached_property
    def can_finish(self) -> Mask:
        """The squares with some way to the last one."""
        return frozen(self.graph.leading_to([self.goal]))

    @cached_property
    def must_finish(self) -> Mask:
        """The squares from which a player finishes for sure."""
        return frozen(~self.graph.leading_to(np.flatnonzero(~self.can_finish).tolist()))

    @cached_property
    def trapping(self) -> Mask:
        """The squares that a player would go round for ever, reachable or not."""
        trapping = np.zeros(self.goal + 1, dtype=bool)
        for group in self.graph.closed_components(~self.can_finish):
            trapping[list(group)] = True
        return frozen(trapping)

    @cached_property
    def transient(self) -> Mask:
        """Every square but the traps and the last."""
        return frozen(~self.trapping & (self.only_on(self.goal) == 0))

    @cached_property
    def ends(self) -> bool:
        """Whether the game ends for sure."""
        return bool(self.must_finish[self.start])

    @property
    def traps(self) -> tuple[int, ...]:
        """The squares where a player of this game can be stuck for ever."""
        return () if self.ends else tuple(np.flatnonzero(self.trapping & self.reachable).tolist())

    @property
    def explanation(self) -> str:
        """Why the game may never end; empty if it ends for sure."""
        can_finish = bool(self.can_finish[self.start])
        return explain(self.traps, self.goal, self.finish_probability, can_finish)

    # The matrices.

    @cached_property
    def P(self) -> Matrix:
        """The transition matrix, by square."""
        require_size(self.game, "A full matrix")
        return frozen(transition_matrix(self.game))

    @cached_property
    def squares(self) -> Squares:
        """The rows and columns of Q and N: transient squares, less those where jumps start."""
        kept = self.transient.copy()
        kept[[jump.start for jump in self.game.board.jumps if jump.start != self.start]] = False
        return frozen(np.flatnonzero(kept))

    @property
    def Q(self) -> Matrix:
        """The transition matrix among `squares`."""
        return self.P[np.ix_(self.squares, self.squares)]

    @property
    def N(self) -> Matrix:
        """The fundamental matrix (I − Q)⁻¹."""
        return self.dense.N[np.ix_(self.squares, self.squares)]

    @cached_property
    def dense(self) -> DenseSolver:
        return DenseSolver(self.P, self.transient)

    @cached_property
    def solver(self) -> Solver:
        if self.goal <= DENSE_SIZE:
            return self.dense
        from ladders.markov.sparse import SparseSolver  # SciPy is not there in the browser.

        return SparseSolver(self.turn, self.transient)

    # Whether a player finishes.

    @cached_property
    def finishing_now(self) -> BySquare:
        """The chance of finishing in one turn, from each square before the last."""
        return frozen(self.turn.average_after(self.only_on(self.goal)) * self.transient)

    @cached_property
    def finishing_ever(self) -> BySquare:
        """The chance of ever finishing, from each square before the last."""
        sure = self.must_finish & self.transient
        if np.array_equal(self.must_finish, self.can_finish):
            return frozen(sure.astype(float))
        solved = np.clip(self.solver.total(self.finishing_now), 0, 1)
        return frozen(np.where(sure, 1, solved * self.can_finish))

    @property
    def finish_probability(self) -> float:
        """The chance that one player ever finishes."""
        if self.ends or not self.can_finish[self.start]:
            return float(self.ends)
        return float(self.finishing_ever[self.start])

    # How long it takes.

    @cached_property
    def turns_to_finish(self) -> BySquare:
        """The mean turns left from each square, counting a game that never ends as 0."""
        return frozen(self.solver.total(self.finishing_ever))

    @cached_property
    def turns_left(self) -> BySquare:
        """The mean turns left, by square. On a jump's start, the player spins from there."""
        return frozen(np.where(self.must_finish, self.turns_to_finish, math.inf))

    @property
    def mean(self) -> float:
        """The mean number of turns for one player; infinite if the game may never end."""
        return float(self.turns_left[self.start]) if self.ends else math.inf

    @property
    def mean_if_finished(self) -> float:
        """The mean among the games that end; infinite if none does."""
        chance = self.finish_probability
        return float(self.turns_to_finish[self.start]) / chance if chance else math.inf

    @cached_property
    def variance(self) -> float:
        """The variance of the number of turns, from E(T²) = (2N − I)·h."""
        if not self.ends:
            return math.inf
        mean_square = 2 * float(self.solver.total(self.turns_to_finish)[self.start]) - self.mean
        return max(mean_square - self.mean**2, 0.0)

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self.variance)

    # Where the time goes.

    @cached_property
    def visits(self) -> BySquare:
        """The mean number of turns begun on each square; infinite in a trap."""
        visits = np.where(self.reachable & self.transient, self._visits_before_any_trap, 0)
        visits[list(self.traps)] = math.inf
        return frozen(visits)

    @cached_property
    def landings(self) -> BySquare:
        """The mean number of spins that land on each square: at a jump's start, its uses."""
        spins = np.where(self.transient, self.turn.spins_from(self._visits_before_any_trap), 0)
        spins[~self.reachable] = 0
        spins[list(self.traps)] = math.inf
        table = landing_table(self.game)
        weights = np.outer(spins, self.turn.chances)[table != LOST]
        return frozen(np.bincount(table[table != LOST], weights, self.goal + 1).astype(float))

    @cached_property
    def mean_spins(self) -> float:
        """The mean number of spins until a player finishes, or has no way left to."""
        spins = self.turn.spins_from(self._visits_before_any_trap)
        return float(spins[self.can_finish & self.transient].sum())

    @cached_property
    def _visits_before_any_trap(self) -> BySquare:
        return self.solver.visits(self.only_on(self.start))

    def after(self, turns: int) -> BySquare:
        """The chance of being on each square after so many turns: the start's row of Pⁿ."""
        most = MAX_TURNS if self.goal <= DENSE_SIZE else STEPPED_TURNS
        turns = whole_number(turns, "The number of turns", 0, most)
        where = self.only_on(self.start)
        if turns > STEPPED_TURNS:
            return self.dense.leap(where, turns)
        strides, steps = divmod(turns, STRIDE) if self.goal <= SMALL_SIZE else (0, turns)
        for _ in range(strides):
            where = self.dense.leap(where, STRIDE)
        for _ in range(steps):
            where = self.solver.step(where)
        return where

    def only_on(self, square: int) -> BySquare:
        """1 on this square and 0 on all others."""
        where = np.zeros(self.goal + 1)
        where[square] = 1
        return where
