"""The tuned search's proposals.

Good boards are made of runs of jumps on neighbouring squares, and a run is worth much more than
its parts. Moving one jump at a time would have to break a run in order to shift or reorder it. So
these moves shuffle the *squares*, and the jumps ride along. Each is made of the same two acts,
which lets one array hold every kind: turn a stretch of squares round, then drop one jump.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ladders.game.transitions import Squares

LONGEST_RUN = 4
STOP_SLIDING = 0.25
"""The chance that a slide stops after each square."""

STAY, ON_ANCHOR = -1, -2
"""What `Proposals.drop` may say instead of a square."""


class Proposals(NamedTuple):
    """Many proposed moves. Each field is an array with an entry for each, or one value for all."""

    anchor: Any
    """The jump that the stretch is measured from."""
    first: Any = 0
    """Where the stretch begins, counting from the anchor's start."""
    count: Any = 1
    shift: Any = 0
    """How far the stretch's squares move. Those that fall off one end come in at the other."""
    mover: Any = 0
    drop: Any = STAY
    """Where the mover then goes. It trades places with any jump that is there."""
    refill: Any = False
    """Whether the move is void unless a jump ends up on the anchor's square."""
    log_odds: Any = 0.0
    """The log of Hastings's ratio: the chance of proposing the way back, over the way there."""


def hop(n: int, jumps: int, size: int, rng: Generator) -> Proposals:
    """One jump goes anywhere."""
    return Proposals(anchor=0, mover=rng.integers(jumps, size=n), drop=rng.integers(1, size, n))


def swap(n: int, jumps: int, size: int, rng: Generator) -> Proposals:
    """Two jumps trade places."""
    return Proposals(rng.integers(jumps, size=n), mover=rng.integers(jumps, size=n), drop=ON_ANCHOR)


def slide(n: int, jumps: int, size: int, rng: Generator) -> Proposals:
    """The jumps round the anchor move along together: a few of them, or half the board."""
    shift = rng.geometric(STOP_SLIDING, n) * rng.choice((-1, 1), n)
    behind, ahead = (2 * size ** rng.random((2, n)) - 2).astype(int)
    first, count = np.minimum(shift, 0) - behind, behind + 1 + ahead + abs(shift)
    return Proposals(rng.integers(jumps, size=n), first, count, shift)


def push(n: int, jumps: int, size: int, rng: Generator) -> Proposals:
    """One jump takes the anchor's square, and a few squares move along to make room."""
    room, mover = _make_room(n, jumps, rng), rng.integers(jumps, size=n)
    return room._replace(mover=mover, drop=ON_ANCHOR, log_odds=math.log(jumps / (size - 1)))


def pull(n: int, jumps: int, size: int, rng: Generator) -> Proposals:
    """A push undone: the anchor leaves for anywhere, and its neighbours close the gap."""
    room, drop = _make_room(n, jumps, rng), rng.integers(1, size, n)
    closed = room._replace(shift=-room.shift, mover=room.anchor, refill=True)
    return closed._replace(drop=drop, log_odds=math.log((size - 1) / jumps))


def _make_room(n: int, jumps: int, rng: Generator) -> Proposals:
    """The anchor, and the next few squares on one side of it, move that way by one."""
    reach, direction = rng.integers(1, LONGEST_RUN + 1, n), rng.choice((-1, 1), n)
    first = np.minimum(reach * direction, 0)
    return Proposals(rng.integers(jumps, size=n), first, reach + 1, direction)


MIXTURE: dict[Callable[[int, int, int, Generator], Proposals], int] = {
    hop: 3,
    swap: 1,
    slide: 3,
    push: 4,
    pull: 4,
}
"""How often each kind is proposed. Their odds assume that push and pull are equally likely.
Slides, pushes and pulls matter most: see `benchmarks/search.py ablation`."""


def draw_proposals(steps: int, rows: int, jumps: int, size: int, rng: Generator) -> list[Proposals]:
    """Independent moves for some steps to come, each field as a column with `rows` entries."""
    weights = np.array(list(MIXTURE.values()))
    counts = rng.multinomial(steps * rows, weights / weights.sum())
    kinds = [kind(n, jumps, size, rng) for kind, n in zip(MIXTURE, counts, strict=True)]
    order = rng.permutation(steps * rows).reshape(steps, rows, 1)
    columns = [
        np.concatenate([np.full(n, part) for part, n in zip(field, counts, strict=True)])[order]
        for field in zip(*kinds, strict=True)
    ]
    return [Proposals(*step) for step in zip(*columns, strict=True)]


def proposed_starts(starts: Squares, moves: Proposals) -> Squares:
    """starts[board, jump] after one move on each board. The result may break the rules."""
    rows = np.arange(0, starts.size, starts.shape[1])[:, None]
    anchor, mover = starts.take(rows + moves.anchor), rows + moves.mover

    first = anchor + moves.first
    along = starts - first
    inside = (along >= 0) & (along < moves.count)
    turned = np.where(inside, first + (along + moves.shift) % moves.count, starts)

    source = turned.take(mover)
    drop = np.where(moves.drop == STAY, source, np.where(moves.drop > 0, moves.drop, anchor))
    dropped = np.where(turned == drop, source, turned)
    dropped.put(mover, drop)

    refilled = (dropped == anchor).any(axis=1, keepdims=True)
    return np.where(moves.refill & ~refilled, starts, dropped)
