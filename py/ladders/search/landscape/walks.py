"""Walks that are really taken: long ones that count their visits, and greedy ones that stick."""

from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from ladders.search.landscape.boards import BOARDS, INDEX, Starts
from ladders.search.landscape.exact import GREEDY, local_minima
from ladders.search.landscape.walker import Walker


@dataclass
class Walk:
    """Where a walker is and has been, as plain data. Boards are indices into BOARDS."""

    at: int
    visits: list[int] = field(default_factory=lambda: [0] * len(BOARDS))
    """By board, the steps that ended there."""
    crossings: list[int] = field(default_factory=lambda: [0, 0])
    """The moves along one watched edge, and back along it."""

    @property
    def steps(self) -> int:
        return sum(self.visits)

    def run(self, walker: Walker, steps: int, rng: Random, edge: tuple[Starts, Starts]) -> None:
        """`Walker.step`, many times over, with every chance looked up in a table."""
        table, random = _table(walker), rng.random
        at, visits = self.at, self.visits
        one, other = (INDEX[board] for board in edge)
        for _ in range(steps):
            options = table[at]
            proposal, chance = options[int(random() * len(options))]
            if random() < chance:
                if at == one and proposal == other:
                    self.crossings[0] += 1
                elif at == other and proposal == one:
                    self.crossings[1] += 1
                at = proposal
            visits[at] += 1
        self.at = at


def descent(board: Starts, rng: Random) -> list[Starts]:
    """The boards that a greedy walker passes through, from `board` to where it sticks."""
    path = [board]
    while path[-1] not in local_minima():
        step = GREEDY.step(path[-1], rng)
        if step.accepted:
            path.append(step.proposal)
    return path


@lru_cache(maxsize=4)
def _table(walker: Walker) -> list[list[tuple[int, float]]]:
    """For each board, its proposals and the chance of accepting each."""
    return [[(INDEX.get(b, -1), walker.chance(a, b)) for b in walker.moves(a)] for a in BOARDS]
