"""The transition matrix of a game. Rows are "from", and every row sums to 1."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ladders.errors import GameError
from ladders.game.board import Board
from ladders.game.rules import Game, require_game
from ladders.markov.arrays import Matrix

Squares = NDArray[np.intp]

LOST = -1
MAX_MATRIX_SIZE = 5_000


def landing_table(game: Game) -> Squares:
    """`Game.landing` for every square (rows) and face (columns); LOST where the player stays."""
    goal, faces = game.board.size, np.array(game.spinner.faces)
    ahead = np.arange(goal + 1)[:, None] + faces
    bounced = np.maximum(2 * goal - ahead, 0)
    past_goal = bounced if game.finish == "bounce" else goal if game.finish == "overshoot" else LOST
    table: Squares = np.where(ahead > goal, past_goal, ahead)
    table[:, faces == 0] = LOST
    table[goal] = LOST
    return table


def resting_squares(board: Board) -> Squares:
    """Where a player who lands on each square comes to rest."""
    rest = np.arange(board.size + 1)
    rest[list(board.destinations)] = list(board.destinations.values())
    return rest


def move_table(game: Game) -> Squares:
    """Where each face (columns) leaves a player from each square (rows), jumps included."""
    landings, squares = landing_table(game), np.arange(game.board.size + 1)
    return np.where(landings == LOST, squares[:, None], resting_squares(game.board)[landings])


def transition_matrix(game: Game) -> Matrix:
    """P[i, j] is the chance that a turn begun on square i ends on square j."""
    require_game(game)
    if game.board.size > MAX_MATRIX_SIZE:
        raise GameError(
            f"A full matrix needs a board of at most {MAX_MATRIX_SIZE:,} squares, "
            f"and this one has {game.board.size:,}."
        )
    ends, chances = move_table(game), np.array(game.spinner.chances)
    if not game.again:
        return _spread(ends, chances)
    # A turn is any number of highest spins and then one other.
    turn = _spread(ends[:, :-1], chances[:-1])
    for chance, run_ends in highest_runs(ends[:, -1], chances[-1]):
        turn += chance * turn[run_ends]
    turn[-1, -1] = 1
    return turn


def highest_runs(ends: Squares, chance: float) -> Iterator[tuple[float, Squares]]:
    """The chance of 1, 2, 4, 8… highest spins in a row, and where each run leads from each square.

    With H for one highest spin, I + H + H² + … = (I + H)(I + H²)(I + H⁴)…. Unlike a solve, the
    product never subtracts, so an impossible turn keeps a chance of exactly 0.
    """
    while chance > 1e-300:
        yield chance, ends
        chance, ends = float(chance) ** 2, ends[ends]


def _spread(ends: Squares, chances: Matrix) -> Matrix:
    """Give each face's chance to the square where that face ends."""
    n = len(ends)
    cells = np.arange(n)[:, None] * n + ends
    weights = np.broadcast_to(chances, ends.shape)
    return np.bincount(cells.ravel(), weights.ravel(), n * n).reshape(n, n).astype(np.float64)
