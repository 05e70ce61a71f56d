"""The small landscape: its best board, and the walkers that look for it."""

import numpy as np

from ladders.figures.shared.walking import TEMPERATURES
from ladders.prose.facts import of
from ladders.search.landscape import boards, exact
from ladders.search.landscape.walker import Walker

best = of(boards.PROBLEM.game_with(boards.ranking()[0]))
board = best.game.board
valid_boards = len(boards.BOARDS)
moves_from_best = len(boards.valid_nearby(boards.ranking()[0]))
local_minima = len(exact.local_minima())
greedy_success = float(exact.greedy_ends()[exact.best()])


def walker(temperature: float, lopsided: bool = False) -> exact.WalkerChain:
    moves = boards.valid_nearby if lopsided else boards.nearby
    return exact.walker_chain(Walker(temperature, moves))


def quickest_temperature() -> float:
    """The temperature on the slider that finds the best board soonest."""
    return min(
        TEMPERATURES,
        key=lambda temperature: walker(temperature).hitting_time,
    )


def annealed(hot: float, cold: float, steps: int) -> float:
    """The chance of ending on the best board, cooling geometrically from a random one."""
    return exact.chance_of_ending_on_best(np.geomspace(hot, cold, steps).tolist())
