"""Metropolis and Hastings's chain, whose stationary distribution is in proportion to given weights.

From i, propose j with chance q[i, j], and accept with chance min(1, w[j]·q[j, i] / w[i]·q[i, j]).
Otherwise stay. The flow from i to j then equals the flow back. From a weight of 0, accept anything.
"""

from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from ladders.errors import GameError, whole_number
from ladders.markov.answers import Numbers
from ladders.markov.arrays import States
from ladders.markov.chain import Chain
from ladders.markov.chances import ROUNDING, as_fractions
from ladders.markov.matrix import matrix_chain
from ladders.markov.moves import moves_along, require_room
from ladders.words import counted, shown

MAX_REACH = 1_000


def metropolis_chain(weights: Iterable[Any], proposal: Any = 1) -> Chain:
    """The chain that spends its time in proportion to the weights, a list or a dict by state.

    A proposal is a matrix, a chain, or a reach: any of so many places to either side along the
    line, each as likely. It starts in the first state that has weight.
    """
    if not isinstance(weights, Iterable) or isinstance(weights, str | Set):
        raise GameError(f"The weights are a list or a dict of numbers, not {shown(weights)}.")
    given = dict(weights.items() if hasattr(weights, "items") else enumerate(weights))
    for state, weight in given.items():
        if not (isinstance(weight, float | Real | Decimal) and weight < 1e300) or (weight < 0):
            raise GameError(f"State {shown(state)} needs a weight from 0 up, not {shown(weight)}.")
    if not any(given.values()):
        raise GameError("At least one weight must be above 0.")
    if isinstance(proposal, Real):
        proposal = _along_a_line(tuple(given), whole_number(proposal, "The reach", 1, MAX_REACH))
    elif not isinstance(proposal, Chain):
        proposal = matrix_chain(proposal, given)
    states = proposal.states
    if not isinstance(weights, Mapping) and len(given) == len(states):
        given = dict(zip(states, given.values(), strict=True))
    if given.keys() != set(states):
        raise GameError(f"The proposal needs one weight for each of its states, {shown(states)}.")
    starts, ends, chances = proposal.turns.arrows(with_loops=True)
    heights = [given[state] for state in states]
    accepted = _accepted(np.array(heights, dtype=float), starts, ends, chances)
    exactly = partial(_exactly, heights, starts, ends, proposal)
    moves = moves_along(len(states), starts, ends, accepted, exactly)
    name = f"Metropolis on {counted(len(states), 'state')}"
    return Chain(moves, states, name, next(filter(given.get, states)))


def _along_a_line(states: tuple[Any, ...], reach: int) -> Chain:
    """A place that is off the line is refused, which is to stay."""
    size = len(states)
    require_room(size, 2 * reach)
    starts = np.repeat(np.arange(size), 2 * reach)
    ends = starts + np.tile(np.r_[-reach:0, 1 : reach + 1], size)
    ends = np.where((ends >= 0) & (ends < size), ends, starts)
    return Chain(moves_along(size, starts, ends, np.ones_like(ends)), states, "a line")


def _accepted(weights: Numbers, starts: States, ends: States, there: Numbers) -> Numbers:
    """The chance of each arrow, given that of proposing it. Each state has an arrow to itself."""
    arrows, opposites = starts * len(weights) + ends, ends * len(weights) + starts
    places = np.minimum(arrows.searchsorted(opposites), len(arrows) - 1)
    flow_back = weights[ends] * there[places] * (arrows[places] == opposites)
    level = 1 if there.dtype == object else 1 - ROUNDING  # Rounding must not refuse a level move.
    is_uphill = flow_back >= weights[starts] * there * level
    chances = np.where(is_uphill, there, flow_back / np.where(is_uphill, 1, weights[starts]))
    np.add.at(chances, np.flatnonzero(starts == ends)[starts], there - chances)
    return chances


def _exactly(weights: list[Any], starts: States, ends: States, proposal: Chain) -> Numbers:
    return _accepted(as_fractions(weights), starts, ends, proposal.exact.P[starts, ends])
