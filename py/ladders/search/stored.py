"""A stored search, for the page to show until the reader runs one. The search never reads it."""

from functools import cache

from ladders.game.presets import PRESETS
from ladders.game.rules import Game
from ladders.search.placement import Problem
from ladders.search.run import Run, confirmed_mean
from ladders.search.stored_race import RUNS

_PROBLEM = Problem(PRESETS["course"])

FOUND_SEED: int = RUNS[0]["seed"]


def found_game() -> Game:
    """The best board of the stored tuned run."""
    return _PROBLEM.game_with(RUNS[0]["best"])


@cache
def stored_runs() -> list[Run]:
    """A tuned run and a plain one. The means of their best boards are solved, not stored."""
    return [Run(**run, best_mean=confirmed_mean(_PROBLEM, run["best"])) for run in RUNS]
