"""Run the race that the static page shows, and store it. Do so whenever a sampler changes."""

import math
import subprocess
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from ladders.game.presets import PRESETS
from ladders.search.placement import Problem
from ladders.search.run import Run, advance

SEED = 1
STEPS = 20_000
FILE = Path(__file__).parents[1] / "py/ladders/search/stored_race.py"
HEADING = '''"""A race on `course`, written by scripts/store_race.py. See stored.py."""

from typing import Any

RUNS: list[dict[str, Any]] = '''


def stored(run: Run) -> dict[str, object]:
    """What the figure shows of a run."""
    kept = {name: vars(run)[name] for name in ("seed", "sampler", "steps", "boards_scored", "best")}
    return kept | {
        "seconds": round(run.seconds, 3),
        "results": [round(mean or math.inf, 4) for mean in run.results],
        "trace": [tuple(round(value or 0, 4) for value in point) for point in run.trace],
    }


if __name__ == "__main__":
    problem = Problem(PRESETS["course"])
    with threadpool_limits(1):
        tuned = advance(problem, Run(SEED), STEPS)
        plain = advance(problem, Run(SEED, sampler="plain"), seconds=tuned.seconds)
    FILE.write_text(HEADING + repr([stored(tuned), stored(plain)]), encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", FILE], check=True)
