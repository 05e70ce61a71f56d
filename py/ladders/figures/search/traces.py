"""Every trial's progress on one chart. Work is counted in boards, which no device changes."""

import math
from collections.abc import Mapping

from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart, Idea, Label
from ladders.drawing.numbers import number, whole
from ladders.figures.search.trials import Outcome
from ladders.search.result import SearchResult
from ladders.search.run import Run

LEAST_DECADES = 6
ROUND_MEANS = (1, 1.5, 2, 3, 4, 5, 7)
LABEL_WIDTH, LABEL_HEIGHT = 20, 6.5
"""As percentages of the narrowest chart."""


def traces(
    shown: Outcome, others: list[Outcome], latest: Mapping[str, Outcome]
) -> tuple[Chart, list[Label]]:
    """The chart, and a name for the end of each method's `latest` line."""
    results = [outcome.result for outcome in (shown, *others)]
    chart = Chart("Each chain’s progress", _boards_axis(results), _mean_axis(results))
    bests = (f"{name}, {number(each.result.mean)}" for name, each in latest.items())
    chart.summary = f"The best means found: {'; '.join(bests) or 'none yet'}."
    for other in others:
        chart.faint_line(*_best_so_far(other.result.best_run), "quiet")
    for run in shown.result.runs:
        _, _, boards, _, _, means, _ = zip(*run.trace, strict=True)
        chart.faint_line(boards, means, "mean")
        chart.line(*_best_so_far(run), "mean")
    if target := shown.result.problem.target:
        chart.line([chart.x.low, chart.x.high], target, "ink", "Target", dashed=True)
    _tabulate(chart, shown, latest)
    ends = (_end(chart, each, "mean" if each == shown else "quiet") for each in latest.values())
    return chart, _apart(sorted(ends, key=lambda label: -label.y))


def _best_so_far(run: Run) -> tuple[list[int], list[float]]:
    boards = [*(row.boards_scored for row in run.trace), run.boards_scored]
    return boards, list(map(run.best_after, boards))


def _boards_axis(results: list[SearchResult]) -> Axis:
    """It grows tenfold when it is nearly full, and otherwise keeps still."""
    most = max(run.boards_scored for result in results for run in result.runs)
    decades = max(math.ceil(math.log10(3 * most)), LEAST_DECADES)
    ticks = [10**decade for decade in range(0, decades + 1, 1 + (decades > LEAST_DECADES))]
    return Axis("Boards scored", 1, 10**decades, log=True, at=ticks)


def _mean_axis(results: list[SearchResult]) -> Axis:
    """Between round numbers that hold the start, every best mean and the target."""
    rows = (row for result in results for run in result.runs for row in run.trace)
    means = [row.best_mean for row in rows if row.best_mean]
    means += [result.mean for result in results if result.found]
    means += [target] if (target := results[0].problem.target) else []
    least, most = min(means, default=10), max(means, default=100)
    rounds = [mean * 10**power for power in range(13) for mean in ROUND_MEANS]
    low = max((mean for mean in rounds if mean <= least), default=1)
    high = min(mean for mean in rounds if mean > most)
    ticks = [mean for mean in rounds if low <= mean <= high]
    return Axis("Mean turns", low, high, log=True, at=ticks if len(ticks) < 9 else None)


def _tabulate(chart: Chart, shown: Outcome, latest: Mapping[str, Outcome]) -> None:
    def best(outcome: Outcome, boards: int) -> float:
        runs = outcome.result.runs
        if boards > max(run.boards_scored for run in runs):
            return math.nan
        return min((run.best_after(boards) for run in runs), key=outcome.result.problem.cost)

    marks = [n * 10**power for power in range(round(math.log10(chart.x.high))) for n in (1, 3)]
    columns = {"Boards scored": list(map(whole, marks))}
    for name, outcome in latest.items():
        columns[name.title()] = [number(best(outcome, boards)) for boards in marks]
    chart.tabulate(marks, [best(shown, boards) for boards in marks], columns)


def _end(chart: Chart, outcome: Outcome, idea: Idea) -> Label:
    across = float(chart.x.percent(outcome.result.best_run.boards_scored))
    down = 100 - float(chart.y.percent(outcome.result.mean))
    return Label(round(across, 1), round(down, 1), outcome.method, idea, "start")


def _apart(labels: list[Label]) -> list[Label]:
    """Labels, given from the bottom up, each raised until it clears those below it."""
    placed: list[Label] = []
    for label in labels:
        below = (other.y for other in placed if abs(other.x - label.x) < LABEL_WIDTH)
        placed.append(label._replace(y=min([label.y, *(y - LABEL_HEIGHT for y in below)])))
    return placed
