"""The placement problem: keep the lengths of a board's jumps, and choose where each one starts.

A placement is the list of starts, in the order of `Problem.lengths`. It is valid when every jump
lies on the board, no two share a start, none ends on a start, and no two ladders, or two chutes,
share an end. `shared_ends` drops the last rule.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice, repeat
from random import Random
from typing import TypeVar

import numpy as np

from ladders.analysis.answers import race
from ladders.errors import GameError, quoted, whole_number
from ladders.game.board import Jump
from ladders.game.rules import Game
from ladders.game.transitions import transition_matrix
from ladders.markov.arrays import Matrix
from ladders.markov.races import MAX_PLAYERS
from ladders.search.rounds import LEAK, mean_rounds
from ladders.words import counted

Placement = list[int]
Attempt = dict[int, int]
"""Part of a placement: the starts of some jumps, by their index."""
_Means = TypeVar("_Means", float, Matrix)

MAX_SQUARES = 1_000
MAX_JUMPS = 100
MAX_TARGET = 1_000
MAX_TRIES = 20_000
ON_TARGET = 0.005
"""A mean so near the target reads the same, to two decimals."""


@dataclass(frozen=True)
class Problem:
    """Make `game` as short as it can be, or make its mean `target`.

    Throughout the search, a mean is of the rounds that `players` need: for one player, of turns.
    """

    game: Game
    shared_ends: bool = False
    target: float | None = None
    players: int = 1

    def __post_init__(self) -> None:
        board = self.game.board
        if not board.jumps:
            raise GameError("This board has no jumps to move. Add a ladder or a chute first.")
        if board.size > MAX_SQUARES or len(board.jumps) > MAX_JUMPS:
            raise GameError(
                f"The search takes up to {MAX_SQUARES:,} squares and {MAX_JUMPS} jumps, but this "
                f"board has {counted(board.size, 'square')} and "
                f"{counted(len(board.jumps), 'jump')}."
            )
        players = whole_number(self.players, "The number of players", 1, MAX_PLAYERS)
        object.__setattr__(self, "players", players)
        target = 1 if self.target is None else self.target
        if not (isinstance(target, int | float) and 1 <= target <= MAX_TARGET):
            raise GameError(
                f"The target must be from 1 to {MAX_TARGET:,} {self.unit}, "
                f"not {quoted(self.target)}."
            )

    @property
    def unit(self) -> str:
        return "turns" if self.players == 1 else "rounds"

    @cached_property
    def jumps(self) -> list[Jump]:
        """The game's own jumps: ladders from short to long, then chutes likewise."""
        return sorted(self.game.board.jumps, key=lambda jump: (jump.length < 0, abs(jump.length)))

    @cached_property
    def lengths(self) -> list[int]:
        return [jump.length for jump in self.jumps]

    def places(self, length: int) -> range:
        """The starts that keep a jump of this length on the board."""
        size = self.game.board.size
        return range(max(1, 1 - length), min(size - 1, size - length) + 1)

    def placed(self, starts: Sequence[int]) -> list[Jump]:
        """The jumps of a placement, or of its first part."""
        pairs = zip(starts, self.lengths, strict=False)
        return [Jump(start, start + length) for start, length in pairs]

    def game_with(self, starts: Sequence[int]) -> Game:
        return self.game.replace(jumps=self.placed(starts))

    def fault(self, starts: Sequence[int]) -> str:
        """The first rule that a placement breaks, as a sentence; empty if it is valid."""
        taken: set[int] = set()
        ends: dict[tuple[int, bool], int] = {}
        for jump, length in zip(self.placed(starts), self.lengths, strict=False):
            start, end = jump
            if start not in self.places(length):
                return f"The {jump.kind} from {start} to {end} does not fit on the board."
            if start in taken:
                return f"Two jumps start on {start}."
            if end in starts:
                return f"The {jump.kind} from {start} ends on {end}, where another jump starts."
            if ends.setdefault((end, length > 0), start) != start and not self.shared_ends:
                return f"Two {jump.kind}s end on {end}."
            taken.add(start)
        return ""

    def mean(self, starts: Sequence[int]) -> float:
        """Build the board and solve for its mean."""
        game = self.game_with(starts)
        q = transition_matrix(game)[:-1, :-1] * (1 - LEAK)
        identity = np.eye(len(q))
        visits = np.linalg.solve((identity - q).T, identity[game.board.start])
        if self.players == 1:
            return float(visits.sum())
        rows = accumulate(repeat(q), np.matmul, initial=q[[game.board.start]])
        survivals = (row.sum(axis=1) for row in rows)
        return float(mean_rounds(survivals, visits.sum(keepdims=True), self.players)[0])

    def cost(self, mean: _Means) -> _Means:
        """What the search makes small: how far a mean is from the target, or from zero."""
        return abs(mean - (self.target or 0))

    @cached_property
    def own_fault(self) -> str:
        """The first placement rule that the game's own board breaks; empty if it is valid."""
        return self.fault([jump.start for jump in self.jumps])

    @cached_property
    def own_mean(self) -> float:
        return race(self.game, self.players).mean_rounds

    def is_on_target(self, mean: float) -> bool:
        return self.target is not None and self.cost(mean) < ON_TARGET

    def caveats(self, best: float | None) -> list[str]:
        """What to say beside the best mean, which is None until the search has taken a step."""
        notes = []
        if self.own_fault:
            notes.append(
                f"The original breaks a placement rule. {self.own_fault} "
                "So the search starts from a valid board near it."
            )
        if best is None:
            return notes
        if self.own_fault and self.cost(self.own_mean) < self.cost(best):
            original = f"{self.own_mean:,.2f} {self.unit}"
            notes.append(f"At {original}, the original beats every valid one found.")
        if self.target and math.isfinite(best) and not self.is_on_target(best):
            gap = f"{self.cost(best):,.2f} {self.unit}"
            notes.append(f"The best found misses the target of {self.target:g} by {gap}.")
        return notes

    @cached_property
    def first_placement(self) -> Placement:
        """The game's own placement if it is valid, or else a valid one near it."""
        own = [jump.start for jump in self.jumps]
        if not self.own_fault:
            return own
        for jump in self.jumps:
            if not self.places(jump.length):
                raise GameError(
                    f"The {jump.kind} from {jump.start} to {jump.end} fits nowhere, since the "
                    "search lets no jump end on 0. Make it shorter, or remove it."
                )
        attempts = self._attempts({}, own)
        if starts := self._first_complete(attempts, MAX_TRIES):
            return starts
        verdict = "exists" if next(attempts, None) is None else f"turned up in {MAX_TRIES:,} tries"
        remedy = "Remove a jump" + ("." if self.shared_ends else ", or allow shared ends.")
        raise GameError(f"No valid placement of these jumps {verdict}. {self.own_fault} {remedy}")

    def random_placement(self, rng: Random) -> Placement:
        """A valid placement drawn at random; the first one, if the board is too crowded."""
        attempts = self._attempts({}, [rng.choice(self.places(n)) for n in self.lengths])
        return self._first_complete(attempts, 2 * MAX_JUMPS) or self.first_placement

    def _first_complete(self, attempts: Iterator[Attempt], tries: int) -> Placement | None:
        complete = (starts for starts in islice(attempts, tries) if len(starts) == len(self.jumps))
        return next(([starts[index] for index in sorted(starts)] for starts in complete), None)

    def _attempts(self, starts: Attempt, wishes: Placement) -> Iterator[Attempt]:
        """Backtrack through the ways to extend `starts`: long jumps first, each near its wish."""
        yield starts
        waiting = [index for index in range(len(self.jumps)) if index not in starts]
        if not waiting:
            return
        index = max(waiting, key=lambda index: abs(self.lengths[index]))
        others = [Jump(start, start + self.lengths[other]) for other, start in starts.items()]
        free = self._free(self.lengths[index], others)
        for start in sorted(free, key=lambda start: (abs(start - wishes[index]), start)):
            yield from self._attempts(starts | {index: start}, wishes)

    def _free(self, length: int, others: list[Jump]) -> set[int]:
        """The starts that `others` leave to a jump of this length."""
        free = set(self.places(length))
        for start, end in others:
            free -= {start, end, start - length}
            if not self.shared_ends and (end > start) == (length > 0):
                free.discard(end - length)
        return free
