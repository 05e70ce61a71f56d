"""The long run of a chain: where it settles, and how soon it gets somewhere.

A distribution is a row with a chance for each state. Each closed class has one that a turn leaves
unchanged, its stationary distribution: πP = π.
"""

import itertools
from types import ModuleType

import numpy as np

from ladders.markov.arrays import ByState, Mask
from ladders.markov.solvers.dense import mean_times, require_scipy, stationary_distribution
from ladders.markov.structure import Structure


def shares(chain: Structure, logs: ByState | None) -> ByState:
    """For each state, its entry in the stationary distribution of its class; 0 if that is open.

    `logs` is the chain's `log_balance`, which spares the solve.
    """
    shares = np.zeros(len(chain.states))
    if logs is not None:
        for group in chain.closed_groups:
            shares[group] = np.exp(logs[group] - logs[group].max())
    elif chain.is_dense:
        for group in chain.closed_groups:
            shares[group] = stationary_distribution(chain.P[np.ix_(group, group)])
    else:
        shares = _sparse().visits_in_a_cycle(chain.moves, chain.closed_groups)
    for group in chain.closed_groups:
        shares[group] /= shares[group].sum()
    return shares


def log_balance(chain: Structure) -> ByState | None:
    """log π, up to a constant for each closed class, if those are in detailed balance; else None.

    Then π[j] / π[i] = P[i, j] / P[j, i], so the ratios along a tree of shortest paths give π with
    no solve, and the other arrows test it.
    """
    moves, groups = chain.moves, chain.closed_groups
    P = chain.P if chain.is_dense else _sparse().step_matrix(moves.next_state, moves.chances)
    roots, members = [group[0] for group in groups], itertools.chain(*groups)
    distance = chain.turn_graph.distances(roots, members)
    starts, ends = P.nonzero()
    starts, ends = starts[distance[starts] >= 0], ends[distance[starts] >= 0]
    if not (back := P[ends, starts]).all():
        return None
    rises = np.log(P[starts, ends]) - np.log(back)
    logs, parent = np.zeros(len(distance)), np.arange(len(distance))
    outward = np.flatnonzero(distance[ends] == distance[starts] + 1)
    tree = outward[np.unique(ends[outward], return_index=True)[1]]
    logs[ends[tree]], parent[ends[tree]] = rises[tree], starts[tree]
    for _ in range(int(distance.max()).bit_length()):  # Each pass doubles the paths summed.
        logs, parent = logs + logs[parent], parent[parent]
    imbalance = abs(logs[ends] - logs[starts] - rises).max()
    return logs if imbalance < 1e-12 + 1e-14 * abs(logs).max() else None


def hitting_times(chain: Structure, among: Mask) -> ByState:
    """The mean turns until the chain leaves these states, as it is sure to: h = 1 + Qh."""
    if chain.is_dense:
        return mean_times(chain.P, among)
    solver = _sparse().SparseSolver(chain.moves, among)
    return np.asarray(solver.total(among.astype(float)))


def _sparse() -> ModuleType:
    require_scipy()
    from ladders.markov.solvers import sparse

    return sparse
