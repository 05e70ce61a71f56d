"""Which states lead to which. Whether a game ends is decided here, never by a failed solve."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from ladders.markov.arrays import Mask, States


class Graph:
    """An arrow from each state (the rows of `moves`) to wherever one spin can leave a player."""

    def __init__(self, moves: States) -> None:
        self.moves = moves

    def after(self, state: int) -> list[int]:
        """The states that one spin from `state` can lead to."""
        states: list[int] = self.moves[state].tolist()
        return states

    def before(self, state: int) -> list[int]:
        """The states from which one spin can lead to `state`."""
        origins, bounds = self._reversed
        states: list[int] = origins[bounds[state] : bounds[state + 1]].tolist()
        return states

    def reached_from(self, state: int) -> Mask:
        """Where a player on `state` can get to."""
        return self._mask(_spread([state], self.after))

    def leading_to(self, targets: Mask, avoiding: int | None = None) -> Mask:
        """From where a player can get to one of `targets`, without moving onto `avoiding`."""
        states = np.flatnonzero(targets).tolist()
        return self._mask(_spread(states, lambda to: [] if to == avoiding else self.before(to)))

    def components(self, among: Mask) -> Iterator[set[int]]:
        """The groups of states that all lead to each other, by Kosaraju's two passes."""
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
            if all(group.issuperset(self.after(state)) for state in group)
        ]

    def period(self, among: Mask) -> int:
        """The period of these states: 2 if, say, every way back takes an even number of spins."""
        return math.lcm(*(self._period(group) or 1 for group in self.components(among)))

    def _period(self, group: set[int]) -> int:
        queue = [min(group)]
        spins, period = {queue[0]: 0}, 0
        for state in queue:
            for following in group.intersection(self.after(state)):
                if following not in spins:
                    spins[following] = spins[state] + 1
                    queue.append(following)
                period = math.gcd(period, spins[state] + 1 - spins[following])
        return period

    def _finishing_order(self, states: set[int]) -> list[int]:
        unseen, order = set(states), []
        path = [(-1, iter(sorted(states)))]  # A stand-in root that leads to every state.
        while path:
            state = next(filter(unseen.__contains__, path[-1][1]), None)
            if state is None:
                order.append(path.pop()[0])
            else:
                unseen.remove(state)
                path.append((state, iter(self.after(state))))
        return order[:-1]

    @cached_property
    def _reversed(self) -> tuple[States, list[int]]:
        ends = self.moves.ravel()
        arrivals = np.bincount(ends, minlength=len(self.moves))
        origins = np.argsort(ends, kind="stable") // self.moves.shape[1]
        return origins, [0, *np.cumsum(arrivals).tolist()]

    def _mask(self, states: set[int]) -> Mask:
        mask = np.zeros(len(self.moves), dtype=bool)
        mask[list(states)] = True
        return mask


def _spread(states: Iterable[int], neighbours: Callable[[int], list[int]]) -> set[int]:
    """These states, and all that can be reached from them through `neighbours`."""
    seen = set(states)
    waiting = list(seen)
    while waiting:
        fresh = set(neighbours(waiting.pop())) - seen
        seen |= fresh
        waiting += fresh
    return seen
