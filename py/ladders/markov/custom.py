"""A chain from a reader's own rules, found by following them from the start."""

import gc
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from numbers import Rational
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numpy as np

from ladders.errors import GameError
from ladders.markov.chain import Chain
from ladders.markov.chances import ROUNDING, checked_chance, dust, misses_one, wrong_total
from ladders.markov.matrix import MAX_STATES, distinct_states
from ladders.markov.moves import Moves, absorbing
from ladders.words import counted, shown

State = TypeVar("State", bound=Hashable)
Row = dict[int, Any]
"""Chances as they were given, by the number of the next state."""

MAX_OUTCOMES = 1_000_000
MAX_MOVES = 2_000_000
"""The states, times the most next states that any one of them has."""
MAX_BYTES = 100_000_000
"""For states that grow without end, such as a history."""
LOOK_AHEAD = 1_000
MAX_NESTING = 1_000
"""States within states. Python hashes all of them afresh, for each one."""

_FORGET = "Keep in a state only what the next turn depends on, and give any count a bound."
_FOR_MATRICES = "For a transition matrix, use matrix_chain."


def custom_chain(
    start: State,
    turn: Callable[[State], Iterable[Any]] | None = None,
    is_finished: Callable[[State], object] | None = None,
    *,
    states: Iterable[State] | None = None,
) -> Chain:
    """The Markov chain of any rules.

    A state is any hashable value, and `turn(state)` gives pairs of a next state and its chance.
    Without `is_finished`, a state is finished if the chain never leaves it. Without `states`, the
    result has those that can be reached: `start` first, and those that `is_finished` names last.
    """
    if not callable(turn):
        raise GameError(f"custom_chain needs a start, and a function for a turn. {_FOR_MATRICES}")
    if not (is_finished is None or callable(is_finished)):
        raise GameError(f"is_finished must be a function of a state, not {shown(is_finished)}.")
    found = _Numbering(states)
    first = found.number(start, "The start is")
    if is_finished and is_finished(start):
        raise GameError(f"The chain is already finished in its first state, {shown(start)}.")
    rows: list[Row] = []
    for state in found.states:  # The list grows as it is read: a breadth-first search.
        rows.append({} if is_finished and is_finished(state) else _row(state, turn(state), found))
    order = sorted(range(len(rows)), key=lambda number: states is None and not rows[number])
    place = np.argsort(order).tolist()
    given = [[*rows[number].values()] or [1] for number in order]
    next_state = np.empty((len(rows), found.widest), dtype=np.intp)
    chances = np.zeros(next_state.shape)
    for number, row in enumerate(rows):
        following = [place[each] for each in row or [number]]
        # A short row repeats its first move with no chance, which adds nothing to the graph.
        next_state[place[number]] = following + following[:1] * (found.widest - len(following))
        chances[place[number], : len(following)] = given[place[number]]
    moves = Moves(
        next_state,
        chances / chances.sum(axis=1, keepdims=True),
        start=place[first],
        finished=np.array([not rows[n] for n in order]) if is_finished else absorbing(next_state),
        given=given,
    )
    names = tuple(found.states[number] for number in order)
    return Chain(moves, names, f"rules with {counted(len(names), 'state')}", start)


class _Numbering:
    """Numbers the states as they are met, and keeps the chain within its limits."""

    def __init__(self, listed: Iterable[Any] | None) -> None:
        self.states: list[Any] = []
        self.widest = 1
        self._numbers: dict[Any, int] = {}
        self._bytes = 0
        self._weighed: set[int] = set()
        self._depths: dict[int, int] = {}
        self._is_complete = False
        for state in () if listed is None else distinct_states(listed, MAX_STATES):
            self.number(state, "The list has")
        self._is_complete = listed is not None

    def number(self, state: Any, subject: str = "A turn leads to") -> int:
        try:
            number = self._numbers.setdefault(state, len(self.states))
        except TypeError:
            raise GameError(
                f"{subject} the state {shown(state)}, which is not hashable. "
                "Use a tuple in place of a list, and a frozenset in place of a set."
            ) from None
        if number == len(self.states):
            if self._is_complete:
                raise GameError(f"{subject} the state {shown(state)}, which is not in `states`.")
            self.states.append(state)
            self._weigh(state)
            self.require_room(state)
        return number

    def require_room(self, state: Any, width: int = 1) -> None:
        self.widest, count = max(self.widest, width), len(self.states)
        if count > MAX_STATES or count * self.widest > MAX_MOVES or self._bytes > MAX_BYTES:
            raise GameError(
                f"At state {shown(state)} the chain grew past the limit of {MAX_STATES:,} states, "
                f"{MAX_MOVES:,} moves or {MAX_BYTES // 10**6} MB. {_FORGET}"
            )

    def _weigh(self, state: Any) -> None:
        """Count the bytes of a state and of all that it holds. What states share counts once."""
        if type(state) in (int, str):
            self._bytes += sys.getsizeof(state)
            return
        parts, depth = [state], 0
        while parts:
            by_id = dict(zip(map(id, parts), parts, strict=True))
            fresh = [by_id[key] for key in by_id if key not in self._weighed]
            self._weighed.update(by_id)
            data = [x for x in fresh if not isinstance(x, type | ModuleType | FunctionType)]
            self._bytes += sum(map(sys.getsizeof, data))
            parts = gc.get_referents(*data)
            depth = max([depth, *(self._depths[key] for key in self._depths.keys() & by_id.keys())])
        self._depths[id(state)] = depth + 1
        if depth >= MAX_NESTING:
            raise GameError(f"The states hold each other over {depth:,} deep, the limit. {_FORGET}")


def _row(state: object, outcomes: Any, found: _Numbering) -> Row:
    ways = defaultdict(list)
    for following, chance in _without_dust(_pairs(state, outcomes)):
        if chance:
            ways[found.number(following)].append(chance)
    found.require_room(state, len(ways))
    row = {number: _sum(chances) for number, chances in ways.items()}
    if misses_one(total := math.fsum(row.values())):
        raise wrong_total(state, total)
    return row


def _sum(chances: list[Any]) -> Any:
    """Exact if the chances are, and otherwise rounded only once."""
    if len(chances) == 1:
        return chances[0]
    return sum(chances) if all(isinstance(c, Rational) for c in chances) else math.fsum(chances)


def _pairs(state: object, outcomes: Any) -> Iterator[Any]:
    given = outcomes.items() if isinstance(outcomes, Mapping) else outcomes
    for count, pair in enumerate(given if isinstance(given, Iterable) else [given]):
        if count == MAX_OUTCOMES:
            raise GameError(f"State {shown(state)} has more than {count:,} outcomes, the limit.")
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise GameError(
                f"From state {shown(state)}, a turn gave {shown(pair)}, where a pair of a next "
                f"state and its chance belongs. {_FOR_MATRICES}"
            )
        yield pair[0], checked_chance(pair[1], state, pair[0])


def _without_dust(pairs: Iterator[Any]) -> Iterator[Any]:
    """Only a tiny float makes it look ahead, and not far, since the pairs may never end."""
    seen: list[Any] = []
    for pair in pairs:
        ahead = [pair]
        if isinstance(pair[1], float) and 0 < pair[1] <= ROUNDING and len(seen) < LOOK_AHEAD:
            ahead += islice(pairs, LOOK_AHEAD)
            specks = dust(np.array([[*seen, *(x for _, x in ahead)]], float))[0, len(seen) :]
            ahead = [x for x, is_dust in zip(ahead, specks, strict=True) if not is_dust]
        seen += [chance for _, chance in ahead]
        yield from ahead
