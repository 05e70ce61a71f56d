"""The mean as an exact fraction: the same equations, solved in whole numbers."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np

from ladders.markov.chain import Chain
from ladders.markov.moves import Moves

ONE = -1
"""Stands in an equation where a state would, for its constant term."""

Equation = dict[int, int]
"""Whole coefficients c, by state, for which c[ONE] + Σ c[state]·h[state] = 0."""


def mean_as_fraction(chain: Chain) -> Fraction | None:
    """Gaussian elimination on a chain whose moves have `weights`. None if it may never end."""
    if not chain.ends:
        return None
    states = np.flatnonzero(chain.reachable & chain.transient).tolist()
    equations = {state: _equation(chain.moves, state) for state in states}
    # From the last state down, only moves that lead back stay unknown, so equations stay short.
    for state in reversed(states):
        if state != chain.start:
            known = equations.pop(state)
            for other, equation in equations.items():
                if state in equation:
                    equations[other] = _without(state, equation, known)
    last = equations[chain.start]
    return Fraction(-last[ONE], last[chain.start])


def _equation(moves: Moves, state: int) -> Equation:
    """h[state] is the average, over the outcomes, of h[end], plus 1 if the spin ends the turn."""
    equation = Counter({state: -sum(moves.weights)})
    outcomes = zip(moves.ends[state].tolist(), moves.weights, moves.closing_chances, strict=True)
    for end, ways, closes in outcomes:
        equation[ONE] += ways if closes or end >= moves.playing else 0
        if end < moves.playing:
            equation[end] += ways
    return dict(equation)


def _without(state: int, equation: Equation, known: Equation) -> Equation:
    """Combine two equations so that h[state] drops out."""
    common = math.gcd(known[state], equation[state])
    mine, theirs = -known[state] // common, equation[state] // common
    combined = {
        key: mine * equation.get(key, 0) + theirs * known.get(key, 0)
        for key in (equation.keys() | known.keys()) - {state}
    }
    common = math.gcd(*combined.values())
    return {key: value // common for key, value in combined.items()}
