"""Which squares lead to which. Whether a game ends is decided here, never by a failed solve."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from ladders.game.transitions import Squares
from ladders.markov.arrays import Mask

Neighbours = Callable[[int], list[int]]


class Graph:
    """An arrow from each square (the rows of `moves`) to wherever one spin can leave a player."""

    def __init__(self, moves: Squares) -> None:
        self.moves = moves
        self.goal = len(moves) - 1

    def after(self, square: int) -> list[int]:
        """The squares that one spin from `square` can lead to."""
        squares: list[int] = self.moves[square].tolist()
        return squares

    def before(self, square: int) -> list[int]:
        """The squares from which one spin can lead to `square`."""
        origins, bounds = self._reversed
        squares: list[int] = origins[bounds[square] : bounds[square + 1]].tolist()
        return squares

    def reached_from(self, squares: Iterable[int]) -> Mask:
        """Where a player on any of `squares` can get to."""
        return self._mask(_spread(squares, self.after))

    def leading_to(self, squares: Iterable[int], avoiding: int | None = None) -> Mask:
        """From where a player can get to one of `squares`, without moving onto `avoiding`."""
        return self._mask(_spread(squares, lambda to: [] if to == avoiding else self.before(to)))

    def components(self, among: Mask) -> Iterator[set[int]]:
        """The groups of squares that all lead to each other, by Kosaraju's two passes."""
        unplaced = set(np.flatnonzero(among).tolist())
        for root in reversed(self._finishing_order(unplaced)):
            if root in unplaced:
                group = _spread([root], lambda to: [*unplaced.intersection(self.before(to))])
                unplaced.difference_update(group)
                yield group

    def closed_components(self, among: Mask) -> list[set[int]]:
        """The groups that no spin leads out of."""
        return [
            group
            for group in self.components(among)
            if all(group.issuperset(self.after(square)) for square in group)
        ]

    def period(self, among: Mask) -> int:
        """The beat that the loops keep: 2 if, say, every way back takes an even number of spins."""
        return math.lcm(*(self._period(group) or 1 for group in self.components(among)))

    def _period(self, group: set[int]) -> int:
        queue = [min(group)]
        spins, period = {queue[0]: 0}, 0
        for square in queue:
            for following in group.intersection(self.after(square)):
                if following not in spins:
                    spins[following] = spins[square] + 1
                    queue.append(following)
                period = math.gcd(period, spins[square] + 1 - spins[following])
        return period

    def _finishing_order(self, squares: set[int]) -> list[int]:
        unseen, order = set(squares), []
        path = [(self.goal, iter(sorted(squares)))]  # A stand-in root that leads to every square.
        while path:
            square = next(filter(unseen.__contains__, path[-1][1]), None)
            if square is None:
                order.append(path.pop()[0])
            else:
                unseen.remove(square)
                path.append((square, iter(self.after(square))))
        return order[:-1]

    @cached_property
    def _reversed(self) -> tuple[Squares, list[int]]:
        ends = self.moves.ravel()
        arrivals = np.bincount(ends, minlength=len(self.moves))
        origins = np.argsort(ends, kind="stable") // self.moves.shape[1]
        return origins, [0, *np.cumsum(arrivals).tolist()]

    def _mask(self, squares: set[int]) -> Mask:
        mask = np.zeros(len(self.moves), dtype=bool)
        mask[list(squares)] = True
        return mask


def _spread(squares: Iterable[int], neighbours: Neighbours) -> set[int]:
    found = set(squares)
    waiting = list(found)
    while waiting:
        fresh = set(neighbours(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return found
