"""Moves the chances forward a turn at a time, and knows when to stop."""

import math
from collections.abc import Iterator

import numpy as np

from ladders.markov.absorption import Absorption
from ladders.markov.arrays import ByState, Matrix
from ladders.markov.extrapolation import GeometricTail, Points, PowersTail, Tail
from ladders.markov.solvers.dense import STRIDE

BLOCK = 4 * STRIDE
"""The turns between two looks at whether to stop."""

SPARSE_WORK = 1_200_000_000
"""Moves times turns: a few seconds of stepping in a large chain."""

Blocks = Iterator[tuple[ByState, Matrix]]
"""Where the chain is after each block of turns, and a reading after each of its turns: the
chances of finishing on the next turn, and on any turn to come."""


def step_until_settled(chain: Absorption, negligible: float) -> tuple[Points, Tail | None]:
    """The chances from turn 0 on, and the tail that takes over from them, if there is one."""
    if not chain.finish_probability:
        return Points(np.zeros(1), np.zeros(1)), None
    readout = np.stack([chain.finishing_now, chain.finishing_ever])
    blocks = (_by_powers if chain.is_small else _by_steps)(chain, readout)
    readings = [readout[None, :, chain.start]]
    tail: Tail | None = None
    for turn in range(BLOCK, _most_steps(chain) + BLOCK, BLOCK):
        where, block = next(blocks)
        readings.append(block)
        if block[-1, 1] <= negligible or (tail := _geometric_tail(chain, turn, where, block)):
            break
    else:
        tail = PowersTail(chain, turn, where) if chain.is_dense else None
    next_turn, later = np.vstack(readings).T
    return Points(np.append(0, next_turn[:-1]), later), tail


def _by_steps(chain: Absorption, readout: Matrix) -> Blocks:
    where, step = chain.point_mass(chain.start), chain.solver.step
    while True:
        block = np.empty((BLOCK, 2))
        for turn in range(BLOCK):
            where = step(where)
            block[turn] = readout.dot(where)
        where[where < 1e-250] = 0  # Processors crawl through numbers near underflow.
        yield where, block


def _by_powers(chain: Absorption, readout: Matrix) -> Blocks:
    """Step the readout backwards through one stride, once; then cross each in one product."""
    ahead = [readout]
    for _ in range(STRIDE):
        ahead.append(ahead[-1] @ chain.P.T)
    where, stride_readout = chain.point_mass(chain.start), np.vstack(ahead[1:])
    while True:
        block = np.empty((BLOCK // STRIDE, len(stride_readout)))
        for readings in block:
            readings[:] = stride_readout @ where
            where = chain.dense.advance(where, STRIDE)
        yield where, block.reshape(BLOCK, 2)


def _most_steps(chain: Absorption) -> int:
    """The turns to step singly. Past them, powers of P are cheaper, or a large chain is cut."""
    if chain.is_dense:
        return max(4096, 12 * (len(chain.states) - 1))
    work_per_turn = chain.moves.next_state.size * (8 if chain.moves.last_is_free else 1)
    return min(SPARSE_WORK // work_per_turn, 100_000)


def _geometric_tail(
    chain: Absorption, turn: int, where: ByState, readings: Matrix
) -> GeometricTail | None:
    """The tail, if the share that finishes has settled and gives the mean that the solve gives."""
    shares = readings[:, 0] / readings[:, 1]
    share, later = float(shares[-1]), float(readings[-1, 1])
    settled = shares.max() - shares.min() < 1e-12 * share
    # A share can also stand still while a slower loop, not yet felt, is filling up.
    if settled and math.isclose(later / share, where @ chain.turns_to_finish, rel_tol=1e-9):
        return GeometricTail(turn, later, share)
    return None
