"""Walks that are really taken: long ones that count their visits, and greedy ones that stick."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from ladders.search.landscape.boards import BOARDS, INDEX, Starts, means, nearby
from ladders.search.landscape.exact import local_minima
from ladders.search.landscape.plain import metropolis_hastings
from ladders.search.landscape.walker import Walker
from ladders.search.metropolis import Step

EDGE = (4, 5), (4, 6)
"""The two neighbours whose traffic a walk counts: the best board and the next best."""


@dataclass
class Walk:
    """Where a walker is and has been, as plain data. Boards are indices into BOARDS."""

    at: int
    visits: list[int] = field(default_factory=lambda: [0] * len(BOARDS))
    """By board, the steps that ended there."""
    crossings: list[int] = field(default_factory=lambda: [0, 0])
    """The moves along EDGE, and back along it."""
    latest: tuple[int, int, float] | None = None
    """The last step: its board, which of that board's moves it proposed, and its toss."""

    @property
    def steps(self) -> int:
        return sum(self.visits)

    def run(self, walker: Walker, steps: int, rng: Random) -> None:
        """Take one step or more, with every chance looked up in a table."""
        table, random = _table(walker), rng.random
        at, visits = self.at, self.visits
        one, other = (INDEX[board] for board in EDGE)
        for _ in range(steps):
            board, options = at, table[at]
            move, toss = int(random() * len(options)), random()
            proposal, chance = options[move]
            if toss < chance:
                at = proposal
                if board == one and at == other:
                    self.crossings[0] += 1
                elif board == other and at == one:
                    self.crossings[1] += 1
            visits[at] += 1
        self.at, self.latest = at, (board, move, toss)

    def last_step(self, walker: Walker) -> Step[Starts] | None:
        if self.latest is None:
            return None
        index, move, toss = self.latest
        board = BOARDS[index]
        proposal = walker.moves(board)[move]
        mean = means().get(proposal, math.inf)
        change = mean - means()[board]
        return Step(board, proposal, mean, change, walker.chance(board, proposal), toss)


def descent(board: Starts, rng: Random) -> list[Starts]:
    """The boards that a greedy walker passes through, from `board` to where it sticks."""
    path, greedy = [board], metropolis_hastings(board, nearby, 0, rng)
    while path[-1] not in local_minima():
        if (board := next(greedy)) != path[-1]:
            path.append(board)
    return path


@lru_cache(maxsize=4)
def _table(walker: Walker) -> list[list[tuple[int, float]]]:
    """For each board, its proposals and the chance of accepting each."""
    return [[(INDEX.get(b, -1), walker.chance(a, b)) for b in walker.moves(a)] for a in BOARDS]
