"""The long run of a chain: where it settles, and how soon it gets somewhere.

A distribution is a row with a chance for each state. Each closed class has one that a turn leaves
unchanged, its stationary distribution: πP = π.
"""

from typing import TYPE_CHECKING

import numpy as np

from ladders.markov.arrays import ByState, Mask
from ladders.markov.dense import mean_times, require_scipy, stationary_distribution
from ladders.markov.moves import Moves

if TYPE_CHECKING:
    from ladders.markov.chain import Chain


def shares(chain: "Chain") -> ByState:
    """For each state, its entry in the stationary distribution of its class; 0 if that is open."""
    shares = np.zeros(len(chain.states))
    shares[[group[0] for group in chain.closed_groups]] = 1
    groups = [group for group in chain.closed_groups if len(group) > 1]
    if chain.is_dense:
        for group in groups:
            shares[group] = stationary_distribution(chain.P[np.ix_(group, group)])
    elif groups:
        require_scipy()
        from ladders.markov.sparse import visits_in_a_cycle

        visits = visits_in_a_cycle(chain.moves, groups)
        for group in groups:
            shares[group] = visits[group] / visits[group].sum()
    return shares


def hitting_times(chain: "Chain", among: Mask) -> ByState:
    """The mean turns until the chain leaves these states, as it is sure to: h = 1 + Qh."""
    if chain.is_dense:
        return mean_times(chain.P, among)
    require_scipy()
    from ladders.markov.sparse import SparseSolver

    return SparseSolver(chain.moves, among).total(among.astype(float))


def is_balanced(moves: Moves, shares: ByState) -> bool:
    """Detailed balance: whether π[i]·P[i, j] = π[j]·P[j, i] along every arrow."""
    n = np.int64(len(shares))
    arrows, arrow = np.unique(np.arange(n)[:, None] * n + moves.next_state, return_inverse=True)
    flows = np.bincount(arrow.ravel(), (shares[:, None] * moves.chances).ravel())
    backwards = arrows % n * n + arrows // n
    order = np.argsort(backwards)
    return np.array_equal(backwards[order], arrows) and np.allclose(
        flows[order], flows, rtol=1e-8, atol=1e-280
    )
