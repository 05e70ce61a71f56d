"""The outlines of ladders, chutes and arrows. Points are complex numbers here: 1j turns left."""

from typing import NamedTuple

from ladders.drawing.layout import CELL, Point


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
    return _curve(mouth, *bends, mouth + span, head=9.5)


def arrow(start: Point, end: Point) -> Curve:
    """An arc between two squares, or a loop if they are the same."""
    tail, tip = complex(*start), complex(*end)
    if tail == tip:
        return _curve(tail - 3, tail - 20 - 26j, tail + 20 - 26j, tail + 3, head=5.5)
    span = tip - tail
    bow = 1j * span / abs(span) * min(0.2 * abs(span) + 4, 0.8 * CELL)
    if bow.imag > 0:
        bow = -bow
    return _curve(tail, tail + 0.25 * span + bow, tail + 0.75 * span + bow, tip, head=5.5)


def edge(start: Point, end: Point, radius: float, bowed: bool) -> tuple[Curve, Point]:
    """An arrow between the rims of two discs, or a loop under one, and the place for its label.

    A `bowed` arrow keeps to its own side, to leave room for one that comes back.
    """
    tail, tip = complex(*start), complex(*end)
    if tail == tip:
        out, back = (-0.5 + 0.87j) * radius, (0.5 + 0.87j) * radius
        first, second = tail + 3.6 * out, tail + 3.6 * back
        loop = _curve(tail + out, first, second, tail + 1.1 * back, head=8)
        return loop, _point(tail + 2.6j * radius)
    along = (tip - tail) / abs(tip - tail)
    side = 1j * along * 0.45 * radius * bowed
    tail, tip = tail + radius * along + side, tip - 1.1 * radius * along + side
    first, second = (tail + share * (tip - tail) + 1.3 * side for share in (0.3, 0.7))
    return _curve(tail, first, second, tip, head=8), _point((tail + tip) / 2 + side)


def _curve(start: complex, first: complex, second: complex, tip: complex, head: float) -> Curve:
    back = (second - tip) / abs(second - tip) * head
    neck = tip + back
    return Curve(
        f"M{_point(start)}C{_point(first)} {_point(second)} {_point(neck)}",
        f"M{_point(tip)} {_point(neck + 0.62j * back)} {_point(neck - 0.62j * back)}z",
    )


def _segment(start: complex, end: complex) -> str:
    return f"M{_point(start)} {_point(end)}"


def _point(place: complex) -> Point:
    return Point(place.real, place.imag)
