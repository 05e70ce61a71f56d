"""A finite Markov chain: whether it ends, how long that takes, and what it does in the long run.

P is the transition matrix of one turn, and Q its block on the transient states: those that the
chain is sure to leave for good. The fundamental matrix N = (I − Q)⁻¹ counts the visits to each
state, so its row sums h = N·1 are the mean turns left. With R for the block from the transient
states to the finished ones, B = NR holds the chance of each ending.
"""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ladders.errors import GameError, whole_number
from ladders.markov import labels, long_run, wording
from ladders.markov.arrays import ByState, Mask, Matrix, frozen
from ladders.markov.solvers.dense import STRIDE, DenseSolver, require_scipy
from ladders.markov.structure import Structure
from ladders.pictured import Pictured
from ladders.words import first_few, shown

if TYPE_CHECKING:
    from ladders.markov.solvers.exact import Exact
    from ladders.markov.solvers.sparse import SparseSolver

STEPPED_TURNS = 10_000
MAX_TURNS = 10**12
MAX_CELLS = 20_000_000
"""For a row of numbers by state, for each of many closed classes."""


class Chain(Structure, Pictured):
    """Each answer is computed when first asked for. Arrays are in the order of `states`."""

    step_name = "step"
    """What messages call one random choice."""

    def __repr__(self) -> str:
        return wording.printed(self)

    @property
    def summary(self) -> str:
        """A sentence that says what kind of chain this is."""
        return wording.summary(self)

    @cached_property
    def exact(self) -> "Exact":
        """The same answers, as fractions."""
        from ladders.markov.solvers.exact import Exact  # Only the few who ask should wait.

        return Exact(self)

    def by_state(self, array: Any) -> Any:
        """An array as a dict by state, and a matrix as a dict of them."""
        return labels.by_state(self, np.asarray(array))

    # Why it may not end.

    @property
    def explanation(self) -> str:
        """Why the chain may never end; empty if it ends for sure."""
        return "" if self.ends else self._endless() + wording.chance_of_finishing(self)

    def _endless(self) -> str:
        if self.can_finish[self.start]:
            return f"This chain may never end: it can get stuck {self._where_stuck()}."
        lack = "its start leads to" if self.finished.any() else "it has"
        return f"This chain never ends: {lack} no finished state. {self.summary}"

    def _where_stuck(self) -> str:
        traps = [self.named(group) for group in self._trap_groups if self.reachable[group[0]]]
        if len(traps) == 1:
            return self._inside(traps[0])
        some = first_few(traps, self._name, "; ")
        return f"in one of {len(traps):,} separate traps ({some})"

    def _inside(self, trap: tuple[Any, ...]) -> str:
        return f"{'in' if len(trap) == 1 else 'going round'} {self._name(trap)}"

    def _name(self, trap: tuple[Any, ...]) -> str:
        return f"state{'s' * (len(trap) > 1)} {first_few(trap, shown)}"

    # The blocks of P, and the solvers.

    @property
    def Q(self) -> Matrix:
        """The transition matrix among the transient states."""
        return self.P[np.ix_(self.block, self.block)]

    @property
    def N(self) -> Matrix:
        """The fundamental matrix (I − Q)⁻¹."""
        return self.dense.N[np.ix_(self.block, self.block)]

    @cached_property
    def B(self) -> Matrix:
        """NR: by row of Q and finished state, the chance of ending there."""
        self.require_matrix("The matrix B")
        R = self.P[:, self.finished] * self.transient[:, None]
        return frozen(np.minimum(self.dense.N[self.block] @ R, 1))

    @cached_property
    def block(self) -> Mask:
        """The states that Q, N and B have a row for."""
        return self.transient

    @cached_property
    def dense(self) -> DenseSolver:
        return DenseSolver(self.P, self.transient)

    @cached_property
    def solver(self) -> "DenseSolver | SparseSolver":
        if self.is_dense:
            return self.dense
        require_scipy()
        from ladders.markov.solvers.sparse import SparseSolver

        return SparseSolver(self.moves, self.transient)

    # Whether it finishes, and where.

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
        """The chance of ever finishing."""
        if self.ends or not self.can_finish[self.start]:
            return float(self.ends)
        return float(self.finishing_ever[self.start])

    @property
    def endings(self) -> dict[Any, float]:
        """The chance of ending in each finished state."""
        chances = self.point_mass(self.start)
        if self.transient[self.start] and self.can_finish[self.start]:
            arrivals = self.solver.step(self._visits_before_any_trap * self.transient)
            chances = arrivals / arrivals[self.finished].sum() * self.finish_probability
        return dict(zip(self.named(self.finished), chances[self.finished].tolist(), strict=True))

    # How long it takes.

    @cached_property
    def turns_to_finish(self) -> ByState:
        """The mean turns left from each state, counting a run that never ends as 0."""
        return frozen(self.solver.total(self.finishing_ever))

    @cached_property
    def turns_left(self) -> ByState:
        """The mean turns left, by state."""
        return frozen(np.where(self.must_finish, self.turns_to_finish, math.inf))

    @property
    def mean(self) -> float:
        """The mean number of turns; infinite if the chain may never end."""
        return float(self.turns_left[self.start]) if self.ends else math.inf

    @property
    def mean_if_finished(self) -> float:
        """The mean among the runs that end; infinite if none does."""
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
    def steps_made(self) -> ByState:
        """The mean number of steps made from each transient state."""
        return self.moves.steps_from(self._visits_before_any_trap)

    @cached_property
    def mean_steps(self) -> float:
        """The mean number of steps until the chain finishes, or has no way left to."""
        return float(self.steps_made[self.can_finish & self.transient].sum())

    @cached_property
    def _visits_before_any_trap(self) -> ByState:
        return self.solver.visits(self.point_mass(self.start))

    def after(self, turns: int) -> ByState:
        """The chance of being on each state after so many turns: the start's row of Pⁿ."""
        most = MAX_TURNS if self.is_dense else STEPPED_TURNS
        turns = whole_number(turns, "The number of turns", 0, most)
        where = self.point_mass(self.start)
        if turns > STEPPED_TURNS:
            return self.dense.advance(where, turns)
        strides, steps = divmod(turns, STRIDE) if self.is_small else (0, turns)
        for _ in range(strides):
            where = self.dense.advance(where, STRIDE)
        for _ in range(steps):
            where = self.solver.step(where)
        return where

    def point_mass(self, state: int) -> ByState:
        """1 on this state and 0 on all others."""
        where = np.zeros(len(self.states))
        where[state] = 1
        return where

    # The long run.

    @cached_property
    def _log_balance(self) -> ByState | None:
        return long_run.log_balance(self)

    @cached_property
    def _shares(self) -> ByState:
        return frozen(long_run.shares(self, self._log_balance))

    @cached_property
    def stationary_distributions(self) -> Matrix:
        """A row for each closed class: the π with πP = π that is 0 outside it."""
        groups, size = self.closed_groups, len(self.states)
        if len(groups) * size > MAX_CELLS:
            raise GameError(
                f"{len(groups):,} stationary distributions on {size:,} states are more than the "
                f"limit of {MAX_CELLS:,} numbers. Each of their entries is 1 / return_times."
            )
        rows = np.zeros((len(groups), size))
        for row, group in zip(rows, groups, strict=True):
            row[group] = self._shares[group]
        return frozen(rows)

    @property
    def stationary(self) -> ByState:
        """π, for a chain that has only one."""
        self.require_one_closed_class()
        return self._shares

    def require_one_closed_class(self) -> None:
        if len(self.closed_groups) > 1:
            closed = [each for each in self.classes if each.closed]
            raise GameError(
                f"This chain has a stationary distribution for each of its {len(closed):,} closed "
                f"classes, {wording.name_classes(closed)}. See stationary_distributions."
            )

    @property
    def return_times(self) -> ByState:
        """The mean turns until the chain is back in each state: 1/π, or infinite if transient."""
        with np.errstate(divide="ignore", over="ignore"):
            return 1 / self._shares

    def hitting_times(self, *states: Any) -> ByState:
        """The mean turns from each state to the first of these; infinite if they may be missed."""
        targets, sure = self.sure_to_reach(states)
        return np.where(sure, long_run.hitting_times(self, sure & ~targets), math.inf)

    @property
    def reversible(self) -> bool:
        """Whether every state is recurrent, and the flow along each arrow equals the flow back."""
        return len(self.closed_groups) == len(self._groups) and self._log_balance is not None
