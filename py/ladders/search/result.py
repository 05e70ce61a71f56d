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
    def game(self) -> Game:
        if not self.found:
            raise GameError(
                "The search found no placement on which the game is sure to end. "
                "Search for longer, or change the spinner or the finish."
            )
        return self.problem.game_with(min(self.runs, key=self._cost).best)

    @property
    def mean(self) -> float:
        """The best board's mean, confirmed by a fresh solve."""
        means = (run.best_mean or math.inf for run in self.runs)
        return min(means, key=self.problem.cost, default=math.inf)

    @property
    def boards_scored(self) -> int:
        return sum(run.boards_scored for run in self.runs)

    @property
    def coolings(self) -> list[float]:
        """What each independent cooling found, best first."""
        means = (mean or math.inf for run in self.runs for mean in run.results)
        return sorted(means, key=self.problem.cost)

    @property
    def agreeing(self) -> int:
        """How many of the coolings ended on the best mean."""
        return sum(abs(mean - self.mean) < AGREEMENT for mean in self.coolings)

    @property
    def agreement(self) -> str:
        if not self.coolings:
            return "Each cooling is an independent try. The first has not finished yet."
        tries = counted(len(self.coolings), "independent cooling")
        return f"{self.agreeing} of {tries} reached this mean."

    def trace_csv(self) -> str:
        """Each chain's trace, with the chains numbered from 1."""
        from ladders.formats.writing import numbers_csv  # Kept off the page's start-up path.

        rows = [
            (run.chain + 1, int(run.sampler == "tuned"), *point[:-1], point.best_mean or math.inf)
            for run in self.runs
            for point in run.trace
        ]
        return numbers_csv(["chain", "tuned", *Point._fields], rows)

    def _cost(self, run: Run) -> float:
        return self.problem.cost(run.best_mean or math.inf)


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
