"""What counts as a chance and as a row of them, and which fraction a float stands for."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import Mask
from ladders.words import shown

ROUNDING = 1e-15
"""What arithmetic on floats may leave in place of 0: 1 − 0.8 − 0.2 is −5.6e-17."""

SLACK = 1e-6
"""How far from 1 a row may add up to, and be rescaled."""

PRINTED_SLACK = 0.01
"""How far from 1 a row of rounded chances may add up to."""

PRINTED_DIGITS = 6
"""Chances with so many decimals are taken to be rounded, even if they add up to 1."""


def checked_chance(chance: Any, state: object, following: object) -> Any:
    """The chance of a move, as it was given, or 0 if it is below 0 by rounding alone."""
    is_decimal = isinstance(chance, Decimal) and chance.is_finite()
    is_number = is_decimal or isinstance(chance, float | Real)
    if not (is_number and -ROUNDING <= chance < 1e300):
        raise GameError(
            f"From state {shown(state)}, the chance of {shown(following)} is {shown(chance)}. "
            "A chance is a number from 0 to 1."
        )
    return max(chance, 0)


def rounding_in(chances: NDArray[Any]) -> float:
    """ROUNDING, for the kind of float in an array."""
    return 5e-7 if chances.dtype == np.float32 else ROUNDING


def dust(rows: NDArray[Any]) -> Mask:
    """Which floats are what rounding left of 1 − (the others in their row), such as 1 − 0.7 − 0.3.

    Such a rest is a few of the smallest steps that the others can take. A chance that was stated,
    such as 1e-16, has digits beyond those, and the tail of a distribution has small neighbours.
    """
    is_tiny = rows <= rounding_in(rows)
    least = np.where(is_tiny, 1, rows).min(axis=1, keepdims=True)
    found = is_tiny & (rows > 0) & (least > rounding_in(rows) ** 0.6)
    return np.asarray(found & (rows % np.spacing(least) == 0) if found.any() else found)


def precision(given: Any, chances: NDArray[Any]) -> NDArray[Any]:
    """How far each of the `chances` may be from what was meant, by the digits of those `given`."""
    values = np.array([x for row in given for x in row if not isinstance(x, Rational)], float)
    if len(values) and (values.astype(np.float32) == values).all():
        return np.asarray(chances * 2.0**-22)
    add_up = not any(misses_one(math.fsum(row), 0) for row in given)
    digits = next((n for n in range(16) if abs(values.round(n) - values).sum() == 0), 0)
    is_rounded = digits >= (PRINTED_DIGITS if add_up else 1)
    return np.full(len(chances), is_rounded * 0.51 * 10.0**-digits)


def misses_one(total: Any, slack: float = SLACK) -> Any:
    """Whether a row's total, or each of an array of them, is further from 1 than `slack`."""
    return abs(total - 1) > slack + 1e-12


def wrong_total(state: object, total: float) -> GameError:
    return GameError(f"From state {shown(state)}, the chances add up to {total:.12g}, not 1.")


def as_fraction(chance: Any) -> Fraction:
    """A float stands for a short fraction within rounding of it, or else for its own decimals."""
    if isinstance(chance, Rational):
        return Fraction(int(chance.numerator), int(chance.denominator))
    decimals = Fraction(repr(float(chance)))
    short = decimals.limit_denominator(1_000_000)
    is_near = math.isclose(short, decimals, abs_tol=ROUNDING, rel_tol=0)
    return short if short and is_near else decimals


def as_fractions(values: Any) -> NDArray[np.object_]:
    return np.asarray(np.frompyfunc(as_fraction, 1, 1)(np.array(values, dtype=object)))
