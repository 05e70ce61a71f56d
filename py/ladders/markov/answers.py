"""The answers that are found in the same way in floats, on a `Chain`, and in `Exact` fractions."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import Mask, frozen
from ladders.markov.chances import checked_chance, misses_one
from ladders.markov.labels import labelled
from ladders.markov.offered import Offered
from ladders.markov.structure import Structure
from ladders.markov.wording import name_classes
from ladders.words import shown

Numbers = NDArray[Any]
"""Floats, or else `Fraction`s with `math.inf` for a mean that is infinite."""

MAX_SOLVES = 401


class Answers(Offered):
    """Written with the few operations that follow, which each kind of number supplies."""

    _chain: Structure
    _shares: Numbers
    """For each state, its entry in the stationary distribution of its class; 0 if that is open."""

    @cached_property
    def P(self) -> Numbers:
        raise NotImplementedError

    def _numbers(self, values: Any) -> Numbers:
        """An array of this kind of number."""
        raise NotImplementedError

    def _visits_within(self, among: Mask) -> Numbers:
        """The fundamental matrix of the chain stopped when it leaves these states; 0 elsewhere."""
        raise NotImplementedError

    def _chances_of_leaving(self, among: Mask, into: Mask) -> Numbers:
        """From each of the states `among`, the chance that the first one outside is in `into`."""
        raise NotImplementedError

    def _passage_times_if_irreducible(self) -> Numbers:
        raise NotImplementedError

    def hitting_times(self, *states: Any) -> Numbers:
        raise NotImplementedError

    @property
    def stationary(self) -> Numbers:
        """π, for a chain that has only one."""
        if len(self._chain.closed_groups) > 1:
            closed = [each for each in self._chain.classes if each.closed]
            raise GameError(
                f"This chain has a stationary distribution for each of its {len(closed):,} closed "
                f"classes, {name_classes(closed)}. See stationary_distributions."
            )
        return self._by_state(self._shares)

    @cached_property
    def stationary_distributions(self) -> Numbers:
        """A row for each closed class: the π with πP = π that is 0 outside it."""
        return frozen(self._numbers(self._chain.membership()) * self._shares)

    @property
    def return_times(self) -> Numbers:
        """The mean turns until the chain is back in each state: 1/π, or infinite if transient."""
        with np.errstate(over="ignore"):
            times = 1 / np.where(self._shares > 0, self._shares, 1)
        return self._by_state(np.where(self._shares > 0, times, math.inf))

    @cached_property
    def limit(self) -> Numbers:
        """W, the long-run average of Pⁿ. Unless the chain is periodic, Pⁿ itself tends to it."""
        return self._by_state(frozen(self._fates @ self.stationary_distributions))

    @cached_property
    def Z(self) -> Numbers:
        """Kemeny and Snell's fundamental matrix (I − P + W)⁻¹.

        It equals W + (I − W)·G·(I − W), where G counts the visits before the commonest state of a
        closed class. Unlike the plain inverse, that holds up in a very slow chain.
        """
        fates, shares = self._fates, self.stationary_distributions
        G = self._visits_within(~np.isin(range(len(fates)), shares.argmax(axis=1)))
        G = G - fates @ (shares @ G)
        return self._by_state(frozen(self.limit + G - (G @ fates) @ shares))

    @cached_property
    def passage_times(self) -> Numbers:
        """M[i, j], the mean turns from i to j: 0 on the diagonal, infinite if j may be missed."""
        chain = self._chain
        chain.require_matrix("The matrix of passage times")
        if len(chain.classes) == 1:
            return self._by_state(frozen(self._passage_times_if_irreducible()))
        if len(chain.states) > MAX_SOLVES:
            raise GameError(
                f"The passage times of a reducible chain need at most {MAX_SOLVES} states, and "
                f"this one has {len(chain.states):,}. Ask for one column, with hitting_times."
            )
        return self._by_state(frozen(np.array([*map(self.hitting_times, chain.states)]).T))

    def hitting_probabilities(self, *states: Any, avoiding: Any = ()) -> Numbers:
        """From each state, the chance of reaching one of these, before any that it is avoiding."""
        chain = self._chain
        is_one = chain.has_state(avoiding) or isinstance(avoiding, str)
        avoided = [*avoiding] if isinstance(avoiding, Iterable) and not is_one else [avoiding]
        _, possible, sure = chain.reaching(states, avoided)
        chances = self._chances_of_leaving(possible & ~sure, sure)
        return self._by_state(np.where(sure, self._numbers(sure), chances))

    @cached_property
    def _fates(self) -> Numbers:
        """By state and closed class: the chance of ending up there."""
        P, members = np.asarray(self.P), self._chain.membership()
        inside = self._numbers(members.T)
        return np.asarray(inside + self._visits_within(members.sum(axis=0) == 0) @ (P @ inside))

    def _begun(self, start: Any) -> Numbers:
        """The chance of starting in each state, given a state, or chances as a dict or in order."""
        chain, size = self._chain, len(self._chain.states)
        if isinstance(start, list | np.ndarray) and np.shape(start) == (size,):
            start = dict(zip(chain.states, start, strict=True))
        if not isinstance(start, Mapping):
            first = chain.start if start is None else chain.number(start)
            return self._numbers(np.arange(size) == first)
        where = np.zeros(size, dtype=object)
        for state, chance in start.items():
            where[chain.number(state)] = checked_chance(chance, "start", state)
        where = self._numbers(where)
        if misses_one(total := where.sum()):
            raise GameError(f"The chances of the start add up to {float(total):.12g}, not 1.")
        return np.asarray(where / total)

    def _path(self, path: Any, start: Any) -> tuple[Any, list[int]]:
        """The chance that a path begins as it does, and the numbers of its states."""
        if not (numbers := [*map(self._chain.number, path)] if isinstance(path, Iterable) else []):
            raise GameError(f"A path is a list of one state or more, not {shown(path)}.")
        return 1 if start is None else self._begun(start)[numbers[0]], numbers

    def _by_state(self, array: Numbers) -> Numbers:
        return labelled(array, *[self._chain.states] * array.ndim)
