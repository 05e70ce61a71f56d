"""How soon the search reaches the best known board of `course`, in Chromium and as a command.

B is the time that the plain sampler takes to score 100,000 boards in the same browser. Seeds are
fresh, and each stops as soon as it reaches the record. Two longer studies run only if named:

    python benchmarks/search.py memory      a worker's memory over five minutes
    python benchmarks/search.py ablation    what resampling and each kind of move are worth
"""

import json
import math
import subprocess
import sys
from contextlib import suppress
from functools import partial
from random import SystemRandom
from statistics import fmean, median
from time import perf_counter
from unittest.mock import patch

from harness import Line, fresh_page, report
from playwright.sync_api import Page, TimeoutError
from threadpoolctl import threadpool_limits

from ladders import Game, preset
from ladders.cli.cores import cores, processes
from ladders.search import moves, run
from ladders.search.placement import Problem
from ladders.search.result import SearchResult
from support.browsers import run_python
from support.essay import open_running, settle

RECORD, FLOOR = 10.177203, 10.26
SEEDS = 20
MOST_SECONDS = 30
"""A slow baseline must not make the target easier, so a seed never gets more than this."""
ABLATION_SEEDS, ABLATION_BOARDS = range(1001, 1056), 68_000
RULES_STEPS = 16_000
"""Enough for a chain's first four coolings."""

FIGURE = '[data-figure="search"]'
BEST = f"Number(document.querySelector('{FIGURE} [data-mean]').dataset.mean)"
RATES = """
from ladders import preset
from ladders.search.placement import Problem
from ladders.search.run import Run, advance

problem = Problem(preset("course"))
runs = [advance(problem, Run(1, 0, name), seconds=5) for name in ("plain", "tuned")]
[run.boards_scored / run.seconds for run in runs]
"""


def fresh_seeds() -> list[int]:
    return SystemRandom().sample(range(2, 2**31), SEEDS)


def share_of_seeds(what: str, count: int, baseline: str, target: float) -> Line:
    return Line(what, f"{count} of {SEEDS}", baseline, f"{target:.0%}", count >= target * SEEDS)


def press(page: Page, label: str) -> None:
    page.locator(FIGURE).get_by_role("button", name=label, exact=True).click()
    settle(page)


def open_figure(page: Page) -> None:
    open_running(page)
    page.locator(FIGURE).get_by_text("Goal and seed").click()


def search_in_page(
    page: Page, seed: int, limit: float, goal: float = RECORD
) -> tuple[float, float]:
    """The best mean that the figure shows, and the seconds from Run until it reached the goal."""
    page.locator(FIGURE).get_by_role("textbox", name="The seed").fill(str(seed))
    settle(page)
    began, seconds = perf_counter(), math.inf
    press(page, "Run")
    with suppress(TimeoutError):
        left = limit - (perf_counter() - began)
        page.wait_for_function(f"{BEST} <= {goal}", timeout=1000 * left, polling=50)
        seconds = perf_counter() - began
    best = page.evaluate(BEST)
    press(page, "Pause")
    return best, seconds


def seconds_to_stop(page: Page) -> float:
    """From a click on Pause until the figure has been redrawn at rest."""
    press(page, "Resume")
    page.wait_for_timeout(700)
    script = """figure => new Promise(done => {
        const began = performance.now();
        figure.addEventListener("drawn", () => {
            if (figure.querySelector("[data-action=start]")) done(performance.now() - began);
        });
        figure.querySelector("[data-action=pause]").click();
    })"""
    return float(page.locator(FIGURE).evaluate(script)) / 1000


def in_chromium() -> list[Line]:
    with fresh_page() as page:
        open_figure(page)
        plain, tuned = run_python(page, RATES)
        limit = min(b := 100_000 / plain, MOST_SECONDS)
        bests, times = zip(*(search_in_page(page, s, limit) for s in fresh_seeds()), strict=True)
        stop = max(seconds_to_stop(page) for _ in range(10))
    floors, records = (sum(best <= goal for best in bests) for goal in (FLOOR, RECORD))
    allowed, usual = f"B = {b:.0f} s; {limit:.0f} s allowed", median(times)
    return [
        Line("Boards scored a second, one worker", f"{tuned:,.0f}", f"plain: {plain:,.0f}"),
        share_of_seeds(f"Seeds at {FLOOR} or less", floors, allowed, 0.9),
        share_of_seeds("Seeds at the record", records, allowed, 0.8),
        Line("To the record, median", f"{usual:.1f} s", allowed, "4 s", usual <= 4),
        Line("Pause, slowest of 10", f"{1000 * stop:.0f} ms", "", "100 ms", stop <= 0.1),
    ]


