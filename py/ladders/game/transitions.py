"""A game compiled to tables: the rules of `Game.turn`, for every square at once."""

import numpy as np

from ladders.errors import GameError
from ladders.game.board import Board
from ladders.game.rules import Game, require_game
from ladders.markov.arrays import ByState, Matrix, States
from ladders.markov.moves import Moves

Squares = States
BySquare = ByState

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


def compile_moves(game: Game) -> Moves:
    """The game as a table of moves, whose states are the squares and whose outcomes the faces."""
    board, spinner = game.board, game.spinner
    chances = np.array(spinner.chances)
    return Moves(move_table(game), chances, board.start, board.size, spinner.weights, game.again)


def transition_matrix(game: Game) -> Matrix:
    """P[i, j] is the chance that a turn begun on square i ends on square j."""
    require_game(game)
    if game.board.size > MAX_MATRIX_SIZE:
        raise GameError(
            f"A full matrix needs a board of at most {MAX_MATRIX_SIZE:,} squares, "
            f"and this one has {game.board.size:,}."
        )
    return compile_moves(game).matrix()
