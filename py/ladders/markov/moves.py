"""One turn as a sequence of spins, worked out from the table of moves without any matrix."""

import numpy as np

from ladders.game.rules import Game
from ladders.game.transitions import highest_runs, move_table
from ladders.markov.arrays import BySquare


class Turn:
    """Any number of highest spins, if those spin again, and then one that ends the turn."""

    def __init__(self, game: Game) -> None:
        self.moves = move_table(game)
        self.chances = np.array(game.spinner.chances)
        self.last_spin_chances = self.chances.copy()
        self._runs = []
        if game.again:
            self.last_spin_chances[-1] = 0
            self._runs = list(highest_runs(self.moves[:, -1], self.chances[-1]))

    def spins_from(self, where: BySquare) -> BySquare:
        """How many spins are made from each square, in turns begun as `where` says."""
        for chance, ends in self._runs:
            where = where + chance * np.bincount(ends, where, len(where))
        return where

    def per_turn(self, per_spin: BySquare) -> BySquare:
        """What a turn from each square collects, given what a spin from each square collects."""
        for chance, ends in self._runs:
            per_spin = per_spin + chance * per_spin[ends]
        return per_spin

    def average_after(self, values: BySquare) -> BySquare:
        """P · values: from each square, the average value of the square where the turn ends."""
        return self.per_turn(values[self.moves] @ self.last_spin_chances)
