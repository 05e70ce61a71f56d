"""Which states lead to which. Classes and periods are decided here, never by a failed solve."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from ladders.markov.arrays import Mask, States


class Graph:
    """An arrow from each state to each entry in its row of `next_state`."""

    def __init__(self, next_state: States) -> None:
        self.next_state = next_state

    def after(self, state: int) -> list[int]:
        """The states that one step from `state` can lead to."""
        states: list[int] = self.next_state[state].tolist()
        return states

    def before(self, state: int) -> list[int]:
        """The states from which one step can lead to `state`."""
        origins, bounds = self._reversed
        states: list[int] = origins[bounds[state] : bounds[state + 1]].tolist()
        return states

    def reached_from(self, state: int) -> Mask:
        """The states that can be reached from `state`."""
        return self.mask(_search([state], self.after, self._all()))

    def leading_to(self, targets: Mask, avoiding: int | None = None) -> Mask:
        """The states from which one of `targets` can be reached, without moving onto `avoiding`."""
        states = np.flatnonzero(targets).tolist()
        return self.mask(
            _search(states, lambda to: [] if to == avoiding else self.before(to), self._all())
        )

    def stopped_at(self, stops: Mask) -> "Graph":
        """The same graph, but that these states lead only to themselves."""
        return Graph(np.where(stops[:, None], np.arange(len(stops))[:, None], self.next_state))

    def components(self, among: Mask) -> list[list[int]]:
        """The groups of states that all lead to each other, in order, by Kosaraju's two passes."""
        unplaced = set(np.flatnonzero(among).tolist())
        roots = reversed(self._finishing_order(unplaced))
        groups = (_search([root], self.before, unplaced) for root in roots if root in unplaced)
        return sorted(map(sorted, groups))

    def is_closed(self, group: list[int]) -> bool:
        """Whether no step leads out of these states."""
        if len(group) == 1:
            return set(self.after(group[0])) == {*group}
        return bool(self.mask(group)[self.next_state[group]].all())

    def period(self, group: list[int]) -> int | None:
        """The greatest common divisor of the lengths of a component's cycles; None if it has none.

        That is also the divisor of the detours that single arrows make from the shortest paths.
        """
        if group[0] in self.after(group[0]):
            return 1
        if len(group) == 1:
            return None
        distance = self.distances(group[:1], group) + 1
        following = distance[self.next_state[group]]
        detours = (distance[group, None] + 1 - following)[following > 0]
        return int(np.gcd.reduce(np.flatnonzero(np.bincount(detours))))

    def distances(self, roots: list[int], within: Iterable[int]) -> States:
        """The fewest steps from one of `roots` to each of the states `within`; −1 for the rest."""
        found = _search(roots, self.after, set(within))
        distances = np.full(len(self.next_state), -1)
        distances[list(found)] = list(found.values())
        return distances

    def _finishing_order(self, states: set[int]) -> list[int]:
        """These states, in the order in which a depth-first search is done with them."""
        unseen, order = set(states), []
        path = [(-1, iter(sorted(states)))]  # A stand-in root that leads to every state.
        while path:
            state = next(filter(unseen.__contains__, path[-1][1]), None) if unseen else None
            if state is None:
                order.append(path.pop()[0])
            else:
                unseen.remove(state)
                path.append((state, iter(self.next_state[state].data)))
        return order[:-1]

    @cached_property
    def _reversed(self) -> tuple[States, list[int]]:
        """The origins of all arrows, sorted by their ends, and where each end's share begins."""
        states, width = self.next_state.shape
        ends = self.next_state.ravel()
        # NumPy sorts short integers by radix, which is several times as quick.
        origins = np.argsort(ends.astype(np.min_scalar_type(states)), kind="stable") // width
        return origins, [0, *np.cumsum(np.bincount(ends, minlength=states)).tolist()]

    def _all(self) -> set[int]:
        return set(range(len(self.next_state)))

    def mask(self, states: Iterable[int]) -> Mask:
        mask = np.zeros(len(self.next_state), dtype=bool)
        mask[list(states)] = True
        return mask


def _search(
    roots: list[int], neighbours: Callable[[int], list[int]], unseen: set[int]
) -> dict[int, int]:
    """Breadth-first search. The distance of each state that it finds in `unseen`, and takes out."""
    distances, queue = dict.fromkeys(roots, 0), list(roots)
    unseen.difference_update(roots)
    for state in queue:
        if not unseen:
            break
        for fresh in unseen.intersection(neighbours(state)):
            unseen.remove(fresh)
            distances[fresh] = distances[state] + 1
            queue.append(fresh)
    return distances
