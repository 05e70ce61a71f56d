"""`plot`, in the console and in a chapter: a chart of any numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike, NDArray

from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart, Idea
from ladders.drawing.numbers import compact
from ladders.errors import GameError, quoted
from ladders.page.templating import render

Numbers = NDArray[np.float64]

IDEAS: tuple[Idea, ...] = ("exact", "simulated", "mean", "ladder", "chute", "quiet")
MOST_POINTS = 2_000
MOST_ROWS = 200


def plotted(
    x: ArrayLike | Mapping[str, ArrayLike],
    y: ArrayLike | Mapping[str, ArrayLike] | None = None,
    *,
    kind: str = "line",
    title: str = "",
    xlabel: str = "x",
    ylabel: str = "y",
    log: bool = False,
) -> Markup:
    """Draw y against x, as a "line", "bars" or "dots". `plot(y)` counts x from 0.

    For several curves, y is a dictionary of them by name. `log` applies to y.
    """
    if kind not in ("line", "bars", "dots"):
        raise GameError(f"The kind must be line, bars or dots, not {quoted(kind)}.")
    given = x if y is None else y
    named = given if isinstance(given, Mapping) else {ylabel: given}
    curves = {str(name): numbers_in(values, "y") for name, values in named.items()}
    if not 1 <= len(curves) <= len(IDEAS):
        raise GameError(f"A chart takes 1 to {len(IDEAS)} curves, not {len(curves)}.")
    xs = (
        np.arange(len(next(iter(curves.values()))), dtype=float)
        if y is None
        else numbers_in(x, "x")
    )
    for ys in curves.values():
        if len(ys) != len(xs):
            raise GameError(f"There are {len(xs):,} values of x, but {len(ys):,} of y.")
    across = _across(str(xlabel), xs, kind)
    up = _up(str(ylabel), np.concatenate([*curves.values()]), log)
    chart = Chart(str(title or f"{ylabel} against {xlabel}"), across, up)
    return _chart(chart, xs, curves, kind)


def numbers_in(values: Any, name: str) -> Numbers:
    try:
        numbers = np.asarray(values if isinstance(values, np.ndarray) else list(values), float)
    except (TypeError, ValueError):
        raise GameError(f"{name} must be a list of numbers, not {quoted(values)}.") from None
    if numbers.ndim != 1:
        raise GameError(
            f"{name} must be one list of numbers, not an array of shape {numbers.shape}."
        )
    return numbers


def _extent(values: Numbers) -> tuple[float, float]:
    finite = values[np.isfinite(values)]
    if not len(finite):
        raise GameError("There is nothing to plot: no value is finite, or above 0 on a log scale.")
    return float(finite.min()), float(finite.max())


def _spacing(xs: Numbers) -> float:
    gaps = np.diff(np.sort(xs[np.isfinite(xs)]))
    return float(gaps[gaps > 0].min()) if (gaps > 0).any() else 1.0


def _across(label: str, xs: Numbers, kind: str) -> Axis:
    low, high = _extent(xs)
    margin = _spacing(xs) / 2 if kind == "bars" or low == high else 0
    return Axis(label, low - margin, high + margin, whole=bool((xs == xs.round()).all()))


def _up(label: str, ys: Numbers, log: bool) -> Axis:
    if log:
        low, high = _extent(ys[ys > 0])
        return Axis(label, low / 1.5, high * 1.5, log=True)
    low, high = _extent(ys)
    return Axis(label, -round_up(-low) if low < 0 else 0, 0 if high < 0 else round_up(high))


def _chart(chart: Chart, xs: Numbers, curves: dict[str, Numbers], kind: str) -> Markup:
    for index, (name, ys) in enumerate(curves.items()):
        idea, label = IDEAS[index], name if len(curves) > 1 else ""
        drawn = np.flatnonzero(np.isfinite(xs) & np.isfinite(ys) & ((ys > 0) | (not chart.y.log)))
        kept = drawn[_spread(len(drawn), MOST_POINTS) if kind == "dots" else _outline(ys[drawn])]
        if kind == "line":
            chart.line(xs[kept], ys[kept], idea, label, dashed=index % 2 == 1)
        elif kind == "dots":
            chart.dots(xs[kept], ys[kept], idea, label)
        else:
            width = 0.85 * _spacing(xs) * max(1, len(drawn) / MOST_POINTS * 2) / len(curves)
            beside = (index - (len(curves) - 1) / 2) * width
            chart.bars(xs[kept] + beside, ys[kept], idea, label, width)
    placed = np.flatnonzero(np.isfinite(xs))
    rows = placed[_spread(len(placed), MOST_ROWS)]
    columns = {chart.x.label: xs} | curves
    table = {name: [written(value) for value in values[rows]] for name, values in columns.items()}
    chart.tabulate(xs[rows], next(iter(curves.values()))[rows], dict(table))
    low, high = (compact(end) for end in _extent(xs))
    chart.summary = f"{', '.join(curves)} against {chart.x.label}, from {low} to {high}."
    return render("parts/shown.html", subject=chart)


def _spread(count: int, most: int) -> NDArray[np.intp]:
    """At most `most` evenly spaced places among `count`."""
    return np.arange(0, count, max(1, -(-count // most)))


def _outline(ys: Numbers) -> NDArray[np.intp]:
    """The lowest and highest point of each short stretch, so that thinning loses no spike."""
    if len(ys) <= MOST_POINTS:
        return np.arange(len(ys))
    stretches = np.array_split(np.arange(len(ys)), MOST_POINTS // 2)
    extremes = {int(s[pick(ys[s])]) for s in stretches for pick in (np.argmin, np.argmax)}
    return np.array(sorted(extremes))


def written(value: float) -> str:
    return f"{value:,.6g}".replace("-", "−").replace("inf", "∞").replace("nan", "—")
