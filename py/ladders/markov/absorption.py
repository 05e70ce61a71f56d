"""Whether a chain ends, where, and how long that takes on average.

P is the transition matrix of one turn, and Q its block on the transient states: those that the
chain is sure to leave for good. The fundamental matrix N = (I − Q)⁻¹ counts the visits to each
state, so its row sums h = N·1 are the mean turns left. With R for the block from the transient
states to the finished ones, B = NR holds the chance of each ending.
"""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ladders.markov import wording
from ladders.markov.arrays import ByState, Mask, Matrix, frozen
from ladders.markov.labels import labelled
from ladders.markov.solvers.dense import DenseSolver, require_scipy
from ladders.markov.structure import Structure
from ladders.words import first_few, percent, shown

if TYPE_CHECKING:
    from ladders.markov.solvers.sparse import SparseSolver


class Absorption(Structure):
    """The part of a `Chain` that its lengths, races and simulations are built on."""

    step_name = "step"
    """What messages call one random choice."""

    # Why it may not end.

    @property
    def explanation(self) -> str:
        """Why the chain may never end; empty if it ends for sure."""
        if self.ends:
            return ""
        note = wording.rounding_note(self, self.trapping)
        if not self.can_finish[self.start]:
            return self._endless() + note
        chance = min(max(self.finish_probability, 1e-9), 1 - 1e-9)  # Rounding may make it 0 or 1.
        return f"{self._endless()} The chance of finishing is {percent(chance)}.{note}"

    def _endless(self) -> str:
        if self.can_finish[self.start]:
            return f"This chain may never end: it can get stuck {self._where_stuck()}."
        lack = "its start leads to" if self.finished.any() else "it has"
        return f"This chain never ends: {lack} no finished state. {wording.summary(self)}"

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
        return self.part(self.P, self.block)

    @property
    def N(self) -> Matrix:
        """The fundamental matrix (I − Q)⁻¹."""
        return self.part(self.dense.N, self.block)

    @cached_property
    def B(self) -> Matrix:
        """NR: by row of Q and finished state, the chance of ending there."""
        self.require_matrix("The matrix B")
        B = np.zeros(self.P.shape)
        B[:, self.finished] = self.dense.N @ (self.P[:, self.finished] * self.transient[:, None])
        return self.part(np.minimum(B, 1), self.finished)

    @cached_property
    def dense(self) -> DenseSolver:
        return DenseSolver(self.P, self.transient)

    @cached_property
    def solver(self) -> "DenseSolver | SparseSolver":
        return self.dense if self.is_dense else self.solver_among(self.transient)

    def solver_among(self, states: Mask) -> "DenseSolver | SparseSolver":
        """For the chain that stops when it leaves these states."""
        if self.is_dense:
            return DenseSolver(self.P, states)
        require_scipy()
        from ladders.markov.solvers.sparse import SparseSolver

        return SparseSolver(self.moves, states)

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
        return labelled(
            frozen(np.where(self.must_finish, self.turns_to_finish, math.inf)), self.states
        )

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
        return labelled(frozen(visits), self.states)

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

    def point_mass(self, state: int) -> ByState:
        """1 on this state and 0 on all others."""
        where = np.zeros(len(self.states))
        where[state] = 1
        return where
