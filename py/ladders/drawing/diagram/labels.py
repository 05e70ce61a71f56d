"""Where the label of each arrow goes. A label is a box, given by its middle and half its size."""

from typing import NamedTuple

import numpy as np

from ladders.drawing.diagram.places import Places
from ladders.markov.arrays import Matrix

_STOPS = np.array([10, 8, 12, 6, 14, 4, 16])
"""Which of a curve's 21 points may have its label, the best first."""
_REACH = np.repeat([13, 13, 5], len(_STOPS))
"""How near another arrow may come to a label: on either side of its own arrow, or on it."""


class Label(NamedTuple):
    middle: complex
    is_on_arrow: bool
    is_clear: bool
    """Whether no other arrow runs through it."""


def half_size(text: str) -> complex:
    return complex(8.4 * len(text) + 2, 15) / 2


def place_labels(texts: list[str], curves: Places, discs: Places, radius: int) -> dict[int, Label]:
    """Each label that finds a spot clear of the discs and of the other labels.

    `curves` has a row of points for each. Those with the fewest good spots choose first.
    """
    halves = np.array(list(map(half_size, texts)))[:, None]
    spots, costs = _spots(curves, halves)
    to_discs = _outside(discs - spots[..., None], halves[..., None]).min(axis=-1)
    costs[to_discs < radius + 1] = np.inf
    nearness = _nearness(spots, halves, curves)
    costs += 8 * nearness
    costs = costs.round(6)  # So that every machine breaks a tie the same way.
    labels = {}
    for row in np.argsort((costs < 3).sum(axis=1), kind="stable").tolist():
        if costs[row, best := int(costs[row].argmin())] < np.inf:
            middle = complex(spots[row, best].round(3))
            labels[row] = Label(middle, best >= 2 * len(_STOPS), nearness[row, best] < 0.6)
            gaps = _outside(spots - middle, halves + halves[row])
            costs += np.where(gaps < 1, np.inf, np.maximum(2 - gaps / 4, 0).round(6))
    return labels


def _spots(curves: Places, halves: Places) -> tuple[Places, Matrix]:
    """By curve: spots outside its bend, inside it and on it, and how much each is second best."""
    tails, middles, tips = curves[:, :1], curves[:, 10:11], curves[:, -1:]
    points = curves[:, _STOPS]
    along = curves[:, _STOPS + 1] - curves[:, _STOPS - 1]
    normal = -1j * along / abs(along)
    bend = ((middles - (tails + tips) / 2) / normal[:, :1]).real
    # A straight arrow's outside faces away from the others, or else up.
    outward = ((middles - curves.mean() - (1 + 15j)) / normal[:, :1]).real
    normal *= np.where(bend + outward / 1000 < 0, -1, 1)
    beside = normal * (abs(normal.real) * halves.real + abs(normal.imag) * halves.imag + 3)
    would_hide = abs(tips - tails) < 3 * abs(halves) + 20
    sides = np.hstack([np.zeros_like(bend), 0.3 + 6 * (abs(bend) > 3), 1.8 + 5 * would_hide])
    costs = (sides[..., None] + abs(_STOPS - 10) / 4).reshape(len(curves), -1)
    return np.hstack([points + beside, points - beside, points]), costs


def _nearness(spots: Places, halves: Places, curves: Places) -> Matrix:
    """By label and spot, how near other arrows come, which would seem to own it. 1 is a touch.

    Each curve counts as three straight legs.
    """
    corners = curves[:, [0, 6, 14, 20]]
    tails, spans = corners[:, :-1].ravel(), np.diff(corners).ravel()
    # Few legs come anywhere near a label's spots, and only those are measured.
    middles = spots.mean(axis=1, keepdims=True)
    reach = abs(spots - middles).max(axis=1, keepdims=True) + abs(halves) + _REACH.max()
    is_foreign = np.arange(len(tails)) // 3 != np.arange(len(curves))[:, None]
    label, leg = np.nonzero(is_foreign & (abs(_from_leg(middles - tails, spans)) < reach))
    offsets = _from_leg(spots[label] - tails[leg, None], spans[leg, None])
    nearness = np.zeros((len(curves), len(tails), spots.shape[1]))
    nearness[label, leg] = np.maximum(1 - _outside(offsets, halves[label]) / _REACH, 0)
    total: Matrix = nearness.sum(axis=1)
    return total


def _from_leg(points: Places, spans: Places) -> Places:
    """The way to each point from the nearest part of a straight line, from 0 to its span."""
    offsets: Places = points - spans * (points * (1 / spans)).real.clip(0, 1)
    return offsets


def _outside(offsets: Places, halves: Places) -> Matrix:
    """How far points lie outside boxes, given from the boxes' middles. Inside, it is 0."""
    across = np.maximum(abs(offsets.real) - halves.real, 0)
    down = np.maximum(abs(offsets.imag) - halves.imag, 0)
    distances: Matrix = np.sqrt(across * across + down * down)
    return distances
