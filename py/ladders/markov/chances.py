"""What counts as a chance and as a row of them, and which fraction a float stands for."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from ladders.errors import GameError
from ladders.words import shown

ROUNDING = 1e-15
"""What arithmetic on floats may leave in place of 0: 1 − 0.8 − 0.2 is −5.6e-17."""

SLACK = 1e-6
"""How far from 1 a row may add up to, and be rescaled."""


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
