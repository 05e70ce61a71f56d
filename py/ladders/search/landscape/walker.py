"""A walker's rules: its chance of accepting each proposal, and so its transition matrix."""

from dataclasses import dataclass

import numpy as np

from ladders.markov.arrays import Matrix
from ladders.search.landscape.boards import BOARDS, INDEX, Neighbours, Starts, means, nearby
from ladders.search.metropolis import acceptance


@dataclass(frozen=True)
class Walker:
    """At temperature 0 it is greedy. Without `hastings` it takes its moves to be symmetric."""

    temperature: float
    moves: Neighbours = nearby
    hastings: bool = False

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
