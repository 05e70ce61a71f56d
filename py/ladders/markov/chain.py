"""An absorbing Markov chain: whether a game ends, how long it takes, and where the time goes.

P is the transition matrix of one turn, and Q its block on the transient states: those that a
player is sure to leave for good in the end. The fundamental matrix N = (I − Q)⁻¹ counts the
visits to each state, so its row sums h = N·1 are the mean turns left.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np

from ladders.errors import GameError, whole_number
from ladders.markov.arrays import ByState, Mask, Matrix, States, frozen
from ladders.markov.dense import DENSE_SIZE, SMALL_SIZE, STRIDE, DenseSolver
from ladders.markov.graph import Graph
from ladders.markov.moves import Moves
from ladders.words import MOST_NAMED, shown

if TYPE_CHECKING:
    from ladders.markov.sparse import SparseSolver

STEPPED_TURNS = 10_000
MAX_TURNS = 10**12


class Chain:
    """Each answer is computed when first asked for. Arrays are in the order of `states`."""

    def __init__(self, moves: Moves, states: Sequence[Any], name: str) -> None:
        self.moves, self.states, self.name = moves, states, name
        self.start, self.graph = moves.start, Graph(moves.ends)
        self.finished: Mask = frozen(np.arange(len(states)) >= moves.playing)
        self.is_dense = len(states) - 1 <= DENSE_SIZE
        self.is_small = len(states) - 1 <= SMALL_SIZE

    def __repr__(self) -> str:
        return f"<Chain of {self.name}: {self.explanation or f'mean {self.mean:.6g}'}>"

    # What the graph decides.

    @cached_property
    def reachable(self) -> Mask:
        """The states that a player can ever be in."""
        return frozen(self.graph.reached_from(self.start))

    @cached_property
    def can_finish(self) -> Mask:
        """The states with some way to finish."""
        return frozen(self.graph.leading_to(self.finished))

    @cached_property
    def must_finish(self) -> Mask:
        """The states from which a player finishes for sure."""
        return frozen(~self.graph.leading_to(~self.can_finish))

    @cached_property
    def trapping(self) -> Mask:
        """The states that a player would go round for ever, reachable or not."""
        trapping = np.zeros(len(self.states), dtype=bool)
        for group in self.graph.closed_components(~self.can_finish):
            trapping[list(group)] = True
        return frozen(trapping)

    @cached_property
    def transient(self) -> Mask:
        """Every state but the traps and the finished ones."""
        return frozen(~self.trapping & ~self.finished)

    @cached_property
    def ends(self) -> bool:
        """Whether the game ends for sure."""
        return bool(self.must_finish[self.start])

    @property
    def traps(self) -> tuple[Any, ...]:
        """The states where a player of this game can be stuck for ever."""
        stuck = [] if self.ends else np.flatnonzero(self.trapping & self.reachable).tolist()
        return tuple(self.states[number] for number in stuck)

    @property
    def explanation(self) -> str:
        """Why the game may never end; empty if it ends for sure."""
        if self.ends:
            return ""
        if not self.can_finish[self.start]:
            return f"This game never ends: every player gets stuck {self._where_stuck()}."
        return (
            f"This game may never end: a player can get stuck {self._where_stuck()}. "
            f"The chance of finishing is {_uncertain_percentage(self.finish_probability)}."
        )

    def _where_stuck(self) -> str:
        named = ", ".join(map(shown, self.traps[:MOST_NAMED]))
        more = ", …" * (len(self.traps) > MOST_NAMED)
        return f"in state {named}" if len(self.traps) == 1 else f"going round states {named}{more}"

    # The matrices.

    @cached_property
    def P(self) -> Matrix:
        """The transition matrix, by state."""
        self.require_matrix("A full matrix")
        return frozen(self.moves.matrix())

    @property
    def Q(self) -> Matrix:
        """The transition matrix among the transient states."""
        return self.P[np.ix_(self._block(), self._block())]

    @property
    def N(self) -> Matrix:
        """The fundamental matrix (I − Q)⁻¹."""
        return self.dense.N[np.ix_(self._block(), self._block())]

    def _block(self) -> States:
        return np.flatnonzero(self.transient)

    def require_matrix(self, what: str) -> None:
        """Refuse `what` if the chain is too large for a full matrix."""
        if not self.is_dense:
            raise GameError(
                f"{what} needs a game of at most {DENSE_SIZE:,} states, "
                f"and this one has {len(self.states):,}."
            )

    @cached_property
    def dense(self) -> DenseSolver:
        return DenseSolver(self.P, self.transient)

    @cached_property
    def solver(self) -> "DenseSolver | SparseSolver":
        if self.is_dense:
            return self.dense
        if not find_spec("scipy"):
            raise GameError(
                f"A game of over {DENSE_SIZE:,} states needs SciPy. In the console, "
                'run `import micropip; await micropip.install("scipy")` first.'
            )
        from ladders.markov.sparse import SparseSolver

        return SparseSolver(self.moves, self.transient)

    # Whether a player finishes.

    @cached_property
    def finishing_now(self) -> ByState:
        """The chance of finishing in one turn, from each state that is not finished."""
        return frozen(self.moves.average_after(self.finished.astype(float)) * self.transient)

    @cached_property
    def finishing_ever(self) -> ByState:
        """The chance of ever finishing, from each state that is not finished."""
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
    def turns_to_finish(self) -> ByState:
        """The mean turns left from each state, counting a game that never ends as 0."""
        return frozen(self.solver.total(self.finishing_ever))

    @cached_property
    def turns_left(self) -> ByState:
        """The mean turns left, by state."""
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
    def visits(self) -> ByState:
        """The mean number of turns begun on each state; infinite in a trap."""
        visits = np.where(self.reachable & self.transient, self._visits_before_any_trap, 0)
        visits[self.trapping & self.reachable] = math.inf
        return frozen(visits)

    @cached_property
    def spins_made(self) -> ByState:
        """The mean number of spins made from each transient state."""
        return self.moves.spins_from(self._visits_before_any_trap)

    @cached_property
    def mean_spins(self) -> float:
        """The mean number of spins until a player finishes, or has no way left to."""
        return float(self.spins_made[self.can_finish & self.transient].sum())

    @cached_property
    def _visits_before_any_trap(self) -> ByState:
        return self.solver.visits(self.only_on(self.start))

    def after(self, turns: int) -> ByState:
        """The chance of being on each state after so many turns: the start's row of Pⁿ."""
        most = MAX_TURNS if self.is_dense else STEPPED_TURNS
        turns = whole_number(turns, "The number of turns", 0, most)
        where = self.only_on(self.start)
        if turns > STEPPED_TURNS:
            return self.dense.leap(where, turns)
        strides, steps = divmod(turns, STRIDE) if self.is_small else (0, turns)
        for _ in range(strides):
            where = self.dense.leap(where, STRIDE)
        for _ in range(steps):
            where = self.solver.step(where)
        return where

    def only_on(self, state: int) -> ByState:
        """1 on this state and 0 on all others."""
        where = np.zeros(len(self.states))
        where[state] = 1
        return where


def _uncertain_percentage(chance: float) -> str:
    """Never rounded to 0% or 100%, which would contradict the sentence around it."""
    if chance < 0.001:
        return "less than 0.1%"
    return "more than 99.9%" if chance > 0.999 else f"{chance:.1%}"
