"""The mean with a new jump, where each move in the game's table is a whole turn of several spins.

A turn whose last spin lands on the jump's start s now ends elsewhere: one column of P changes. A
few turns land on s midway and go on differently, so their rows of P change too. The change has a
small rank, and Woodbury's identity prices every end of the jump with a small solve.
"""

import math

import numpy as np

from ladders.analysis.chain import GameChain
from ladders.analysis.limits import too_many_to_price
from ladders.game.transitions import (
    LOST,
    BySquare,
    Squares,
    possible_spins,
    resting_squares,
    whole_turns,
)
from ladders.markov.arrays import Mask, Matrix

MAX_FRESH_WORK = 6e8
"""Fresh solves times squares cubed: a few seconds in a browser."""


def means_by_whole_turns(chain: GameChain, wanted: Mask) -> Matrix:
    """means[s, t] with the new jump s→t, wherever `wanted` asks for it."""
    game, means = chain.game, np.full(wanted.shape, math.nan)
    if chain.must_finish.all():
        rest, spins = resting_squares(game.board), possible_spins(game)
        arrivals = np.where(spins.landings == LOST, LOST, rest[spins.landings])
        for square in np.flatnonzero(wanted.any(axis=1)).tolist():
            meets = arrivals == square
            rows = np.flatnonzero(meets[:, spins.midway].any(axis=1))
            ends = rest[wanted[square]]
            boards = np.where(rest == square, ends[:, None], rest)
            turns = whole_turns(game, boards, rows)
            column = meets @ spins.chances
            means[square, wanted[square]] = _redirected(chain, square, ends, column, rows, turns)
    doubtful = np.argwhere(wanted & np.isnan(means)).tolist()
    if len(doubtful) * max(len(means), 100) ** 3 > MAX_FRESH_WORK:
        raise too_many_to_price()
    for start, end in doubtful:
        means[start, end] = GameChain(game.replace(board=game.board.adding(start, end))).mean
    return means


def _redirected(
    chain: GameChain, square: int, ends: Squares, column: BySquare, rows: Squares, turns: Squares
) -> BySquare:
    """The mean if the moves in `column` led to ends[i], and those from `rows` to turns[i].

    NaN where rounding could matter, as it does if the jump makes the game endless.
    """
    N, h, chances = chain.dense.N, chain.turns_left, chain.moves.chances
    column[rows] = 0
    # From each square: the uses of each changed move, and then the turns left.
    values = np.column_stack([N @ column, N[:, rows], h])
    before = np.vstack([values[square], chances @ values[chain.moves.next_state[rows]]])
    after = np.concatenate([values[ends, None], chances @ values[turns]], axis=1)
    change = after - before
    system = np.eye(len(before)) - change[..., :-1]
    trusted = np.linalg.det(system) > 1e-8 * h.max() ** 2
    savings = np.linalg.solve(system[trusted], change[trusted, :, -1:])[..., 0]
    means = np.full(len(ends), math.nan)
    means[trusted] = chain.mean + savings @ values[chain.start, :-1]
    return means
