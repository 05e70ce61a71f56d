"""A finite Markov chain, as a reader meets it: where it goes, how soon, and in the long run."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from ladders.errors import MAX_SEED, GameError, quoted, whole_number
from ladders.markov import labels, long_run, mixing, paths, wording
from ladders.markov.absorption import Absorption
from ladders.markov.answers import Answers, Numbers
from ladders.markov.arrays import ByState, Mask, Matrix, States, frozen
from ladders.markov.lengths import Distribution
from ladders.markov.moves import moves_along
from ladders.markov.solvers.dense import STRIDE, DenseSolver, passage_times
from ladders.pictured import Pictured
from ladders.words import first_few, label, shown

if TYPE_CHECKING:
    from ladders.markov.solvers.exact import Exact

STEPPED_TURNS = 10_000
MAX_TURNS = 10**12


class Chain(Absorption, Answers, Pictured):
    """Each answer is computed when first asked for. Arrays are in the order of `states`."""

    def __repr__(self) -> str:
        """The matrix if it is small, the kind of chain, and how long it takes if it can end."""
        states, is_short = self.states, len(self.states) <= wording.MOST_PRINTED
        lines = [wording.table(states, states, self.P) if is_short else f"Chain of {self.name}"]
        with suppress(GameError):  # Free steps hide the classes of a very large chain.
            lines.append(self.summary)
        if not self.has_start:
            return "\n".join(lines)
        start = label(states[self.start])
        if self.finished[self.start]:
            lines.append(f"It starts in {start}, where it has already ended.")
        elif self.ends:
            note = wording.rounding_note(self, self.finished)
            lines.append(f"From {start}, the mean number of turns is {self.mean:.6g}.{note}")
        elif self.can_finish[self.start] or self.moves.weights:
            lines.append(self.explanation)
        return "\n".join(lines)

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
        return labels.by_state(array, self.states, *map(self.named, (self.block, self.finished)))

    # Where it goes. A `start` is a state or a dict of chances, in place of the chain's own.

    def after(self, turns: int, start: Any = None) -> ByState:
        """The chance of being on each state after so many turns: the start's row of Pⁿ."""
        most = MAX_TURNS if self.is_dense else STEPPED_TURNS
        turns = whole_number(turns, "The number of turns", 0, most)
        where = self._begun(start)
        if turns > STEPPED_TURNS:
            return self._by_state(self.dense.advance(where, turns))
        strides, steps = divmod(turns, STRIDE) if self.is_small else (0, turns)
        for _ in range(strides):
            where = self.dense.advance(where, STRIDE)
        for _ in range(steps):
            where = self.solver.step(where)
        return self._by_state(where)

    def power(self, n: int) -> Matrix:
        """Pⁿ."""
        n = whole_number(n, "The power", 0, MAX_TURNS)
        return self._by_state(self.dense.advance(np.eye(len(self.P)), n))

    def path_probability(self, path: Any, start: Any = None) -> float:
        """The chance of these states in a row, given the first unless there is a `start`."""
        first, numbers = self._path(path, start)
        here, taken = numbers[:-1], np.array(numbers[1:])[:, None]
        chances = self.turns.chances[here] * (self.turns.next_state[here] == taken)
        return float(first * chances.sum(axis=1).prod())

    def sample_path(self, steps: int, seed: int = 1, start: Any = None) -> list[Any]:
        """One run at random: its first state, and the state after each of so many turns."""
        steps = whole_number(steps, "The number of steps", 0, paths.MAX_STEPS)
        seed = whole_number(seed, "The seed", 0, MAX_SEED)
        return paths.sample_path(self.turns, self.states, self._begun(start), steps, seed)

    # How soon it gets there.

    def hitting_times(self, *states: Any) -> ByState:
        """The mean turns from each state to the first of these; infinite if they may be missed."""
        targets, _, sure = self.reaching(states)
        times = long_run.hitting_times(self, sure & ~targets)
        return self._by_state(np.where(sure, times, math.inf))

    def first_passage(self, *states: Any, start: Any = None) -> Distribution:
        """The distribution of the first turn to end in one of these. From one, it is the return."""
        targets, size = self.targets(states), len(self.states)
        first_turn = self.solver.step(self._begun(start))
        starts, ends, chances = self.turns.arrows(with_loops=True)
        chances = np.where(targets[starts], starts == ends, chances)
        # The start becomes one more state, so that it can be left even if it is a target.
        entries = np.flatnonzero(first_turn)
        arrows = np.r_[starts, np.full(len(entries), size)], np.r_[ends, entries]
        moves = moves_along(size + 1, *arrows, np.r_[chances, first_turn[entries]])
        moves = replace(moves, start=size, finished=np.append(targets, False))
        name = f"the first passage to {first_few(states, shown)}"
        return Distribution(Chain(moves, (*self.states, "the start"), name))

    # The long run.

    @property
    def class_probabilities(self) -> dict[tuple[Any, ...], float]:
        """The chance of ending up in each closed class, by the tuple of its states."""
        groups, where = self.closed_groups, self.point_mass(self.start)
        is_open = ~self.graph.mask(state for group in groups for state in group)
        if is_open[self.start]:
            solver = self.solver_among(is_open)
            where = solver.step(solver.visits(where) * is_open)
        chances = [float(where[group].sum()) for group in groups]
        shares = np.divide(chances, sum(chances)).tolist()
        return dict(zip(map(self.named, groups), shares, strict=True))

    @property
    def reversible(self) -> bool:
        """Whether every state is recurrent, and the flow along each arrow equals the flow back."""
        return len(self.closed_groups) == len(self.groups) and (
            self._log_balance is not None or long_run.log_balance(self, as_given=True) is not None
        )

    def reversed(self) -> "Chain":
        """The settled chain, run backwards in time: π[j]·P[j, i] / π[i]."""
        if len(self.closed_groups) < len(self.groups):
            raise GameError(
                "A chain with transient states cannot be reversed, since their π is 0. "
                f"Make a chain of one closed class, and reverse that. {self.summary}"
            )
        if self._log_balance is not None:
            return self
        if self._shares.min() < 1e-290:
            raise GameError("Some states are too rare, at under 10⁻²⁹⁰, to reverse this chain.")
        starts, ends, chances = self.turns.arrows()
        back = np.argsort(ends, kind="stable")
        flows, exactly = (
            self._shares[starts] * chances,
            partial(self._flows, starts[back], ends[back]),
        )
        moves = moves_along(len(self.states), ends[back], starts[back], flows[back], exactly)
        return Chain(moves, self.states, f"{self.name}, reversed", self.states[self._start])

    def _flows(self, starts: States, ends: States) -> Numbers:
        shares = self.exact.stationary_distributions.sum(axis=0)
        return np.asarray(shares[starts] * self.exact.P[starts, ends])

    @cached_property
    def eigenvalues(self) -> Numbers:
        """Those of P, largest modulus first."""
        self.require_matrix("Finding every eigenvalue")
        is_balanced = len(self.closed_groups) == len(self.groups) and self._log_balance is not None
        return frozen(long_run.eigenvalues(self, np.asarray(self.P), is_balanced))

    def mixing_time(self, within: float = mixing.MIXED) -> int:
        """The fewest turns that bring it so near to π, in total variation, from the worst start."""
        if not (isinstance(within, Real) and 1e-12 <= within < 1):
            raise GameError(f"`within` is a distance from 10⁻¹² up to 1, not {quoted(within)}.")
        if [each.period for each in self.classes if each.closed] != [1]:
            raise GameError(
                "This chain never forgets its start, so it has no mixing time. For its average "
                f"over time, ask for limit. {self.summary}"
            )
        self.require_matrix("The mixing time, which tries every start,")
        return mixing.mixing_time(self.dense, self._shares, float(within))

    # What `Answers` is written with.

    @property
    def _chain(self) -> "Chain":  # type: ignore[override]
        return self

    @cached_property
    def _log_balance(self) -> ByState | None:
        return long_run.log_balance(self)

    @cached_property
    def _shares(self) -> ByState:  # type: ignore[override]
        return frozen(long_run.shares(self, self._log_balance))

    def _numbers(self, values: Any) -> Numbers:
        return np.asarray(values, dtype=float)

    def _visits_within(self, among: Mask) -> Matrix:
        return np.asarray(DenseSolver(self.P, among).N * among)

    def _chances_of_leaving(self, among: Mask, into: Mask) -> ByState:
        now = self.moves.average_after(into.astype(float)) * among
        return np.clip(self.solver_among(among).total(now), 0, 1) * among

    def _passage_times_if_irreducible(self) -> Matrix:
        return passage_times(np.asarray(self.P), np.ones(len(self.states)))
