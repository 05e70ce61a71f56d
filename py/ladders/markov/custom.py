"""A chain from a reader's own rules, found by following them from the start."""

import math
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from ladders.errors import GameError
from ladders.markov.chain import Chain
from ladders.markov.moves import Moves
from ladders.words import shown

State = TypeVar("State", bound=Hashable)

MAX_STATES = 100_000
MAX_OUTCOMES = 10_000
MAX_MOVES = 2_000_000
"""The states, times the most next states that any one of them has."""
MAX_BYTES = 100_000_000
"""For states that grow without end, such as the history of a game."""


def custom_chain(
    start: State,
    turn: Callable[[State], Iterable[tuple[State, Any]]],
    is_finished: Callable[[State], object],
) -> Chain:
    """The Markov chain of any game.

    A state is any hashable value, and `turn(state)` gives pairs of a next state and its chance.
    The result's `states` are those that can be reached: `start` first, and the finished ones last.
    """
    if is_finished(_hashable(start, "The start is")):
        raise GameError(f"The game is already finished in its first state, {shown(start)}.")
    rows = _explore(start, turn, is_finished)
    states = sorted(rows, key=lambda state: not rows[state])
    numbers = {state: number for number, state in enumerate(states)}
    ends = np.empty((len(states), max(map(len, rows.values()))), dtype=np.intp)
    chances = np.zeros(ends.shape)
    for number, state in enumerate(states):
        row = rows[state] or {state: 1.0}
        following = [numbers[each] for each in row]
        # A short row repeats its first move with no chance, which adds nothing to the graph.
        ends[number] = following + following[:1] * (ends.shape[1] - len(row))
        chances[number, : len(row)] = list(row.values())
    moves = Moves(ends, chances, start=0, playing=sum(map(bool, rows.values())))
    return Chain(moves, tuple(states), f"a game of {len(states):,} states")


def _explore(
    start: State, turn: Callable[[State], Iterable[Any]], is_finished: Callable[[State], object]
) -> dict[State, dict[State, float]]:
    """Breadth-first search. Each state's next states with their chances; none if it is finished."""
    rows: dict[State, dict[State, float]] = {start: {}}
    queue, widest, size = [start], 1, 0
    for state in queue:
        if is_finished(state):
            continue
        rows[state] = row = _row(state, turn(state))
        fresh = [each for each in row if each not in rows]
        rows.update((each, {}) for each in fresh)
        queue += fresh
        widest, size = max(widest, len(row)), size + sum(map(sys.getsizeof, fresh))
        if len(rows) > MAX_STATES or len(rows) * widest > MAX_MOVES or size > MAX_BYTES:
            raise GameError(
                f"At state {shown(state)} the game grew past the limit of {MAX_STATES:,} states, "
                f"{MAX_MOVES:,} moves or {MAX_BYTES // 10**6} MB. "
                "Keep in a state only what the next turn depends on, and give any count a bound."
            )
    return rows


def _row(state: State, outcomes: Iterable[Any]) -> dict[State, float]:
    row: dict[State, float] = {}
    for following, chance in _pairs(state, outcomes):
        if not (isinstance(chance, float | Real) and 0 <= float(chance) < math.inf):
            raise GameError(
                f"From state {shown(state)}, the chance of {shown(following)} is "
                f"{shown(chance)}. A chance is a number from 0 to 1."
            )
        if chance:
            _hashable(following, "A turn leads to")
            row[following] = row.get(following, 0) + float(chance)
    total = math.fsum(row.values())
    if abs(total - 1) > 1e-9:
        raise GameError(f"From state {shown(state)}, the chances add up to {total:.12g}, not 1.")
    return {following: chance / total for following, chance in row.items()}


def _pairs(state: object, outcomes: Iterable[Any]) -> list[Any]:
    given = outcomes.items() if isinstance(outcomes, Mapping) else outcomes
    pairs = list(islice(given, MAX_OUTCOMES + 1)) if isinstance(given, Iterable) else [given]
    if len(pairs) > MAX_OUTCOMES:
        raise GameError(f"State {shown(state)} has more than {MAX_OUTCOMES:,} outcomes, the limit.")
    for pair in pairs:
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise GameError(
                f"From state {shown(state)}, a turn gave {shown(pair)}, "
                "where a pair of a next state and its chance belongs."
            )
    return pairs


def _hashable(state: State, subject: str) -> State:
    try:
        hash(state)
    except TypeError:
        raise GameError(
            f"{subject} the state {shown(state)}, which is not hashable. "
            "Use a tuple in place of a list, and a frozenset in place of a set."
        ) from None
    return state
