"""A chain from what was seen. The likeliest chance of a move is its share of the steps out."""

from collections.abc import Hashable, Iterable, Mapping, Set
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.markov.arrays import Matrix, States
from ladders.markov.chain import Chain
from ladders.markov.labels import labelled
from ladders.markov.matrix import MAX_STATES, distinct_states
from ladders.markov.moves import moves_along
from ladders.markov.wording import never_left
from ladders.words import counted, shown


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted chain, and what it rests on."""

    chain: Chain
    warnings: list[str]
    _steps: tuple[States, States]

    def __repr__(self) -> str:
        return "\n".join([repr(self.chain), *self.warnings])

    @property
    def counts(self) -> NDArray[np.int64]:
        """The steps seen from each state to each."""
        self.chain.require_matrix("A matrix of counts")
        states = self.chain.states
        counts = np.zeros((len(states), len(states)), dtype=np.int64)
        np.add.at(counts, self._steps, 1)
        return labelled(counts, states, states)

    @property
    def standard_errors(self) -> Matrix:
        """√(p(1 − p)/n), with n for the steps out of the state; not a number if there are none."""
        P, steps = self.chain.P, self.counts.sum(axis=1, keepdims=True)
        errors: Matrix = np.sqrt(P * (1 - P) / np.where(steps, steps, np.nan))
        return errors


def fit_chain(*paths: Iterable[Hashable], states: Iterable[Hashable] | None = None) -> Fit:
    """The Markov chain under which these sequences of states are likeliest.

    Its states are in the order given, or else sorted. It starts where the first path does.
    """
    runs = [run for run in map(_states_along, paths) if run]
    if all(len(run) < 2 for run in runs):
        raise GameError("To fit a chain, give at least one path of two states or more.")
    try:
        seen = list({state: None for run in runs for state in run})
    except TypeError:
        raise GameError(
            "A state must be hashable, such as a name. For a list of paths, use fit_chain(*paths)."
        ) from None
    if any(state != state for state in seen):
        raise GameError("A path has a missing value. Split it there, into two paths.")
    with suppress(TypeError):  # States of several kinds stay in the order in which they came.
        seen = sorted(seen)  # type: ignore[type-var]
    names = distinct_states(seen if states is None else states, MAX_STATES)
    numbers, size = {state: number for number, state in enumerate(names)}, len(names)
    if size > MAX_STATES:
        raise GameError(f"A fitted chain can have at most {MAX_STATES:,} states.")
    if strangers := [state for state in seen if state not in numbers]:
        raise GameError(f"A path has the state {shown(strangers[0])}, which is not in `states`.")
    numbered = [np.fromiter(map(numbers.__getitem__, run), np.intp) for run in runs]
    starts, ends = (np.concatenate([run[part] for run in numbered]) for part in np.s_[:-1, 1:])
    kept = np.flatnonzero(np.bincount(starts, minlength=size) == 0)
    steps = np.append(starts, kept).astype(np.int64) * size + np.append(ends, kept)
    arrows, counts = np.unique(steps, return_counts=True)
    moves = moves_along(size, arrows // size, arrows % size, counts)
    chain = Chain(moves, names, f"a fit to {counted(len(starts), 'step')}", runs[0][0])
    return Fit(chain, never_left(chain.named(kept)), (starts, ends))


def _states_along(path: Any) -> list[Hashable]:
    if not isinstance(path, Iterable) or isinstance(path, Set | Mapping):
        raise GameError(f"A path is a list of states in order, or a string, not {shown(path)}.")
    return list(path.tolist() if hasattr(path, "tolist") else path)
