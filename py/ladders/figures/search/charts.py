"""The search figure's diagnostics. The samplers race by computing time, which is fair to both."""

import math
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import groupby

from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart, Idea
from ladders.drawing.numbers import compact_percent, number, percent
from ladders.search.result import SearchResult
from ladders.search.run import HOT, Point, Run

Curve = tuple[list[float], list[float]]

LEAST_SECONDS = 5
TABLE_ROWS = 24
TALLY_ROWS = 4


def trace(tuned: SearchResult, plain: SearchResult) -> Chart:
    """Each chain's best walker, and the best board found so far."""
    axis = _mean_axis(tuned, plain)
    chart = Chart("The race", _time_axis(tuned, plain), axis)
    chart.summary = f"The tuned search's best mean is {number(tuned.mean, 4)}."
    if plain.runs:
        chart.summary += f" The plain sampler's is {number(plain.mean, 4)}."
    rivals: list[tuple[SearchResult, str, Idea]]
    rivals = [(plain, "Plain", "simulated"), (tuned, "Tuned", "mean")]
    for result, name, idea in rivals:
        for run in result.runs:
            means = [(point.seconds, point.mean) for point in run.trace]
            for piece in _pieces(axis, means):
                chart.faint_line(*piece, idea)
        if result.runs:
            bests = [(seconds, _best_by(result, seconds)) for seconds in _moments(result)]
            # The best never gets worse, so once on the chart it stays there.
            xs, ys = next(_pieces(axis, bests), ([], []))
            chart.line(xs, ys, idea, name, dashed=result is plain)
    moments = _some(_moments(tuned))
    columns = {"Seconds": [number(seconds) for seconds in moments]}
    for name, result in ("Best, tuned", tuned), ("Best, plain", plain):
        if result.runs:
            columns[name] = [number(_best_by(result, seconds), 4) for seconds in moments]
    chart.tabulate(moments, [_best_by(tuned, seconds) for seconds in moments], columns)
    return chart


def temperatures(tuned: SearchResult, plain: SearchResult) -> Chart:
    problem, start = tuned.problem, tuned.runs[0].trace[0]
    top = round_up(2 * HOT * (problem.target or min(tuned.mean, start.mean)) / len(problem.lengths))
    axis = Axis("Turns", 0, top, at=(0, top / 2, top))
    return _gauge("Temperature", axis, tuned, plain, lambda p: p.temperature, _three_decimals)


def acceptance(tuned: SearchResult, plain: SearchResult) -> Chart:
    axis = Axis("Of proposals", 0, 0.5, compact_percent, at=(0, 0.25, 0.5))
    return _gauge("Accepted", axis, tuned, plain, lambda point: point.acceptance, percent)


def tallies(tuned: SearchResult) -> list[tuple[str, int]]:
    """How many coolings ended on each mean, best first, with the rest in the last row."""
    labels = (number(mean, 3) for mean in tuned.coolings)
    rows = [(label, len(list(alike))) for label, alike in groupby(labels)]
    if len(rows) > TALLY_ROWS:
        rows[TALLY_ROWS - 1 :] = [("worse", sum(count for _, count in rows[TALLY_ROWS - 1 :]))]
    return rows


def _gauge(
    title: str,
    axis: Axis,
    tuned: SearchResult,
    plain: SearchResult,
    read: Callable[[Point], float],
    write: Callable[[float], str],
) -> Chart:
    """One reading of the first tuned chain, and of the plain one."""
    chart, points = Chart(title, _time_axis(tuned, plain), axis), tuned.runs[0].trace
    chart.summary = f"The first tuned chain's latest reading is {write(read(points[-1]))}."
    for run in plain.runs:
        chart.line(_seconds(run), list(map(read, run.trace)), "simulated", dashed=True)
    chart.line(_seconds(tuned.runs[0]), list(map(read, points)), "mean")
    seconds, readings = _some(_seconds(tuned.runs[0])), _some(list(map(read, points)))
    columns = {"Seconds": list(map(number, seconds)), title: list(map(write, readings))}
    chart.tabulate(seconds, readings, columns)
    return chart


def _time_axis(*results: SearchResult) -> Axis:
    """It doubles when it is full, and otherwise keeps still."""
    longest = max(run.seconds for result in results for run in result.runs)
    end = LEAST_SECONDS * 2 ** math.ceil(math.log2(max(longest / LEAST_SECONDS, 1)))
    return Axis("Seconds of computing", 0, end, at=[end * fifth / 5 for fifth in range(6)])


def _mean_axis(*results: SearchResult) -> Axis:
    """Close round the best, where the race is decided."""
    if target := results[0].problem.target:
        return Axis("Mean turns", 0.9 * target, 1.1 * target)
    best = min(result.mean for result in results)
    if best == math.inf:
        return Axis("Mean turns", 0, 100)
    unit = 10 ** math.floor(math.log10(best / 5))
    low = unit * math.floor(best / unit)
    return Axis("Mean turns", low, 1.6 * low)


def _pieces(axis: Axis, points: list[tuple[float, float]]) -> Iterator[Curve]:
    """The parts of a curve that lie on the chart, each from the point just before it."""
    on_chart = [axis.low <= y <= axis.high for _, y in points]
    for shown, places in groupby(range(len(points)), key=on_chart.__getitem__):
        if shown:
            first, *rest = places
            piece = points[max(first - 1, 0) : first + len(rest) + 1]
            yield [x for x, _ in piece], [y for _, y in piece]


def _moments(result: SearchResult) -> list[float]:
    """When some chain's best changed, and now."""
    moments = {max(run.seconds for run in result.runs)}
    for run in result.runs:
        for _, alike in groupby(run.trace, key=lambda point: point.best_mean):
            first, *rest = alike
            moments.update(point.seconds for point in (first, *rest[-1:]))
    return sorted(moments)


def _best_by(result: SearchResult, seconds: float) -> float:
    """The best that any chain had found by then."""
    means = []
    for run in result.runs:
        latest = run.trace[bisect(run.trace, seconds, key=lambda point: point.seconds) - 1]
        means.append((run if seconds >= run.seconds else latest).best_mean or math.inf)
    return min(means, key=result.problem.cost)


def _seconds(run: Run) -> list[float]:
    return [point.seconds for point in run.trace]


def _some(values: list[float]) -> list[float]:
    """Enough for a table, always with the last."""
    return values[:: -math.ceil(len(values) / TABLE_ROWS)][::-1]


def _three_decimals(value: float) -> str:
    return number(value, 3)
