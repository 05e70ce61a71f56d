"""Which states lead to which: all that is known of a chain before any equation is solved."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import Mask, Matrix, States, frozen
from ladders.markov.graph import Graph
from ladders.markov.labels import labelled
from ladders.markov.moves import Moves, outcomes_of
from ladders.markov.offered import Offered
from ladders.markov.solvers.dense import DENSE_SIZE, SMALL_SIZE
from ladders.words import shown

MAX_CELLS = 20_000_000
"""For a row of numbers by state, for each of many closed classes."""


class CommunicatingClass(NamedTuple):
    """States that all lead to each other."""

    states: tuple[Any, ...]
    closed: bool
    """Whether nothing leads out, so that its states are recurrent."""
    period: int | None
    """The greatest common divisor of the lengths of its cycles; None if it has none."""


class Structure(Offered):
    """A chain's states, its transition matrix, and what its graph decides."""

    def __init__(self, moves: Moves, states: Sequence[Any] = (), name: str = "", start: Any = None):
        if not isinstance(moves, Moves):
            raise GameError("Make a chain with matrix_chain(P), custom_chain or read_chain.")
        self.moves, self.states, self.name = moves, states, name
        self.graph, self.finished = Graph(moves.next_state), frozen(moves.finished)
        size, width = moves.next_state.shape
        is_full = not moves.weights and size <= 4 * width  # A matrix is no larger than its table.
        self.is_dense = size - 1 <= DENSE_SIZE * (2 if is_full else 1)
        self.is_small = size - 1 <= SMALL_SIZE
        if start is not None and not self.has_state(start):
            raise GameError(f"The start, {shown(start)}, is not one of the states {shown(states)}.")
        self._start = moves.start if start is None else self.number(start)
        self.has_start = start is not None or size == 1 or not self.finished[self._start]

    @property
    def start(self) -> int:
        """The number of the state where it starts. An absorbing state counts only if named."""
        if not self.has_start:
            raise GameError(
                f"That depends on the start, and the first state, {shown(self.states[0])}, is one "
                "where the chain has already ended. Make the chain with a start."
            )
        return self._start

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {state: number for number, state in enumerate(self.states)}

    def has_state(self, state: Any) -> bool:
        try:
            return state in self._places
        except TypeError:  # It is not hashable.
            return False

    def number(self, state: Any) -> int:
        """A state's place in `states`."""
        if not self.has_state(state):
            raise GameError(f"{shown(state)} is not one of the states {shown(self.states)}.")
        return self._places[state]

    def named(self, which: Mask | States | list[int]) -> tuple[Any, ...]:
        """The states with these numbers, or those that a mask picks."""
        numbers = np.asarray(which)
        picked = np.flatnonzero(numbers) if numbers.dtype == bool else numbers
        return tuple(self.states[number] for number in picked.tolist())

    @cached_property
    def P(self) -> Matrix:
        """The transition matrix, by state."""
        self.require_matrix("A full matrix")
        return labelled(frozen(self.moves.matrix()), self.states, self.states)

    def require_matrix(self, what: str) -> None:
        """Refuse `what` if the chain is too large for a full matrix."""
        if not self.is_dense:
            raise GameError(
                f"{what} needs a chain of at most {DENSE_SIZE:,} states, "
                f"and this one has {len(self.states):,}."
            )

    # Whether it ends.

    @cached_property
    def reachable(self) -> Mask:
        """The states that the chain can ever be in."""
        return frozen(self.graph.reached_from(self.start))

    @cached_property
    def can_finish(self) -> Mask:
        """The states with some way to finish."""
        return frozen(self.graph.leading_to(self.finished))

    @cached_property
    def must_finish(self) -> Mask:
        """The states from which the chain finishes for sure."""
        return frozen(~self.graph.leading_to(~self.can_finish))

    @cached_property
    def trapping(self) -> Mask:
        """The states of the closed classes that are not finished, reachable or not."""
        trapping = np.zeros(len(self.states), dtype=bool)
        trapping[[state for group in self._trap_groups for state in group]] = True
        return frozen(trapping)

    @cached_property
    def _trap_groups(self) -> list[list[int]]:
        return list(filter(self.graph.is_closed, self.graph.components(~self.can_finish)))

    @cached_property
    def transient(self) -> Mask:
        """Every state but the traps and the finished ones."""
        return frozen(~self.trapping & ~self.finished)

    @cached_property
    def block(self) -> Mask:
        """The states that Q, N and B have a row for."""
        return self.transient

    def part(self, matrix: Any, columns: Mask) -> NDArray[Any]:
        """Q, N or B: the rows of a full matrix for the `block`, and these of its columns."""
        if not (self.moves.weights or (self.block.any() and columns.any())):
            lack = "finished state" if self.block.any() else "transient state"
            raise GameError(
                f"That matrix is empty, since this chain has no {lack}. For its long run, ask "
                "for stationary, class_probabilities, limit, Z or passage_times."
            )
        part = frozen(matrix[np.ix_(self.block, columns)])
        return labelled(part, self.named(self.block), self.named(columns))

    @cached_property
    def ends(self) -> bool:
        """Whether the chain ends for sure."""
        return bool(self.must_finish.all() or self.must_finish[self.start])

    @property
    def traps(self) -> tuple[Any, ...]:
        """The states that can hold the chain for ever, unfinished."""
        return () if self.ends else self.named(self.trapping & self.reachable)

    # Its classes.

    @cached_property
    def classes(self) -> tuple[CommunicatingClass, ...]:
        """The communicating classes, in the order of their first states."""
        graph = self.turn_graph
        return tuple(
            CommunicatingClass(self.named(group), graph.is_closed(group), graph.period(group))
            for group in self.groups
        )

    @cached_property
    def closed_groups(self) -> list[list[int]]:
        """The closed classes, as the numbers of their states."""
        return list(filter(self.turn_graph.is_closed, self.groups))

    @cached_property
    def groups(self) -> list[list[int]]:
        return self.turn_graph.components(np.ones(len(self.states), dtype=bool))

    def membership(self) -> Mask:
        """By closed class and state: whether the state is in the class."""
        groups, size = self.closed_groups, len(self.states)
        if len(groups) * size > MAX_CELLS:
            raise GameError(
                f"{len(groups):,} stationary distributions on {size:,} states are more than the "
                f"limit of {MAX_CELLS:,} numbers. Each of their entries is 1 / return_times."
            )
        return np.array([*map(self.graph.mask, groups)])

    @cached_property
    def turns(self) -> Moves:
        """The moves by whole turns, with chances by state. Free steps pass where no turn ends."""
        next_state, chances = self.moves.next_state, self.moves.chances
        if self.moves.last_is_free:
            next_state, chances = outcomes_of(np.asarray(self.P))
        return Moves(next_state, np.broadcast_to(chances, next_state.shape), 0, self.finished)

    @cached_property
    def turn_graph(self) -> Graph:
        return Graph(self.turns.next_state) if self.moves.last_is_free else self.graph

    def targets(self, states: Sequence[Any]) -> Mask:
        """By state, whether it is one of these."""
        if not states:
            raise GameError("Name at least one state.")
        return self.graph.mask(map(self.number, states))

    def reaching(self, states: Sequence[Any], avoiding: Sequence[Any] = ()) -> tuple[Mask, ...]:
        """As masks: these states, those that may reach one of them, and those that are sure to."""
        targets, avoided = self.targets(states), self.graph.mask(map(self.number, avoiding))
        if both := self.named(targets & avoided):
            raise GameError(f"The state {shown(both[0])} cannot be both reached and avoided.")
        graph = self.turn_graph.stopped_at(avoided) if avoiding else self.turn_graph
        if (possible := graph.leading_to(targets)).all():
            return targets, possible, possible
        return targets, possible, ~graph.stopped_at(targets).leading_to(~possible)