def as_a_command() -> list[Line]:
    def mean(seed: int, *flags: str) -> float:
        command = [sys.executable, "-m", "ladders.cli", "search", "course", "--seconds", "10"]
        output = subprocess.check_output([*command, "--seed", str(seed), "--json", *flags])
        return float(json.loads(output)["mean"])

    seeds = fresh_seeds()
    records = sum(mean(seed) <= RECORD for seed in seeds)
    baseline = f"plain ends at {mean(seeds[0], '--plain'):.2f}"
    return [share_of_seeds("At the record by the command, in 10 s", records, baseline, 0.8)]


def memory() -> list[Line]:
    """WebAssembly's memory never shrinks, so its size is the most that a worker ever needed."""
    with fresh_page() as page:
        open_figure(page)
        press(page, "Run")
        sizes = []
        for seconds in 30, 270:
            page.wait_for_timeout(1000 * seconds)
            sizes.append(page.workers[-1].evaluate("pyodide._module.HEAPU8.length") / 1e6)
    early, late = sizes
    baseline = f"{early:.0f} MB after 30 s"
    return [Line("A worker after five minutes", f"{late:.0f} MB", baseline, "flat", late == early)]


def ablation() -> list[Line]:
    """One cooling for each seed, from the same random board and for as many boards scored."""

    def cooling(seed: int) -> float:
        chain = run.Run(seed, coolings=1)
        while not chain.results:
            chain = run.advance(Problem(preset("course")), chain, steps=run.STAGE)
        return chain.results[0] or math.inf

    def study(name: str, *kinds: object, selection: float = run.SELECTION) -> Line:
        mixture = {kind: n for kind, n in moves.MIXTURE.items() if kind not in kinds}
        by_boards = property(lambda annealer: annealer.run.boards_scored / ABLATION_BOARDS)
        with (
            patch.object(moves, "MIXTURE", mixture),
            patch.object(run, "SELECTION", selection),
            patch.object(run._Annealer, "cooled", by_boards),
        ):
            means = [cooling(seed) for seed in ABLATION_SEEDS]
        floors, records = (sum(mean <= goal for mean in means) for goal in (FLOOR, RECORD))
        counts = f"of {len(means)}: {records} records, {floors} at {FLOOR}; mean {fmean(means):.3f}"
        return Line(name, counts)

    with threadpool_limits(1):
        return [
            study("Everything"),
            study("No slide", moves.slide),
            study("No push or pull", moves.push, moves.pull),
            study("No hop", moves.hop),
            study("No swap", moves.swap),
            study("No resampling", selection=0),
        ]


def rules() -> list[Line]:
    """The share of coolings that reach the best mean that any of them found.

    The baseline is the better of two plain chains, each with as much time as a tuned one.
    """

    def study(name: str, game: Game) -> Line:
        problem, seeds = Problem(game), fresh_seeds()
        with processes(cores()) as map_runs:
            chains = map(run.Run, seeds)
            tuned = list(map_runs(partial(run.advance, problem, steps=RULES_STEPS), chains))
            seconds = fmean(chain.seconds for chain in tuned)
            chains = (run.Run(seed, sampler="plain") for seed in seeds[:2])
            plain = list(map_runs(partial(run.advance, problem, seconds=seconds), chains))
        result = SearchResult(problem, tuned)
        hits, tries = result.agreeing(result.coolings), len(result.coolings)
        baseline = f"plain ends at {SearchResult(problem, plain).mean:.2f}"
        measured = f"{hits} of {tries} at {result.mean:.4f}"
        return Line(f"Coolings, {name}", measured, baseline, "1 in 3", 3 * hits >= tries)

    course = preset("course")
    return [
        study("course", course),
        study("2d6", course.replace(spinner="2d6")),
        study("spinner 12", course.replace(spinner=12)),
        study("exact finish", course.replace(finish="exact")),
    ]


if __name__ == "__main__":
    studies = {"memory": memory, "ablation": ablation, "rules": rules}
    for study in [studies[name] for name in sys.argv[1:]] or [in_chromium, as_a_command, rules]:
        report(*study())
