"""The way that each arrow of a diagram takes: a cubic Bézier curve of four complex points."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ladders.drawing import shapes
from ladders.drawing.diagram.places import Places
from ladders.markov.arrays import Mask, States

_ALONG = np.linspace(0, 1, 21)[:, None]
_BEZIER = np.array([1, 3, 3, 1]) * _ALONG ** np.arange(4) * (1 - _ALONG) ** np.arange(3, -1, -1)
"""Turns the four points of a curve into 21 points along it."""
_BOWS = np.array([0, 12, -12, 24, -24, 38, -38, 54, -54, 72, -72])
"""How far an arrow may swing to its left."""
_COMPASS = -1j * np.exp(2j * np.pi * np.arange(24) / 24)


class Routes(NamedTuple):
    curves: list[shapes.Curve]
    points: Places
    """A row of points along each curve."""


@lru_cache(maxsize=16)
def route(middles: tuple[complex, ...], radius: int, ends: tuple[tuple[int, int], ...]) -> Routes:
    """An arrow for each pair of `ends`, among discs with these `middles`."""
    discs, (starts, stops) = np.array(middles), np.array(ends).T
    is_arc, curves = starts != stops, np.zeros((len(ends), 4), dtype=complex)
    leads = np.zeros((len(discs), len(discs)), dtype=bool)
    leads[starts, stops] = True
    has_return = leads[stops, starts]
    curves[is_arc] = _arcs(discs, radius, starts[is_arc], stops[is_arc], has_return[is_arc])
    taken = (curves[is_arc] @ _BEZIER.T).ravel()
    for index in np.flatnonzero(~is_arc):
        curves[index] = _loop(discs, starts[index], radius, taken)
        taken = np.append(taken, _BEZIER @ curves[index])
    curves = curves.round(6)  # So that every machine draws the same.
    return Routes([_drawn(*curve) for curve in curves.tolist()], curves @ _BEZIER.T)


@lru_cache(maxsize=512)
def _drawn(start: complex, first: complex, second: complex, tip: complex) -> shapes.Curve:
    return shapes.curve(start, first, second, tip, head=8.5)


def _arcs(discs: Places, radius: int, starts: States, stops: States, has_return: Mask) -> Places:
    """From rim to rim, bowed no more than it takes to miss other discs and the arrow back."""
    tails, tips = discs[starts, None], discs[stops, None]
    length = abs(tips - tails)
    left = -1j * (tips - tails) / length
    own_side = has_return[:, None] * (7 + 0.035 * length)
    # By arrow, bow and disc: how far a parabola passes from it. Both arrows of a pair must clear.
    seen = (discs - tails) / (tips - tails)
    swell = (4 * seen.real * (1 - seen.real)).clip(min=0)[:, None]
    gaps = abs(_BOWS[:, None] * swell + (seen.imag * length)[:, None]) - own_side[..., None] * swell
    grazes = ((radius + 14 - gaps).clip(min=0) * (swell > 0.01)).sum(axis=-1)
    # Of two equal bows the outer is better. The nudge makes both arrows of a pair agree on it.
    outward = ((tails + tips) / 2 - discs.mean() - (0.01 + 0.1j)) / left
    costs = 20 * grazes + abs(_BOWS) - np.sign(_BOWS * outward.real)
    apex = (tails + tips) / 2 + 2 * left * (_BOWS[costs.round(6).argmin(axis=1), None] + own_side)
    tails = tails + radius * (apex - tails) / abs(apex - tails)
    tips = tips + (radius + 2) * (apex - tips) / abs(apex - tips)
    return np.hstack([tails, (tails + 2 * apex) / 3, (tips + 2 * apex) / 3, tips])


def _loop(discs: Places, state: int, radius: int, taken: Places) -> Places:
    """A loop where its disc has most room, and for choice outward, or all to one side of a line."""
    disc, others = discs[state], discs[discs != discs[state]]
    middles = disc + (radius + 22) * _COMPASS[:, None]
    near = taken[abs(taken - disc) < radius + 70]
    room = np.hstack([abs(middles - near), abs(middles - others) - radius]).min(axis=1, initial=44)
    outward = disc - discs.mean()
    is_row, is_column = (others.imag == disc.imag).all(), (others.real == disc.real).all()
    pull = -27j if is_row else 27 if is_column else 3 * outward / (abs(outward) + 1)
    way = _COMPASS[(room + (pull / _COMPASS).real).round(6).argmax()]
    turn, far = np.exp(9j / radius), disc + way * (radius + 33)
    out, back = disc + way * radius / turn, disc + way * (radius + 2) * turn
    return np.array([out, far - 27j * way, far + 27j * way, back])
