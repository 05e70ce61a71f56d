"""The mean with a new jump, solved afresh: for the cases that the quick formula cannot price.

Stop the game at the jump's start, s. Let a be the mean turns until s or the finish, p the chance
that s comes first, and q the chance that it does not. With the jump s→t, a player who meets s
makes trips from t until one of them finishes:

    new mean = a[start] + p[start] · a[t] / q[t]

One solve prices every t, and nothing is subtracted.
"""

import math

import numpy as np

from ladders.analysis.chain import GameChain
from ladders.analysis.limits import too_many_to_price
from ladders.game.transitions import LOST, BySquare, landing_table, resting_squares
from ladders.markov.arrays import Mask, Matrix
from ladders.markov.moves import square_matrix
from ladders.markov.solvers.dense import fundamental_matrix

MAX_WORK = 3e9
"""Solves times squares cubed: a few seconds in a browser."""


def means_by_stopping(chain: GameChain, wanted: Mask) -> Matrix:
    """means[s, t] with the new jump s→t, in each row where `wanted` asks for any."""
    rest, landed = resting_squares(chain.game.board), landing_table(chain.game) != LOST
    rows = wanted.any(axis=1) & (chain.ends or _on_a_way_to_a_trap(chain))
    games = {}
    for square in np.flatnonzero(rows).tolist():
        stopped = _StoppedGame(chain, square, landed)
        if stopped.ending[rest[wanted[square]]].any():
            games[square] = stopped
        if len(games) * len(rest) ** 3 > MAX_WORK:
            raise too_many_to_price()
    means = np.full(wanted.shape, math.inf)
    for square, stopped in games.items():
        means[square] = stopped.means()[rest]
    return means


class _StoppedGame:
    """The game stopped at any move onto `square`."""

    def __init__(self, chain: GameChain, square: int, landed: Mask) -> None:
        self.chain, graph = chain, chain.graph
        self.meets: Mask = landed & (graph.next_state == square)
        may_finish = graph.leading_to(chain.finished, avoiding=square)
        may_meet = graph.leading_to(self.meets.sum(axis=1) > 0, avoiding=square)
        self.safe = ~graph.leading_to(~may_finish & ~may_meet, avoiding=square)
        self.met = bool(may_meet[chain.start])
        # The ends of the jump with which the game is sure to finish.
        self.ending = (self.safe & may_finish | (not self.met)) & self.safe[chain.start]

    def means(self) -> BySquare:
        chain, moves, chances = self.chain, self.chain.graph.next_state, self.chain.moves.chances
        size, finishing = len(moves), moves == chain.goal
        playing = self.safe & (np.arange(size) != chain.goal)
        going_on = playing[:, None] & ~self.meets & ~finishing
        # This N counts spins, not turns.
        N = fundamental_matrix(square_matrix(moves, going_on * chances), ~going_on @ chances)
        p, q = N @ (self.meets @ chances), N @ (finishing @ chances)
        again = chances - chain.moves.closing_chances
        a = N @ (playing * (chain.moves.closing_chances.sum() + finishing @ again))
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            means = a[chain.start] + (p[chain.start] * a / q if self.met else 0 * a)
        # A jump to the finish also ends a turn that would have had another spin.
        means[chain.goal] += N[chain.start] @ (self.meets @ again)
        return np.where(self.ending, means, math.inf)


def _on_a_way_to_a_trap(chain: GameChain) -> Mask:
    """To rescue an endless game, a jump must start in a trap or on every way there: take one."""
    came_from, queue = {chain.start: chain.start}, [chain.start]
    for square in queue:
        if chain.trapping[square]:
            break
        fresh = set(chain.graph.after(square)) - came_from.keys()
        came_from |= dict.fromkeys(fresh, square)
        queue += fresh
    way = chain.graph.reached_from(square)
    while square != chain.start:
        square = came_from[square]
        way[square] = True
    return way
