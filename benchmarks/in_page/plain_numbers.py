"""The baseline of redraw.py: each figure's main numbers by plain dense NumPy, run in Pyodide."""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from ladders.analysis import plain
from ladders.game.presets import preset
from ladders.game.rules import Game
from ladders.game.transitions import transition_matrix


def simulation(game: Game, games: int = 10_000) -> object:
    spins = plain.spins(game, Random(1))
    return [plain.play_one_game(game, spins) for _ in range(games)]


def flow(game: Game) -> object:
    return plain.survival_by_stepping(game, 150)


def distribution(game: Game) -> object:
    return plain.survival_by_stepping(game, 1_000), simulation(game)


def expected(game: Game) -> object:
    q = transition_matrix(game)[:-1, :-1]
    return np.linalg.inv(np.eye(len(q)) - q), distribution(game)


def closed_form(game: Game) -> object:
    q = transition_matrix(game)[:-1, :-1]
    return np.linalg.eig(q), np.linalg.eig(q.T), flow(game)


def spinner(game: Game) -> object:
    return [plain.mean_by_solve(game.replace(spinner=size)) for size in range(2, 31)]


def players(game: Game) -> object:
    survival = plain.survival_by_stepping(game, 1_000)
    return [plain.seat_wins(survival, count, 0) for count in range(1, 11)]


def worth(game: Game) -> object:
    boards = (game.board.removing(jump.start) for jump in game.board.jumps)
    return [plain.mean_by_solve(game.replace(board=board)) for board in boards]


def new_jumps(game: Game, ends: range) -> object:
    free = [square for square in range(1, 100) if square not in game.board.destinations]
    boards = (game.board.adding(s, t) for t in ends for s in free if s != t and t in free)
    return [plain.mean_by_solve(game.replace(board=board)) for board in boards]


def stationary() -> object:
    """π of a chain of twelve states."""
    P = np.arange(1.0, 145).reshape(12, 12)
    return np.linalg.solve((np.eye(12) - P / P.sum(axis=1, keepdims=True) + 1).T, np.ones(12))


BY_FIGURE: dict[str, Callable[[Game], object]] = {
    "play": lambda game: simulation(game, 1),
    "simulation": simulation,
    "matrix": transition_matrix,
    "flow": flow,
    "distribution": distribution,
    "expected": expected,
    "closed-form": closed_form,
    "spinner": spinner,
    "players": players,
    "worth": worth,
    "new-jump": lambda game: new_jumps(game, range(1, 100)),
    "editor": lambda game: new_jumps(game, range(24, 25)),
    "any-chain": lambda _: stationary(),
}
COMPUTATIONS = {name: partial(compute, preset("classic")) for name, compute in BY_FIGURE.items()}
