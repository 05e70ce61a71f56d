"""What some chains have found between them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ladders.analysis.chain import chain
from ladders.errors import MAX_SEED, GameError, whole_number
from ladders.game.rules import Game, require_game
from ladders.search.placement import Problem
from ladders.search.run import Run, TraceRow, advance
from ladders.words import counted

MAX_STEPS = 10**9
AGREEMENT = 5e-4
"""Means that differ by less than this count as the same result."""


@dataclass(frozen=True, repr=False)
class SearchResult:
    """The best board found, which need not be the best there is."""

    problem: Problem
    runs: Sequence[Run]

    def __repr__(self) -> str:
        jumps = " ".join(map(str, self.game.board.jumps)) if self.found else "none"
        players = self.problem.players
        rounds = f"{self.mean_rounds:.6f} rounds for {players} players, " if players > 1 else ""
        return f"<Best found: {rounds}mean {self.mean:.6f}, jumps {jumps}>"

    @property
    def found(self) -> bool:
        """Whether any board that ends for sure has turned up."""
        return self.mean_rounds < math.inf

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
        """The mean turns that one player needs on the best board."""
        return chain(self.game).mean if self.found else math.inf

    @property
    def mean_rounds(self) -> float:
        """The best board's mean for the problem's players, confirmed by a fresh solve."""
        return self.best_run.best_mean or math.inf

    @property
    def has_begun(self) -> bool:
        return any(run.steps for run in self.runs)

    @property
    def caveats(self) -> list[str]:
        return self.problem.caveats(self.mean_rounds if self.has_begun else None)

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
        """How many of these means are on target, or else as good as the best."""
        if self.problem.is_on_target(self.mean_rounds):
            return sum(map(self.problem.is_on_target, means))
        return sum(abs(mean - self.mean_rounds) < AGREEMENT for mean in means)

    @property
    def agreement(self) -> str:
        """How many independent tries reached the best mean, as a sentence."""
        is_held = self.runs[0].held_at is not None
        means, kind = (self.bests, "chain") if is_held else (self.coolings, "cooling")
        if not means:
            return "Each cooling is an independent try. The first has not finished yet."
        tries = counted(len(means), f"independent {kind}")
        goal = "the target" if self.problem.is_on_target(self.mean_rounds) else "this mean"
        return f"{self.agreeing(means)} of {tries} reached {goal}."

    def trace_csv(self) -> str:
        """Each chain's trace, with the chains numbered from 1."""
        from ladders.formats.boards.writing import numbers_csv  # Kept off the page's start-up path.

        rows = [
            (run.chain + 1, int(run.sampler == "tuned"), *row[:-1], row.best_mean or math.inf)
            for run in self.runs
            for row in run.trace
        ]
        return numbers_csv(["chain", "tuned", *TraceRow._fields], rows)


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
    players: int = 1,
) -> SearchResult:
    """Rearrange a game's jumps for the shortest game, or for a mean of `target` turns.

    With several `players`, it is their mean rounds that count.
    """
    require_game(game)
    problem = Problem(game, shared_ends, target, players)
    run = Run(whole_number(seed, "The seed", 0, MAX_SEED))
    steps = whole_number(steps, "The number of steps", 1, MAX_STEPS)
    return SearchResult(problem, [advance(problem, run, steps)])
