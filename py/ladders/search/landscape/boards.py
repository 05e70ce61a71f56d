"""Every placement of one ladder and one chute on 25 squares, and the moves between them."""

from collections.abc import Callable
from functools import cache
from itertools import product

from ladders.analysis.chain import chain
from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.search.placement import Problem

Starts = tuple[int, int]
"""A board, as the squares where its ladder and its chute start."""
Neighbours = Callable[[Starts], list[Starts]]
"""The boards that may be proposed from a board, each as likely as the next."""

PROBLEM = Problem(Game(Board({6: 22, 15: 12}, size=25), spinner=4, finish="overshoot"))
LADDER_STARTS, CHUTE_STARTS = map(PROBLEM.places, PROBLEM.lengths)

BOARDS: list[Starts] = [
    starts for starts in product(LADDER_STARTS, CHUTE_STARTS) if not PROBLEM.fault(starts)
]
"""The valid ones. An array "by board" is in this order."""
INDEX = {board: index for index, board in enumerate(BOARDS)}


@cache
def means() -> dict[Starts, float]:
    """The mean number of turns on each valid board."""
    return {board: chain(PROBLEM.game_with(board)).mean for board in BOARDS}


@cache
def ranking() -> list[Starts]:
    """The boards from the shortest game to the longest."""
    return sorted(BOARDS, key=means().__getitem__)


@cache
def nearby(board: Starts) -> list[Starts]:
    """Slide one jump by one square or two: eight moves, valid or not."""
    ladder, chute = board
    ladder_moves = [(ladder + by, chute) for by in (-2, -1, 1, 2)]
    chute_moves = [(ladder, chute + by) for by in (-2, -1, 1, 2)]
    return ladder_moves + chute_moves


@cache
def valid_nearby(board: Starts) -> list[Starts]:
    """Only the valid moves. Some boards have more of them than others."""
    return [other for other in nearby(board) if other in means()]
