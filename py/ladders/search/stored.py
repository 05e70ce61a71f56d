"""Stored searches, for the page to show until the reader runs one. The search never reads them."""

from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import NamedTuple

from ladders.game.presets import PRESETS
from ladders.game.rules import Game
from ladders.search.methods import METHODS
from ladders.search.placement import Problem
from ladders.search.result import SearchResult
from ladders.search.run import Run, confirmed_mean
from ladders.search.stored_runs import RUNS

PROBLEM = Problem(PRESETS["course"])
SEED = 1
SEARCHES = {name: (name, PROBLEM) for name in METHODS} | {
    "gamble": ("tuned", replace(PROBLEM, players=4))
}
"""The method and the problem of each stored search, by its name."""


class Lead(NamedTuple):
    """The tuned search against plain cooling. Each mean is a chain's best, averaged over chains."""

    speed: float
    """How many times as many boards it scores in a second."""
    boards: int
    tuned: float
    """After scoring `boards`."""
    plain_in_same_time: float
    plain_on_as_many_boards: float

    @property
    def from_speed(self) -> float:
        """The share of the lead that the plain sampler makes up if it is given as many boards."""
        gained = self.plain_in_same_time - self.plain_on_as_many_boards
        return gained / (self.plain_in_same_time - self.tuned)


@cache
def stored_result(name: str) -> SearchResult:
    """A stored search's chains. The means of their best boards are solved afresh."""
    (_, problem), runs = SEARCHES[name], map(Run.from_json, RUNS[name])
    return SearchResult(
        problem, [replace(run, best_mean=confirmed_mean(problem, run.best)) for run in runs]
    )


def found_game(name: str = "tuned") -> Game:
    """The best board of a stored search."""
    return stored_result(name).game


def tuned_lead() -> Lead:
    tuned, plain = stored_result("tuned"), stored_result("cooling")
    speed = tuned.boards_a_second / plain.boards_a_second
    boards = min(run.boards_scored for run in plain.runs)

    def average(result: SearchResult, scored: float) -> float:
        return fmean(run.best_after(scored) for run in result.runs)

    means = average(tuned, boards), average(plain, boards / speed), average(plain, boards)
    return Lead(speed, boards, *means)
