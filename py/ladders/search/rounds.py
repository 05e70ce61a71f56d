"""Score boards for several players, by the mean number of rounds until one of them is home.

With S(n) = P(T > n), that mean is Σ S(n)ᵖ for p players. The first terms are added one by one.
The rest are taken to fall geometrically, at the one rate that makes Σ S(n) one player's mean.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ladders.markov.arrays import Matrix

TAIL_SHARE, DRIFT = 0.02, 0.01
"""A sum is closed once its tail, and its change since the last look, are under these shares of it.
It is then typically right to 1 part in 10,000."""
BLOCK = 4
"""The rounds between two looks at the tail."""
MOST_ROUNDS = 1_000
LEAK = 1e-9
"""While searching, each turn ends the game with this chance. No real mean notices, but a board
that cannot be finished scores up to 10⁹ turns instead of breaking the solve."""


def mean_rounds(
    survivals: Iterator[Matrix], means: Matrix, players: int, ceilings: Matrix | float = np.inf
) -> Matrix:
    """Each board's mean rounds, from S(1), S(2)… and one player's mean, all arrays by board.

    A board whose sum passes its ceiling gets only a rough answer, which is above that ceiling.
    """
    # A rare trap adds next to nothing to the first terms, so one player's huge mean must show it.
    turns_left, summed = means - 1, 1 + LEAK * means**2
    rounds, is_open = summed, np.ones(len(means), bool)
    for _ in range(MOST_ROUNDS // BLOCK):
        block = np.array(list(islice(survivals, BLOCK)))
        turns_left = np.maximum(turns_left - block.sum(axis=0), 0)
        summed = summed + (block**players).sum(axis=0)
        last = block[-1]
        rate = (turns_left / (turns_left + last + LEAK)) ** players
        tail = last**players * rate / (1 - rate)
        is_unsure = (tail > TAIL_SHARE * summed) | (abs(summed + tail - rounds) > DRIFT * summed)
        rounds = np.where(is_open, summed + tail, rounds)
        is_open &= is_unsure & (summed < ceilings)
        if not is_open.any():
            break
    return rounds
