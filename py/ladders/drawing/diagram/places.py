"""Where the states of a small chain go in its diagram. Places are complex numbers: 1j is down.

A walk on a line goes on a line, and a ring round a circle. Anything else is laid out by stress
majorisation from several starts. Each result is also tried round a circle and on a grid, and the
clearest of them all is kept.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ladders.markov.arrays import Mask, Matrix

Places = NDArray[np.complex128]
Vector = NDArray[np.float64]
Pairs = frozenset[tuple[int, int]]

STARTS = 8
GRID: Places = np.array([complex(x, y - 1.5) for y in range(4) for x in range(-2, 3)])
SHAPE = 1.25
"""The width over the height of the room that a diagram is given."""


@lru_cache(maxsize=32)
def arrange(count: int, pairs: Pairs) -> Places:
    """A place for each state, no two nearer than 1. `pairs` are the states that an arrow joins."""
    joined = np.zeros((count, count), dtype=bool)
    for one, other in pairs:
        joined[one, other] = joined[other, one] = one != other
    steps = _steps_apart(joined)
    if (line := _line(joined, steps)) is not None:
        return line
    if (joined.sum(axis=1) == 2).all() and np.isfinite(steps).all():
        is_far_side = steps[joined[0].argmax()] >= steps[0]
        return _circle(np.where(is_far_side, -steps[0], steps[0]).astype(np.intp) % count, count)
    circle = _circle(np.arange(count), count)
    goes_round = all(joined[state - 1, state] for state in range(count))
    if goes_round or joined.sum() > 4.5 * count or count > len(GRID):
        return circle
    relaxed = _spaced(_relax(_scattered(count), steps, rounds=20))
    orders = np.angle(relaxed).argsort().argsort()
    circles = _circle((orders - orders[:, :1]) % count, count)
    neat = np.vstack([circle, circles, _on_grid(relaxed, joined)])
    clutter = _clutter(np.vstack([neat, relaxed]), joined)
    if (best := int(clutter.argmin())) < len(neat):
        return neat[best] if best <= STARTS else _squared_up(neat[best], joined)
    return _squared_up(_spaced(_relax(relaxed[best - len(neat)], steps, rounds=50)), joined)


def _steps_apart(joined: Mask) -> Matrix:
    """The fewest arrows between each two states, whichever way they point (Floyd–Warshall)."""
    steps = np.where(joined, 1, np.inf)
    np.fill_diagonal(steps, 0)
    for via in range(len(steps)):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return steps


def _line(joined: Mask, steps: Matrix) -> Places | None:
    """Places in a row, if the states form one path or several."""
    neighbours, order = joined.sum(axis=1), list[int]()
    for end in np.flatnonzero(neighbours < 2):
        if end not in order:
            order += steps[end].argsort()[: np.isfinite(steps[end]).sum()].tolist()
    if neighbours.max() > 2 or len(order) < len(joined):
        return None
    return np.argsort(order).astype(complex)


def _circle(seats: NDArray[np.intp], count: int) -> Places:
    """Clockwise from the top, and standing on a side."""
    first = -0.25 - (0.5 / count if count % 2 == 0 else 0)
    return _spaced(np.exp(2j * np.pi * (first + seats / count)))


def _scattered(count: int) -> Places:
    """Starts that are as good as random, and the same on every machine."""
    numbers = np.arange(1.0, STARTS * count + 1).reshape(STARTS, count)
    return (numbers**2 * 2**0.5 % 1) + 1j * (numbers**2 * 3**0.5 % 1)


def _relax(places: Places, steps: Matrix, rounds: int) -> Places:
    """Move the states until their distances match their `steps` as nearly as they can."""
    wanted = np.where(np.isfinite(steps), steps, steps[np.isfinite(steps)].max() / 2 + 1)
    pull = np.divide(1, wanted, where=wanted > 0, out=np.zeros_like(wanted))
    weights = pull**2
    inverse = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1)
    for _ in range(rounds):
        apart = places[..., :, None] - places[..., None, :]
        places = (apart * (pull / (abs(apart) + 1e-9))).sum(axis=-1) @ inverse
    return places


def _on_grid(layouts: Places, joined: Mask) -> Places:
    """Each layout moved onto GRID, where one state after another takes its best free point."""
    lengths, grazes, passes, crosses = _grid_costs()
    each, states = np.arange(len(layouts))[:, None], range(len(joined))
    wanted = layouts * 1.9 / abs(layouts).max(axis=1, keepdims=True)
    at = np.zeros(layouts.shape, dtype=np.intp)
    for state in states:
        costs = abs(GRID - wanted[:, state, None])
        costs[each, at[:, :state]] = np.inf
        at[:, state] = costs.argmin(axis=1)
    arrows = np.argwhere(np.triu(joined))
    surroundings = [
        (
            *arrows[(arrows != state).all(axis=1)].T,
            np.flatnonzero(joined[state]),
            np.delete(states, state),
        )
        for state in states
    ]
    for state, (one, other, neighbours, others) in 3 * list(enumerate(surroundings)):
        tails, tips, ends, rest = at[:, one], at[:, other], at[:, neighbours].T, at[:, others]
        # By layout and point of the grid, the costs of the state's own arrows and of the rest.
        own = crosses[tails, tips, ends[..., None]].sum(axis=2, dtype=np.int16) + lengths[ends]
        own += passes[ends[..., None], rest].sum(axis=2, dtype=np.int16)
        costs = own.sum(axis=0) + grazes[tails, tips].sum(axis=1, dtype=np.int16) + 5 * abs(GRID)
        costs[each, rest] = np.inf
        at[:, state] = costs.round(6).argmin(axis=1)
    return GRID[at]


@cache
def _grid_costs() -> list[NDArray[np.int16]]:
    """By points of GRID, the cost if ab is long, ab grazes c, ac grazes b, and ab crosses cd."""
    spans = GRID - GRID[:, None]
    grazes, sides = _passing(GRID[:, None, None], spans[..., None], GRID)
    straddles = sides[..., None] * sides[:, :, None] < 0
    crosses = straddles & straddles.transpose(2, 3, 0, 1)
    costs = 35 * np.abs(spans), 400 * grazes, 400 * grazes.swapaxes(1, 2), 50 * crosses
    return [(cost + 0.4).astype(np.int16, order="C") for cost in costs]


def _passing(tails: Places, spans: Places, points: Places) -> tuple[Matrix, NDArray[np.int8]]:
    """How closely each arrow grazes each point, and its side of the line: −1, 0 or 1."""
    length = abs(spans) + 1e-12
    seen = (points - tails) * (spans.conjugate() / length)
    is_beside = (seen.real > 0.01) & (seen.real < length - 0.01)
    grazes = is_beside * (1 - abs(seen.imag) / 0.9).clip(min=0) ** 2
    return grazes, np.sign(seen.imag.round(6)).astype(np.int8)


def _spaced(places: Places) -> Places:
    """Scaled so that the nearest two states are 1 apart."""
    one, other = np.triu_indices(places.shape[-1], 1)
    nearest = abs(places[..., one] - places[..., other]).min(axis=-1, keepdims=True)
    spaced: Places = places / np.maximum(nearest, 1e-6)
    return spaced


def _clutter(layouts: Places, joined: Mask) -> Vector:
    """For each layout, a score of its crossings, grazed states, narrow angles and size."""
    one, other = np.nonzero(np.triu(joined))
    tails, spans = layouts[:, one, None], (layouts[:, other] - layouts[:, one])[:, :, None]
    grazes, sides = _passing(tails, spans, layouts[:, None])
    straddles = sides[:, :, one] * sides[:, :, other] < 0
    crossings = (straddles & straddles.transpose(0, 2, 1)).sum(axis=(1, 2)) / 2
    apart = layouts[:, :, None] - layouts[:, None, :]
    bearings = np.sort(np.where(joined, np.angle(apart), np.nan))
    angles = np.diff(bearings, append=bearings[..., :1])
    angles[..., -1] = bearings[..., 0] + 2 * np.pi - np.fmax.reduce(bearings, axis=-1)
    narrow = np.nansum((1 - angles / 0.7).clip(min=0), axis=(1, 2))
    size = 0.6 * abs(apart).max(axis=(1, 2)) + 0.2 * abs(spans).sum(axis=(1, 2))
    score: Vector = crossings + 8 * grazes.sum(axis=(1, 2)) + 3 * narrow + size
    return score.round(6)


def _squared_up(places: Places, joined: Mask) -> Places:
    """Turned to fit its room with many states in rows and columns, and the first state first."""
    one, other = np.triu_indices(len(places), 1)
    spans = places[other] - places[one]
    turned = places * (abs(spans) / spans)[:, None]
    turned = np.vstack([turned, 1j * turned])
    gaps = turned[:, other] - turned[:, one]
    level = (np.minimum(abs(gaps.real), abs(gaps.imag)) < 0.06) @ (1.0 + joined[one, other])
    size = np.maximum(abs(gaps.real).max(axis=1) / SHAPE, abs(gaps.imag).max(axis=1))
    best = turned[(3 * size - 4 * level / len(places)).round(6).argmin()]
    return _spaced(_lined_up(best.real) + 1j * _lined_up(best.imag))


def _lined_up(values: Vector) -> Vector:
    """Near values made equal, and mirrored if need be so that earlier states tend to be less."""
    near = abs(values[:, None] - values) < 0.12
    lined: Vector = near @ values / near.sum(axis=1) - values.mean()
    return -lined if lined @ 0.7 ** np.arange(len(values)) > 0 else lined
