"""The sampler as the essay prints it. `Walk.run` takes the same steps more quickly."""

from collections.abc import Iterator
from random import Random

from ladders.search.landscape.boards import Neighbours, Starts, means
from ladders.search.metropolis import acceptance


def metropolis_hastings(
    board: Starts, moves: Neighbours, temperature: float, rng: Random
) -> Iterator[Starts]:
    """The board that the walker is on after each step, for ever."""
    mean = means()
    while True:
        proposal = rng.choice(moves(board))
        toss = rng.random()
        if proposal in mean:  # An invalid board is refused.
            change = mean[proposal] - mean[board]
            there = 1 / len(moves(board))
            back = 1 / len(moves(proposal))
            if toss < acceptance(change, temperature, back / there):
                board = proposal
        yield board  # Staying put is a step too.
