"""The Metropolis–Hastings walker, written to be read, and the transition matrix that it has."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from ladders.markov.arrays import Matrix
from ladders.search.landscape.boards import BOARDS, INDEX, Starts, means, nearby
from ladders.search.metropolis import acceptance


class Step(NamedTuple):
    """One proposal, and what became of it."""

    board: Starts
    proposal: Starts
    chance: float
    toss: float

    @property
    def accepted(self) -> bool:
        return self.toss < self.chance

    @property
    def change(self) -> float | None:
        """How much longer the proposed game is; None if the proposal breaks a rule."""
        mean = means()
        return mean[self.proposal] - mean[self.board] if self.proposal in mean else None


@dataclass(frozen=True)
class Walker:
    """It proposes each of a board's `moves` equally often. At temperature 0 it is greedy."""

    temperature: float
    moves: Callable[[Starts], list[Starts]] = nearby
    hastings: bool = False

    def step(self, board: Starts, rng: Random) -> Step:
        """Propose, and toss. The walker moves if the toss is below the chance."""
        proposal = rng.choice(self.moves(board))
        return Step(board, proposal, self.chance(board, proposal), toss=rng.random())

    def chance(self, board: Starts, proposal: Starts) -> float:
        """The chance of accepting a proposal."""
        mean = means()
        if proposal not in mean:  # It breaks a rule.
            return 0
        change = mean[proposal] - mean[board]
        if not self.hastings:
            return acceptance(change, self.temperature)
        there, back = 1 / len(self.moves(board)), 1 / len(self.moves(proposal))
        return acceptance(change, self.temperature, odds=back / there)

    def matrix(self) -> Matrix:
        """P[a, b] is the chance of proposing b from a, and accepting."""
        P = np.zeros((len(BOARDS), len(BOARDS)))
        for row, board in enumerate(BOARDS):
            moves = self.moves(board)
            for proposal in moves:
                if chance := self.chance(board, proposal):
                    P[row, INDEX[proposal]] = chance / len(moves)
        np.fill_diagonal(P, 1 - P.sum(axis=1))  # Otherwise the walker stays.
        return P
