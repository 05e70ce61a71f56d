"""A student's own board, derived from a code.

Courses rely on a code giving the same board in every release, so nothing here may change: not the
numbers, and not the order of the draws. That is also why no library's generator is used.
"""

import json
import unicodedata
from hashlib import sha256
from itertools import count

import numpy as np

from ladders.errors import GameError
from ladders.game.board import Board, Jump
from ladders.game.placement import clashes
from ladders.game.rules import Game
from ladders.game.transitions import transition_matrix

SIZE = 100
LENGTHS = (8, 10, 16, 20, 20, 21, 22, 37, 56, -3, -4, -10, -20, -20, -20, -22, -38, -43, -63)
STRETCH = 2
"""Each length moves by up to this much, so that students do not share a best placement."""
SHORTEST_MEAN, LONGEST_MEAN = 25, 50


def canonical(code: str) -> str:
    """A code without the differences that retyping makes: capitals, spaces, split accents."""
    return unicodedata.normalize("NFC", " ".join(code.split())).lower()


def student_game(code: str, salt: str = "") -> Game:
    """The game for this code. Another `salt`, such as the term's name, gives other boards."""
    if not canonical(code):
        raise GameError("A student's code cannot be empty.")
    draws = _Draws(json.dumps(["chutes-and-ladders homework 1", salt, canonical(code)]))
    while True:
        game = Game(Board(_place(draws), SIZE), spinner=6, finish="overshoot")
        if _is_of_usual_length(game):
            return game


def _is_of_usual_length(game: Game) -> bool:
    """Whether its mean lies between the two bounds. Students get this code, so it finds no mean.

    By the matrix determinant lemma, taking 1/c from the first column of I − Q leaves the
    determinant positive just when the mean is under c.
    """
    bounded = np.stack([np.eye(SIZE) - transition_matrix(game)[:SIZE, :SIZE]] * 2)
    bounded[:, :, 0] -= [[1 / SHORTEST_MEAN], [1 / LONGEST_MEAN]]
    at_shortest, at_longest = np.linalg.slogdet(bounded).sign
    return bool(at_shortest <= 0 < at_longest)


class _Draws:
    """The nth draw is the SHA-256 of the seed and n."""

    def __init__(self, seed: str) -> None:
        self.seed, self.counter = seed, count()

    def between(self, low: int, high: int) -> int:
        digest = sha256(f"{self.seed}{next(self.counter)}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)


def _place(draws: _Draws) -> list[Jump]:
    """Longest first, since a long jump has the fewest places to go."""
    jumps: list[Jump] = []
    for usual in sorted(LENGTHS, key=abs, reverse=True):
        while True:
            length = usual + draws.between(-STRETCH, STRETCH)
            start = draws.between(max(1, 1 - length), min(SIZE - 1, SIZE - length))
            jump = Jump(start, start + length)
            touching = [other for other in jumps if other.start in jump or other.end in jump]
            if not (touching and any(clashes([*touching, jump]))):
                jumps.append(jump)
                break
    return jumps
