"""How soon the search for several players comes within 0.5% of the best known board of `course`.

Seeds are fresh, and each stops as soon as it gets there. To run one half:

    python benchmarks/search_players.py command
    python benchmarks/search_players.py page
"""

import math
import sys
from importlib import import_module
from statistics import median
from time import perf_counter
from unittest.mock import patch

from harness import Line, fresh_page, report

from ladders import preset
from ladders.search.placement import Problem
from ladders.search.result import SearchResult
from ladders.search.run import Run
from search import FIGURE, fresh_seeds, open_figure, search_in_page
from support.essay import settle

command = import_module("ladders.cli.search")  # In `ladders.cli`, that name is the function.

GOALS = {2: 1.005 * 7.044641, 4: 1.005 * 4.764168}
SEEDS = 10
SECONDS = 20
PAGE_SECONDS = 30
"""A seed in the page may run past the target, so that a median that misses it is still known."""


def by_command(players: int, seed: int, sampler: str) -> tuple[float, float]:
    """The best mean from the command's own loop and workers, and the seconds to the goal."""

    def interrupt_at_goal(result: SearchResult) -> str:
        if result.mean_rounds <= GOALS[players]:
            raise KeyboardInterrupt
        return ""

    runs = [Run(seed, chain, sampler) for chain in range(command._chains(None))]
    start, began = SearchResult(Problem(preset("course"), players=players), runs), perf_counter()
    with patch.object(command, "_remark", interrupt_at_goal):
        result, is_reached = command._search(start, SECONDS, math.inf)
    if is_reached and result.mean_rounds > GOALS[players]:
        raise KeyboardInterrupt  # It was a real Ctrl-C.
    return result.mean_rounds, perf_counter() - began if is_reached else math.inf


def as_a_command(players: int) -> Line:
    seeds = fresh_seeds()[:SEEDS]
    times = [by_command(players, seed, "tuned")[1] for seed in seeds]
    count = sum(seconds <= SECONDS for seconds in times)
    return Line(
        f"{players} players, by the command in {SECONDS} s",
        f"{count} of {SEEDS}; median {median(times):.1f} s",
        f"plain ends at {by_command(players, seeds[0], 'plain')[0]:.2f}",
        "80%",
        count >= 0.8 * SEEDS,
    )


def in_chromium(players: int) -> Line:
    seeds, goal = fresh_seeds()[:SEEDS], GOALS[players]
    with fresh_page() as page:
        open_figure(page)
        figure = page.locator(FIGURE)
        figure.get_by_role("radio", name="Fewest rounds").check()
        figure.get_by_role("textbox", name="The players").fill(str(players))
        settle(page)
        times = [search_in_page(page, seed, PAGE_SECONDS, goal)[1] for seed in seeds]
        figure.get_by_role("radio", name="Cooling").check()
        plain, _ = search_in_page(page, seeds[0], SECONDS, goal)
    return Line(
        f"{players} players, in the figure, median",
        f"{median(times):.1f} s; {sum(each <= SECONDS for each in times)} of {SEEDS} in time",
        f"plain ends at {plain:.2f}",
        f"{SECONDS} s",
        median(times) <= SECONDS,
    )


if __name__ == "__main__":
    studies = {"command": as_a_command, "page": in_chromium}
    for name in sys.argv[1:] or studies:
        report(*map(studies[name], GOALS))
