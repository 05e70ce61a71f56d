"""Which states lead to which: all that is known of a chain before any equation is solved."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ladders.errors import GameError
from ladders.markov.arrays import Mask, Matrix, States, frozen
from ladders.markov.graph import Graph
from ladders.markov.moves import Moves, outcomes_of
from ladders.markov.solvers.dense import DENSE_SIZE, SMALL_SIZE
from ladders.words import shown


class CommunicatingClass(NamedTuple):
    """States that all lead to each other."""

    states: tuple[Any, ...]
    closed: bool
    """Whether nothing leads out, so that its states are recurrent."""
    period: int | None
    """The greatest common divisor of the lengths of its cycles; None if it has none."""


class Structure:
    """A chain's states, its transition matrix, and what its graph decides."""

    def __init__(self, moves: Moves, states: Sequence[Any], name: str) -> None:
        self.moves, self.states, self.name = moves, states, name
        self.start, self.graph = moves.start, Graph(moves.next_state)
        self.finished = frozen(moves.finished)
        self.is_dense = len(states) - 1 <= DENSE_SIZE
        self.is_small = len(states) - 1 <= SMALL_SIZE

    def named(self, which: Mask | States | list[int]) -> tuple[Any, ...]:
        """The states with these numbers, or those that a mask picks."""
        numbers = np.asarray(which)
        picked = np.flatnonzero(numbers) if numbers.dtype == bool else numbers
        return tuple(self.states[number] for number in picked.tolist())

    def _mask_of(self, states: Sequence[Any]) -> Mask:
        """By state, whether it is one of these."""
        if not states:
            raise GameError("Name at least one state.")
        numbers = {state: number for number, state in enumerate(self.states)}
        mask = np.zeros(len(numbers), dtype=bool)
        for state in states:
            if not (isinstance(state, Hashable) and state in numbers):
                raise GameError(f"{shown(state)} is not one of the states {shown(self.states)}.")
            mask[numbers[state]] = True
        return mask

    @cached_property
    def P(self) -> Matrix:
        """The transition matrix, by state."""
        self.require_matrix("A full matrix")
        return frozen(self.moves.matrix())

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
    def ends(self) -> bool:
        """Whether the chain ends for sure."""
        return bool(self.must_finish[self.start])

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
            for group in self._groups
        )

    @cached_property
    def closed_groups(self) -> list[list[int]]:
        """The closed classes, as the numbers of their states."""
        return list(filter(self.turn_graph.is_closed, self._groups))

    @cached_property
    def _groups(self) -> list[list[int]]:
        return self.turn_graph.components(np.ones(len(self.states), dtype=bool))

    @cached_property
    def turn_graph(self) -> Graph:
        """An arrow for each whole turn. Free steps may pass states where no turn ends."""
        return Graph(outcomes_of(self.P)[0]) if self.moves.last_is_free else self.graph

    def sure_to_reach(self, states: Sequence[Any]) -> tuple[Mask, Mask]:
        """These states as a mask, and the states from which the chain is sure to reach one."""
        targets, graph = self._mask_of(states), self.turn_graph
        may_reach = graph.leading_to(targets)
        if may_reach.all():
            return targets, may_reach
        stopped = np.where(targets[:, None], np.arange(len(targets))[:, None], graph.next_state)
        return targets, ~Graph(stopped).leading_to(~may_reach)
