"""The outlines of ladders, chutes and arrows. Points are complex numbers here: 1j turns left."""

import cmath
from typing import NamedTuple

import numpy as np

from ladders.drawing.layout import CELL, Point

_ANGLES = np.linspace(0, np.pi, 65)


class Curve(NamedTuple):
    """A path and the arrowhead at its end."""

    path: str
    head: str


class Ladder(NamedTuple):
    rails: str
    rungs: str


def ladder(start: Point, end: Point) -> Ladder:
    foot, span = complex(*start), complex(*end) - complex(*start)
    side = 1j * span / abs(span) * 4.2
    count = max(3, round(abs(span) / 9))
    rungs = [foot + span * (rung + 0.5) / count for rung in range(count)]
    return Ladder(
        "".join(_segment(foot + rail, foot + rail + span) for rail in (side, -side)),
        "".join(_segment(rung - side, rung + side) for rung in rungs),
    )


def chute(start: Point, end: Point) -> Curve:
    """An S that leaves its mouth to one side and swings back to its end."""
    mouth, span = complex(*start), complex(*end) - complex(*start)
    swing = 1j * span / abs(span) * min(0.3 * abs(span), 1.15 * CELL)
    if span.real < 0:
        swing = -swing
    bends = mouth + 0.35 * span - swing, mouth + 0.62 * span + swing
    return curve(mouth, *bends, mouth + span, head=9.5)


def arrow(start: Point, end: Point) -> Curve:
    """An arc between two squares, or a loop if they are the same."""
    tail, tip = complex(*start), complex(*end)
    if tail == tip:
        return curve(tail - 3, tail - 20 - 26j, tail + 20 - 26j, tail + 3, head=5.5)
    span = tip - tail
    bow = 1j * span / abs(span) * min(0.2 * abs(span) + 4, 0.8 * CELL)
    if bow.imag > 0:
        bow = -bow
    return curve(tail, tail + 0.25 * span + bow, tail + 0.75 * span + bow, tip, head=5.5)


def curve(start: complex, first: complex, second: complex, tip: complex, head: float) -> Curve:
    """A cubic Bézier curve that ends in an arrowhead of length `head`."""
    back = (second - tip) / abs(second - tip) * head
    neck = tip + back
    return Curve(
        f"M{_point(start)}C{_point(first)} {_point(second)} {_point(neck)}",
        f"M{_point(tip)} {_point(neck + 0.62j * back)} {_point(neck - 0.62j * back)}z",
    )


def water(middle: Point, radius: float, share: float) -> str:
    """The bottom of a disc, up to the level that covers this share of its area."""
    angle = np.interp(share, (_ANGLES - np.sin(2 * _ANGLES) / 2) / np.pi, _ANGLES)
    right, bottom, left = (
        _point(complex(*middle) + radius * 1j * cmath.exp(1j * side * angle)) for side in (-1, 0, 1)
    )
    arc = f"A{radius} {radius} 0 0 1 "
    return f"M{right}{arc}{bottom}{arc}{left}z"


def _segment(start: complex, end: complex) -> str:
    return f"M{_point(start)} {_point(end)}"


def _point(place: complex) -> Point:
    return Point(place.real, place.imag)
