"""A trial is one method's chains, on one problem, from one seed. The figure keeps every trial."""

from functools import lru_cache
from typing import NamedTuple, TypedDict

from ladders.figures.shared.puzzle import problem_from_query, problem_to_query
from ladders.search.methods import METHODS
from ladders.search.placement import Problem
from ladders.search.result import SearchResult
from ladders.search.run import Run, advance
from ladders.search.stored import SEARCHES, stored_result

SLICE_SECONDS = 0.03


class Trial(TypedDict):
    """The problem and the runs are JSON, so that a trial at rest costs a redraw nothing."""

    problem: str
    method: str
    seed: int
    runs: list[str]


class Outcome(NamedTuple):
    """What a trial has found so far."""

    method: str
    result: SearchResult
    is_stored: bool = False

    @property
    def seed(self) -> int:
        return self.result.runs[0].seed


_run = lru_cache(maxsize=64)(Run.from_json)


def new_trial(problem: Problem, method: str, seed: int) -> Trial:
    runs = [run.to_json() for run in METHODS[method].new_runs(problem, seed)]
    return Trial(problem=problem_to_query(problem), method=method, seed=seed, runs=runs)


def next_slice(problem: str, run: str) -> str:
    """One chain, a little further on. This is the work of the search's own workers."""
    return advance(problem_from_query(problem), Run.from_json(run), seconds=SLICE_SECONDS).to_json()


def outcomes(problem: Problem, trials: list[Trial]) -> list[Outcome]:
    """The outcomes for one problem: any stored ones, then the trials', oldest first."""
    stored = [
        Outcome(method, stored_result(name), True)
        for name, (method, searched) in SEARCHES.items()
        if searched == problem
    ]
    return stored + [
        Outcome(trial["method"], SearchResult(problem, list(map(_run, trial["runs"]))))
        for trial in trials
        if problem_from_query(trial["problem"]) == problem
    ]
