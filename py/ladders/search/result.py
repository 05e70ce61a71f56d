"""What some chains have found between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ladders.errors import MAX_SEED, GameError, whole_number
from ladders.game.rules import Game, require_game
from ladders.search.placement import Problem
from ladders.search.run import Point, Run, advance
from ladders.words import counted

MAX_STEPS = 10**9
AGREEMENT = 5e-4
"""Means that differ by less than this many turns count as the same result."""


@dataclass(frozen=True, repr=False)
class SearchResult:
    """The best board found, which need not be the best there is."""

    problem: Problem
    runs: Sequence[Run]

    def __repr__(self) -> str:
        jumps = " ".join(map(str, self.game.board.jumps)) if self.found else "none"
        return f"<Best found: mean {self.mean:.6f}, jumps {jumps}>"

    @property
    def found(self) -> bool:
        """Whether any board that ends for sure has turned up."""
        return self.mean < math.inf

    @property
    def best_run(self) -> Run:
        return min(self.runs, key=lambda run: self.problem.cost(run.best_mean or math.inf))

    @property
    def game(self) -> Game:
        if not self.found:
            raise GameError(
                "The search found no placement on which the game is sure to end. "
                "Search for longer, or change the spinner or the finish."
            )
        return self.problem.game_with(self.best_run.best)

    @property
    def mean(self) -> float:
        """The best board's mean, confirmed by a fresh solve."""
        return self.best_run.best_mean or math.inf

    @property
    def bests(self) -> list[float]:
        """What each chain found, best first."""
        return sorted((run.best_mean or math.inf for run in self.runs), key=self.problem.cost)

    @property
    def boards_scored(self) -> int:
        return sum(run.boards_scored for run in self.runs)

    @property
    def boards_a_second(self) -> float:
        """The speed of one chain."""
        return self.boards_scored / sum(run.seconds for run in self.runs)

    @property
    def coolings(self) -> list[float]:
        """What each independent cooling found, best first."""
        means = (mean or math.inf for run in self.runs for mean in run.results)
        return sorted(means, key=self.problem.cost)

    def agreeing(self, means: list[float]) -> int:
        """How many of these means are as good as the best."""
        return sum(abs(mean - self.mean) < AGREEMENT for mean in means)

    @property
    def agreement(self) -> str:
        """How many independent tries reached the best mean, as a sentence."""
        is_held = self.runs[0].held_at is not None
        means, kind = (self.bests, "chain") if is_held else (self.coolings, "cooling")
        if not means:
            return "Each cooling is an independent try. The first has not finished yet."
        tries = counted(len(means), f"independent {kind}")
        return f"{self.agreeing(means)} of {tries} reached this mean."

    def trace_csv(self) -> str:
        """Each chain's trace, with the chains numbered from 1."""
        from ladders.formats.writing import numbers_csv  # Kept off the page's start-up path.

        rows = [
            (run.chain + 1, int(run.sampler == "tuned"), *point[:-1], point.best_mean or math.inf)
            for run in self.runs
            for point in run.trace
        ]
        return numbers_csv(["chain", "tuned", *Point._fields], rows)


def search_for(problem: Problem, seconds: float, seed: int = 1) -> SearchResult:
    """What one tuned chain finds in so many seconds."""
    return SearchResult(problem, [advance(problem, Run(seed), seconds=seconds)])


def find_board(
    game: Game,
    steps: int = 20_000,
    seed: int = 1,
    *,
    shared_ends: bool = False,
    target: float | None = None,
) -> SearchResult:
    """Rearrange a game's jumps for the shortest game, or for a mean of `target` turns."""
    require_game(game)
    problem = Problem(game, shared_ends, target)
    run = Run(whole_number(seed, "The seed", 0, MAX_SEED))
    steps = whole_number(steps, "The number of steps", 1, MAX_STEPS)
    return SearchResult(problem, [advance(problem, run, steps)])
