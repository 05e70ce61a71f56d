"""The ideas without the speed or the safeguards, as the essay prints them.

They suit a game that ends, on a board without traps, and the matrix one with a spin to a turn.
Tests hold each equal to its fast twin.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from ladders.analysis.chain import chain
from ladders.game.rules import Game
from ladders.markov.arrays import Curve, Matrix


def spins(game: Game, random: Random) -> Iterator[int]:
    """An endless supply of spins."""
    spinner = game.spinner
    while True:
        yield from random.choices(spinner.faces, spinner.weights, k=100)


def play_one_game(game: Game, spins: Iterator[int]) -> int:
    """Play until the last square, and count the turns."""
    square, turns = game.board.start, 0
    while square != game.board.size:
        square = game.turn(square, spins)[-1].end
        turns += 1
    return turns


def transition_matrix(game: Game) -> Matrix:
    """P[i, j] is the chance that one spin takes a player from square i to square j."""
    last = game.board.size
    P = np.zeros((last + 1, last + 1))
    for square in range(last):
        for spin, chance in zip(game.spinner.faces, game.spinner.chances, strict=True):
            P[square, game.move(square, spin).end] += chance
    P[last, last] = 1  # A finished game stays finished.
    return P


def survival_by_stepping(game: Game, turns: int) -> Curve:
    """The chance of still playing after 0, 1, 2… turns."""
    P = chain(game).P
    where = np.eye(len(P))[game.board.start]
    survival = []
    for _ in range(turns + 1):
        survival.append(where[:-1].sum())  # Anywhere but the last square.
        where = where @ P
    return np.array(survival)


def mean_by_solve(game: Game) -> float:
    """The turns left from a square are 1, plus the turns left from wherever that turn ends."""
    Q = chain(game).P[:-1, :-1]
    turns_left = np.linalg.solve(np.eye(len(Q)) - Q, np.ones(len(Q)))
    return float(turns_left[game.board.start])


def seat_wins(survival: Curve, players: int, seat: int) -> float:
    """To win a round: finish in it, while earlier seats fail to and later ones have yet to."""
    before, after = survival[:-1], survival[1:]
    finishing = before - after
    return float(np.sum(finishing * after**seat * before ** (players - 1 - seat)))
