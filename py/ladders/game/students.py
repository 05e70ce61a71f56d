"""A student's own board, derived from a code.

Courses rely on a code giving the same board in every release, so nothing here may change: not the
numbers, and not the order of the draws. That is also why no library's generator is used.
"""

import json
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import sha256
from itertools import count, islice

import numpy as np

from ladders.errors import GameError
from ladders.game.board import Board, Jump, Jumps
from ladders.game.placement import clashes
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.game.transitions import transition_matrix

SIZE = 100
LENGTHS = (8, 10, 16, 20, 20, 21, 22, 37, 56, -3, -4, -10, -20, -20, -20, -22, -38, -43, -63)
STRETCH = 2
"""Each length moves by up to this much, so that students do not share a best placement."""
SHORTEST_MEAN, LONGEST_MEAN = 25, 50


def canonical(code: str) -> str:
    """A code without the differences that retyping makes: capitals, spaces, split accents."""
    return unicodedata.normalize("NFC", " ".join(code.split())).lower()


def student_settings(code: str, salt: str, edition: Settings) -> Settings:
    """What a student is asked, by the page and by marking: the edition, with their code's jumps.

    If the edition's rules could trap a player among those, the code's next jumps are taken.
    """
    if fault := salt_fault(edition.game):
        raise GameError(fault)
    if _has_usual_rules(edition.game):
        return edition.playing(student_game(code, salt))
    games = (edition.game.replace(jumps=game.board.jumps) for game in _games(code, salt))
    return edition.playing(next(filter(_is_sure_to_end, games)))


def settings_given(code: str, salt: str, edition: Settings) -> Iterator[Settings]:
    """The same, and then what the code gives with no edition, as it did in every one before 2.0."""
    if not salt_fault(edition.game):
        yield student_settings(code, salt, edition)
    yield Settings(student_game(code, salt))


@cache
def salt_fault(game: Game) -> str:
    """Why this game cannot take a student's jumps, or "" if it can."""
    if game.board.size != SIZE:
        return f"A salt gives jumps for {SIZE} squares, and this game has {game.board.size}."
    trials = (game.replace(jumps=student_game(str(n)).board.jumps) for n in range(10))
    if not _has_usual_rules(game) and sum(map(_is_sure_to_end, trials)) < 5:
        return "Under this spinner and finish, most boards that a salt gives may never end."
    return ""


@lru_cache(maxsize=20_000)
def student_game(code: str, salt: str = "") -> Game:
    """The game for this code. Another `salt`, such as the term's name, gives other boards."""
    return next(_drawn(code, salt))


def _games(code: str, salt: str) -> Iterator[Game]:
    yield student_game(code, salt)
    yield from islice(_drawn(code, salt), 1, None)


def _drawn(code: str, salt: str) -> Iterator[Game]:
    if not canonical(code):
        raise GameError("A student's code cannot be empty.")
    draws = _Draws(json.dumps(["chutes-and-ladders homework 1", salt, canonical(code)]))
    return filter(_is_of_usual_length, (_usual_game(_place(draws)) for _ in count()))


def _usual_game(jumps: Jumps) -> Game:
    return Game(Board(jumps, SIZE), spinner=6, finish="overshoot")


@lru_cache(maxsize=8)
def _has_usual_rules(game: Game) -> bool:
    return game == _usual_game(game.board.jumps)


def _is_sure_to_end(game: Game) -> bool:
    """Whether home is in reach of every square that is in reach of the start."""
    reach = np.linalg.matrix_power((transition_matrix(game) > 0) + np.eye(SIZE + 1), SIZE) > 0
    return bool(reach[reach[game.board.start], SIZE].all())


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
