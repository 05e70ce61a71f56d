"""The values that prose may name about the small landscape, as `of("small")`."""

import numpy as np

from ladders.figures.shared.walking import TEMPERATURES
from ladders.game.settings import Settings
from ladders.prose.facts import FixedFacts
from ladders.search.landscape import boards, exact
from ladders.search.landscape.walker import Walker


class SmallFacts(FixedFacts):
    """The facts of the best small board, and of the walkers that look for it."""

    def __init__(self) -> None:
        super().__init__(Settings(boards.PROBLEM.game_with(boards.ranking()[0])))
        self.boards = len(boards.BOARDS)
        self.local_minima = len(exact.local_minima())
        self.greedy_success = float(exact.greedy_ends()[exact.best()])

    def walker(self, temperature: float, lopsided: bool = False) -> exact.WalkerChain:
        moves = boards.valid_nearby if lopsided else boards.nearby
        return exact.walker_chain(Walker(temperature, moves))

    def valid_moves(self) -> list[int]:
        """The number of valid moves of each board, from the best board to the worst."""
        return [len(boards.valid_nearby(board)) for board in boards.ranking()]

    def quickest_temperature(self) -> float:
        """The temperature on the slider that finds the best board soonest."""
        return min(TEMPERATURES, key=lambda temperature: self.walker(temperature).hitting_time)

    def annealed(self, hot: float, cold: float, steps: int) -> float:
        """The chance of ending on the best board, cooling geometrically from a random one."""
        return exact.chance_of_ending_on_best(np.geomspace(hot, cold, steps).tolist())
