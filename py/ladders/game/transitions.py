"""A game compiled to tables: the rules of `Game.turn`, for every square at once."""

import math
import sys
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ladders.errors import GameError
from ladders.game.board import Board
from ladders.game.rules import Game, require_size
from ladders.markov.arrays import ByState, Mask, Matrix, States
from ladders.markov.moves import Moves

if TYPE_CHECKING:
    from typing_extensions import TypeIs

    from ladders.markov.chain import Chain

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
    if game.opening:
        table[game.board.start, faces != game.opening] = LOST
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


def is_spin_by_spin(game: Game) -> bool:
    """Whether a spin's effect depends on its square alone, and not on the turn so far."""
    return not game.third


def outcomes(game: Game) -> list[tuple[int, ...]]:
    """The spins that each column of the table of moves stands for: one, or a whole turn's."""
    *lower, highest = game.spinner.faces
    if is_spin_by_spin(game):
        return [(face,) for face in game.spinner.faces]
    return [(*[highest] * run, face) for run in range(3) for face in lower] + [(highest,) * 3]


def compile_moves(game: Game) -> Moves:
    """The game as a table of moves, whose states are the squares."""
    board, spinner = game.board, game.spinner
    finished = np.arange(board.size + 1) == board.size
    if is_spin_by_spin(game):
        chances = np.array(spinner.chances)
        return Moves(move_table(game), chances, board.start, finished, spinner.weights, game.again)
    ends = whole_turns(game, resting_squares(board)[None], np.arange(board.size + 1))[0]
    ways, total = dict(zip(spinner.faces, spinner.weights, strict=True)), sum(spinner.weights)
    weights = [math.prod(map(ways.__getitem__, o)) * total ** (3 - len(o)) for o in outcomes(game)]
    chances = np.array([weight / total**3 for weight in weights])
    return Moves(ends, chances, board.start, finished, tuple(weights))


def whole_turns(game: Game, boards: Squares, origins: Squares) -> Squares:
    """ends[board, origin, outcome] under the rule `third`. A board is its `resting_squares`."""
    table, board = landing_table(game), np.arange(len(boards))[:, None, None]
    squares, runs = np.broadcast_to(origins, (len(boards), len(origins))), []
    for run in range(3):
        landings = table[squares]
        ends = np.where(landings == LOST, squares[..., None], boards[board, landings])
        runs.append(ends[..., :-1])
        squares = ends[..., -1] if run < 2 else squares
    penalties = {"void": squares, "undo": origins, "home": np.array(game.board.start)}
    fouled = np.where(squares == game.board.size, squares, penalties[str(game.third)])
    return np.concatenate([*runs, fouled[..., None]], axis=-1)


class Spins(NamedTuple):
    """Every spin that one move in the table of moves may hold, as columns."""

    landings: Squares
    """By the square where the move begins: where the spin lands before any jump, or LOST."""
    chances: Matrix
    """The chance that the move holds this spin."""
    midway: Mask
    """Whether the move has more spins after this one."""


def possible_spins(game: Game) -> Spins:
    """A column for each face; under `third`, for each face as a turn's first, second or third."""
    table, chances = landing_table(game), np.array(game.spinner.chances)
    if is_spin_by_spin(game):
        return Spins(table, chances, np.zeros(len(chances), dtype=bool))
    highest = move_table(game)[:, -1]
    landings = np.hstack([table, table[highest], table[highest[highest], :-1]])
    chances = np.outer(chances[-1] ** np.arange(3), chances).ravel()[:-1]
    return Spins(landings, chances, np.arange(1, len(chances) + 1) % table.shape[1] == 0)


def transition_matrix(game: "Game | Chain") -> Matrix:
    """P[i, j] is the chance that a turn begun on square i ends on square j."""
    if not is_chain(game):
        require_size(game, "A full matrix", MAX_MATRIX_SIZE)
        return compile_moves(game).matrix()
    if len(game.states) > MAX_MATRIX_SIZE + 1:
        raise GameError(
            f"A full matrix needs a chain of at most {MAX_MATRIX_SIZE + 1:,} states, "
            f"and this one has {len(game.states):,}."
        )
    return game.moves.matrix()


def is_chain(value: object) -> "TypeIs[Chain]":
    """Asked without an import, since the student edition has no chains."""
    module = sys.modules.get("ladders.markov.chain")
    return module is not None and isinstance(value, module.Chain)
