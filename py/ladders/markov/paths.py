"""One long run of a chain, state by state.

Each state has a stack of next states, drawn ahead in blocks, and each visit takes the top one
(Propp and Wilson's picture). So NumPy makes the random choices, and a step is two calls in C.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from ladders.markov.arrays import ByState
from ladders.markov.moves import Moves

MAX_STEPS = 10_000_000
FIRST_BLOCK, LARGEST_BLOCK = 16, 2048


def sample_path(
    moves: Moves, states: Sequence[Any], where: ByState, steps: int, seed: int
) -> list[Any]:
    """A list of `steps` + 1 states, of which the first is drawn from `where`."""
    random = np.random.Generator(np.random.SFC64(seed))
    names = np.fromiter(states, object, len(states))

    def blocks(following: Any, chances: ByState) -> Iterator[list[Any]]:
        bounds, size = chances.cumsum(), FIRST_BLOCK
        bounds /= bounds[-1]
        while True:
            yield following[bounds.searchsorted(random.random(size), side="right")].tolist()
            size = min(2 * size, LARGEST_BLOCK)

    def stack(number: int) -> Iterator[list[Any]]:
        yield from blocks(names[moves.next_state[number]], moves.chances[number])

    stacks = {state: chain.from_iterable(stack(n)) for n, state in enumerate(states)}
    path = next(blocks(names, where))[:1]
    path.extend(islice(map(next, map(stacks.__getitem__, path)), steps))  # It reads what it adds.
    return path
