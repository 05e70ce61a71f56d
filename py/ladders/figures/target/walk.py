"""One walker on a line: where it has been, and how it decided its latest step."""

from dataclasses import dataclass
from random import Random

import numpy as np

from ladders.errors import MAX_SEED
from ladders.figures.target.line import Line

TRACED = 300
SAMPLE_STEPS = 5_000


@dataclass
class Walk:
    visits: list[int]
    trace: list[int]
    """Its latest states, oldest first."""
    proposal: int = 0
    toss: float = 0
    steps: int = 0

    def run(self, line: Line, steps: int, rng: Random) -> None:
        """The chain takes all but the last step, which is proposed and tossed for in the open."""
        path = line.chain.sample_path(steps - 1, rng.randint(0, MAX_SEED), self.trace[-1])
        self.follow(line, path, rng.choice(line.proposals(path[-1])), rng.random())

    def follow(self, line: Line, path: list[int], proposal: int, toss: float) -> None:
        """Walk a path that begins where the walker stands, and then decide one proposal."""
        taken = [*path[1:], proposal if toss < line.chance(path[-1], proposal) else path[-1]]
        self.visits = (self.visits + np.bincount(taken, minlength=len(self.visits))).tolist()
        self.trace = (self.trace + taken)[-TRACED - 1 :]
        self.proposal, self.toss, self.steps = proposal, toss, self.steps + len(taken)


def new_walk(line: Line) -> Walk:
    """No steps yet, on the highest bar."""
    return Walk([0] * len(line.weights), [int(line.target.argmax())])


def sample_walk(line: Line, seed: int) -> Walk:
    """A long walk that ends by trying the steepest way down, for a reader who presses nothing.

    The chain is reversible, so a path from that brink, read backwards, is a path to it.
    """
    states = np.flatnonzero(line.weights).tolist()
    ways = [(state, state + by) for state in states for by in (1, -1) if line.holds(state + by)]
    brink, proposal = min(ways, key=lambda way: line.chance(*way))
    path = line.chain.sample_path(SAMPLE_STEPS - 1, seed, brink)[::-1]
    walk = Walk([0] * len(line.weights), path[:1])
    walk.follow(line, path, proposal, Random(f"toss {seed}").random())
    return walk
