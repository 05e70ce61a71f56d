"""The five ways to search that the essay compares."""

from typing import NamedTuple

from ladders.search.placement import Problem
from ladders.search.run import Run, advance

CHAINS = 3


class Method(NamedTuple):
    sampler: str
    held_at: float | None = None
    """Its temperature, in turns; None if it cools."""

    def new_runs(self, problem: Problem, seed: int) -> list[Run]:
        """Independent chains, all on the problem's first placement."""
        runs = (Run(seed, chain, *self, log_trace=True) for chain in range(CHAINS))
        return [advance(problem, run, steps=0) for run in runs]


METHODS = {
    "greedy": Method("plain", 0),
    "cold": Method("plain", 0.1),
    "hot": Method("plain", 2),
    "cooling": Method("plain"),
    "tuned": Method("tuned"),
}
