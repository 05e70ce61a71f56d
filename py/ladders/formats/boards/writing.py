"""Writes a game as text that reads back as the same game, and its matrix as CSV."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

import numpy as np

from ladders.errors import GameError
from ladders.formats.boards.exercise import KINDS, in_order
from ladders.formats.sheets import as_csv
from ladders.game.board import Jump
from ladders.game.parameters import rules_of
from ladders.game.presets import PRESETS
from ladders.game.rules import Game, require_game
from ladders.game.transitions import is_chain, transition_matrix
from ladders.words import plain_state

if TYPE_CHECKING:
    from ladders.markov.chain import Chain

FORMAT = "chutes-and-ladders"
VERSIONS = (1, 2)
MAX_MATRIX_SIZE = 2_000


def board_json(game: Game) -> str:
    """The board and its rules, in our own format."""
    require_game(game)
    jumps = {str(start): end for start, end in game.board.jumps}
    rules = rules_of(game)
    # A release that knows only version 1 would skip a rule that not every game has.
    version = 1 if rules.keys() == rules_of(PRESETS["classic"]).keys() else 2
    fields = {"format": FORMAT, "version": version, **rules, "jumps": jumps}
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def board_r(game: Game) -> str:
    """The exercise's two vectors of starts, and whatever else they do not imply."""
    require_game(game)
    course = PRESETS["course"]
    jumps = {kind: in_order(game.board, kind) for kind in KINDS}
    lines = [f"{kind}_start = {_vector(jump.start for jump in jumps[kind])}" for kind in KINDS]
    implied = rules_of(course)
    if any(_lengths(jumps[kind]) != _lengths(in_order(course.board, kind)) for kind in KINDS):
        lines += [f"{kind}_end = {_vector(jump.end for jump in jumps[kind])}" for kind in KINDS]
        implied = {}
    for name, value in rules_of(game).items():
        if value != implied.get(name):
            written = str(value).upper() if isinstance(value, bool) else json.dumps(value)
            lines.append(f"{name} = {written}")
    return "\n".join(lines) + "\n"


def matrix_csv(game: "Game | Chain", *, exercise: bool = False) -> str:
    """The transition matrix, with the states named along the top and down the side.

    The exercise puts "off the board" last, and sends a jump's start straight to its end.
    """
    if is_chain(game) and not exercise:
        return _chain_csv(game)
    game = cast(Game, game)
    require_game(game)
    size = game.board.size
    if size > MAX_MATRIX_SIZE:
        raise GameError(
            f"A matrix can be written for at most {MAX_MATRIX_SIZE:,} squares, not {size:,}."
        )
    matrix, states = transition_matrix(game).copy(), range(size + 1)
    matrix[size, size] = 1  # Six sixths fall a hair short.
    if exercise:
        for start, end in game.board.destinations.items():
            matrix[start] = 0
            matrix[start, end] = 1
        matrix, states = np.roll(matrix, (-1, -1), axis=(0, 1)), range(1, size + 2)
    rows = ([state, *row.tolist()] for state, row in zip(states, matrix, strict=True))
    return numbers_csv(["from", *map(str, states)], rows)


def _chain_csv(chain: "Chain") -> str:
    if len(chain.states) > MAX_MATRIX_SIZE + 1:
        raise GameError(f"A matrix can be written for at most {MAX_MATRIX_SIZE + 1:,} states.")
    names = [*map(plain_state, chain.states)]
    rows = zip(names, transition_matrix(chain), strict=True)
    return as_csv([["from", *names], *([name, *row.tolist()] for name, row in rows)])


def numbers_csv(header: Iterable[str], rows: Iterable[Iterable[float]]) -> str:
    """A table of numbers, each with all of its digits."""
    lines = (",".join(str(number).removesuffix(".0") for number in row) for row in rows)
    return "\n".join([",".join(header), *lines]) + "\n"


def _lengths(jumps: list[Jump]) -> list[int]:
    return [jump.length for jump in jumps]


def _vector(squares: Iterable[int]) -> str:
    return f"c({', '.join(map(str, squares))})"
