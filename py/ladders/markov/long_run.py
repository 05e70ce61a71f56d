"""The long run of a chain: where it settles, and how soon it gets somewhere.

A distribution is a row with a chance for each state. Each closed class has one that a turn leaves
unchanged, its stationary distribution: πP = π.
"""

import itertools
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.markov.arrays import ByState, Mask, Matrix
from ladders.markov.chances import precision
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


def log_balance(chain: Structure, *, as_given: bool = False) -> ByState | None:
    """log π, up to a constant for each closed class, if those are in detailed balance; else None.

    Then π[j] / π[i] = P[i, j] / P[j, i], so the ratios along a tree of shortest paths give π with
    no solve, and the other arrows test it: exactly, or `as_given`, to the digits of the chances.
    """
    moves, groups = chain.moves, chain.closed_groups
    P = (
        np.asarray(chain.P)
        if chain.is_dense
        else _sparse().step_matrix(moves.next_state, moves.chances)
    )
    roots, members = [group[0] for group in groups], itertools.chain(*groups)
    distance = chain.turn_graph.distances(roots, members)
    starts, ends = P.nonzero()
    starts, ends = starts[distance[starts] >= 0], ends[distance[starts] >= 0]
    if not (back := P[ends, starts]).all():
        return None
    there = P[starts, ends]
    rises, doubts = np.log(there) - np.log(back), np.zeros(len(back))
    if as_given:
        for chances in (there, back):
            doubts -= np.log1p(-np.minimum(precision(moves.given, chances) / chances, 0.9))
    sums, parent = np.zeros((len(distance), 2)), np.arange(len(distance))
    outward = np.flatnonzero(distance[ends] == distance[starts] + 1)
    tree = outward[np.unique(ends[outward], return_index=True)[1]]
    sums[ends[tree]], parent[ends[tree]] = np.c_[rises[tree], doubts[tree]], starts[tree]
    for _ in range(int(distance.max()).bit_length()):  # Each pass doubles the paths summed.
        sums, parent = sums + sums[parent], parent[parent]
    logs, doubt = sums.T
    imbalance = abs(logs[ends] - logs[starts] - rises) - doubt[starts] - doubt[ends] - doubts
    return logs if imbalance.max() < 1e-12 + 1e-14 * abs(logs).max() else None


def hitting_times(chain: Structure, among: Mask) -> ByState:
    """The mean turns until the chain leaves these states, as it is sure to: h = 1 + Qh."""
    if chain.is_dense:
        return mean_times(np.asarray(chain.P), among)
    solver = _sparse().SparseSolver(chain.moves, among)
    return np.asarray(solver.total(among.astype(float)))


def _sparse() -> ModuleType:
    require_scipy()
    from ladders.markov.solvers import sparse

    return sparse


def eigenvalues(chain: Structure, P: Matrix, is_balanced: bool) -> NDArray[Any]:
    """Those of each class's block of P, largest modulus first. They are real if all can be."""
    if is_balanced:  # Then P is a symmetric matrix rescaled, and those lose no digits.
        values: NDArray[Any] = np.linalg.eigvalsh(np.sqrt(P) * np.sqrt(P.T))
    else:
        values = np.concatenate([np.linalg.eigvals(P[np.ix_(g, g)]) for g in chain.groups])
    values = np.real_if_close(values / np.maximum(abs(values), 1))
    return values[np.lexsort((-values.imag, -values.real.round(12), -abs(values).round(12)))]
