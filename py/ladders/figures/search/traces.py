"""Every trial's progress on one chart. Work is counted in boards, which no device changes."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import number, whole
from ladders.figures.search.trials import Outcome
from ladders.search.result import SearchResult
from ladders.search.run import Run, TraceRow

LEAST_DECADES = 6
ROUND_MEANS = (1, 1.5, 2, 3, 4, 5, 7)
GUTTER = 6
"""The axis runs on by this factor, to leave room for the methods' names."""
LINE_HEIGHT = 6


class Label(NamedTuple):
    """A method, the end of its line, and the place for its name, in percentages of the chart."""

    method: str
    end_x: float
    end_y: float
    x: float
    y: float


def traces(
    shown: Outcome, others: list[Outcome], latest: Mapping[str, Outcome]
) -> tuple[Chart, list[Label]]:
    """The chart, and a name for the end of each method's `latest` line."""
    results = [outcome.result for outcome in (shown, *others)]
    chart = Chart("Each chain’s progress", _boards_axis(results), _mean_axis(results))
    bests = (f"{name}, {number(each.result.mean_rounds)}" for name, each in latest.items())
    chart.summary = f"The best means found: {'; '.join(bests) or 'none yet'}."
    for other in others:
        chart.faint_line(*_best_so_far(other.result.best_run), "quiet")
    for run in shown.result.runs:
        if run.held_at is not None:  # The rows are too far apart to follow many coolings.
            boards, means = zip(*((row.boards_scored, row.mean) for row in run.trace), strict=True)
            chart.faint_line(boards, means, "mean")
        chart.line(*_best_so_far(run), "mean")
    chart.dots([1], shown.result.runs[0].best_after(1), "mean")
    if target := shown.result.problem.target:
        chart.line([1, chart.x.high / GUTTER], target, "ink", "Target", dashed=True)
    _tabulate(chart, shown, latest)
    return chart, _names(chart, latest.values())


def _best_so_far(run: Run) -> tuple[list[int], list[float]]:
    rows: list[TraceRow | Run] = [*run.trace, run]
    return [row.boards_scored for row in rows], [row.best_mean or math.inf for row in rows]


def _boards_axis(results: list[SearchResult]) -> Axis:
    """A logarithmic axis that grows tenfold when it is full, and otherwise keeps still."""
    most = max(run.boards_scored for result in results for run in result.runs)
    decades = max(math.ceil(math.log10(most)), LEAST_DECADES)
    ticks = [10**decade for decade in range(0, decades + 1, 1 + (decades > LEAST_DECADES))]
    return Axis("Boards scored", 1, GUTTER * 10**decades, log=True, at=ticks)


def _mean_axis(results: list[SearchResult]) -> Axis:
    """A logarithmic axis between round numbers, holding the start, every best and the target."""
    rows = (row for result in results for run in result.runs for row in run.trace)
    means = [row.best_mean for row in rows if row.best_mean]
    means += [result.mean_rounds for result in results if result.found]
    means += [target] if (target := results[0].problem.target) else []
    least, most = min(means, default=10), max(means, default=100)
    rounds = [mean * 10**power for power in range(13) for mean in ROUND_MEANS]
    low = max((mean for mean in rounds if mean <= least), default=1)
    high = min(mean for mean in rounds if mean > most)
    ticks = [mean for mean in rounds if low <= mean <= high]
    return Axis(
        f"Mean {results[0].problem.unit}", low, high, log=True, at=ticks if len(ticks) < 9 else None
    )


def _tabulate(chart: Chart, shown: Outcome, latest: Mapping[str, Outcome]) -> None:
    def best(outcome: Outcome, boards: int) -> float:
        runs = outcome.result.runs
        if boards > max(run.boards_scored for run in runs):
            return math.nan
        return min((run.best_after(boards) for run in runs), key=outcome.result.problem.cost)

    marks = [n * 10**power for power in range(int(math.log10(chart.x.high))) for n in (1, 3)]
    columns = {"Boards scored": list(map(whole, marks))}
    for name, outcome in latest.items():
        columns[name.title()] = [number(best(outcome, boards)) for boards in marks]
    chart.tabulate(marks, [best(shown, boards) for boards in marks], columns)


def _names(chart: Chart, outcomes: Iterable[Outcome]) -> list[Label]:
    """Where the methods' names go. From the lowest up, each is raised clear of the last."""
    names: list[Label] = []
    for outcome in sorted(outcomes, key=lambda outcome: outcome.result.mean_rounds):
        across = round(float(chart.x.percent(outcome.result.best_run.boards_scored)), 1)
        down = round(100 - float(chart.y.percent(outcome.result.mean_rounds)), 1)
        clear = names[-1].y - LINE_HEIGHT if names else 100 - LINE_HEIGHT / 2
        x = round(float(chart.x.percent(chart.x.high / GUTTER)), 1)
        names.append(Label(outcome.method, across, down, x, min(down, clear)))
    # Lines that end near the top would push their names off the chart.
    drop = max([0, *(-name.y for name in names)])
    return [name._replace(y=round(name.y + drop, 1)) for name in names]
