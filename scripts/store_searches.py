"""Run the searches that the page shows at rest, and store them. Do so whenever a sampler changes.

    python scripts/store_searches.py [NAME…]

All of them take several minutes. The methods' speeds are compared, so store them on one machine.
"""

import sys
from dataclasses import replace
from pathlib import Path
from time import process_time
from unittest.mock import patch

from threadpoolctl import threadpool_limits

from ladders.search.methods import METHODS
from ladders.search.placement import Problem
from ladders.search.run import STAGE, Run, advance
from ladders.search.stored import SEARCHES, SEED
from ladders.search.stored_runs import RUNS

BOARDS = {"greedy": 20_000, "cold": 20_000, "hot": 20_000, "cooling": 100_000}
TUNED_BOARDS = 300_000
FILE = Path(__file__).parents[1] / "py/ladders/search/stored_runs.py"
HEADING = '''"""Each stored search's chains as JSON, written by scripts/store_searches.py."""

RUNS = '''


def finished(problem: Problem, run: Run, boards: int) -> Run:
    """The run after scoring so many boards, less its walkers and the digits that nothing shows."""
    while run.boards_scored < boards:
        run = advance(problem, run, steps=STAGE)
    trace = [row._replace(best_mean=round(row.best_mean or 0, 4)) for row in run.trace]
    return replace(run, starts=[], means=[], leader=[], trace=trace)


if __name__ == "__main__":
    # Processor time, so that a busy machine does not bend the comparison.
    with threadpool_limits(1), patch("ladders.search.run.perf_counter", process_time):
        for name in sys.argv[1:] or SEARCHES:
            method, problem = SEARCHES[name]
            runs, boards = METHODS[method].new_runs(problem, SEED), BOARDS.get(method, TUNED_BOARDS)
            RUNS[name] = [finished(problem, run, boards).to_json() for run in runs]
    lines = (
        f'    "{name}": [\n' + "".join(f"        {run!r},\n" for run in runs) + "    ],\n"
        for name, runs in RUNS.items()
    )
    FILE.write_text(HEADING + "{\n" + "".join(lines) + "}\n", encoding="utf-8")
