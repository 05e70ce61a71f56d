"""The mean against the size of the spinner, split into the approach and the wait to finish."""

import math
from dataclasses import dataclass

import numpy as np

from ladders.analysis.chain import chain
from ladders.analysis.spinners import LARGEST, best_spinner, can_play, sweep
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart, Idea
from ladders.drawing.numbers import number
from ladders.figures.shared.pinned import ComparingFigure
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.markov.arrays import Curve
from ladders.page.figure import Context, view

USUAL_LARGEST = 30
HIGHEST_LINEAR = 500
"""A curve that goes higher gets a logarithmic axis, or its valley would look flat."""
THINNEST_LABELLED = 12
"""A band has room for its name if it takes this percentage of the chart's height."""


@dataclass
class Spinner(ComparingFigure):
    title = "The size of the spinner"

    wide: bool = view(False, "Whether the chart runs to the largest spinner")

    @property
    def sizes(self) -> range:
        is_wide = self.wide or (_size(self.game) or 0) > USUAL_LARGEST
        return range(1, (LARGEST if is_wide else USUAL_LARGEST) + 1)

    def draw(self) -> Context:
        game, best = self.game, best_spinner(self.game)
        return {
            "solved": chain(game),
            "size": _size(game),
            "smallest": next((size for size in self.sizes if can_play(game, size)), 1),
            "best": best,
            "best_mean": sweep(game, best)[best] if best else None,
            "pinned": chain(self.pin.game) if self.pin else None,
            "curve": self._curve(best),
        }

    def follow(self, previous: Settings) -> None:
        # Once wide, stay wide: a slider must not change its range while it is held.
        self.wide = self.sizes[-1] == LARGEST

    def _curve(self, best: int | None) -> Chart:
        game, pin, sizes = self.game, self.pin, self.sizes
        means = self._means(game)
        # The approach ends at the first spin that reaches or passes the last square.
        approach = self._means(game.replace(finish="overshoot"))
        pinned = self._means(pin.game) if pin else means
        step = 5 if len(sizes) == USUAL_LARGEST else 20
        across = Axis("Spinner size", 1, sizes[-1], at=[1, *sizes[step - 1 :: step]])
        chart = Chart("The mean with each spinner", across, _mean_axis(means, approach, pinned))
        chart.summary = (
            f"The best size up to {LARGEST} is {best}." if best else "No size is sure to finish."
        )
        _add_acts(chart, means, approach)
        columns = {
            "Spinner size": list(map(str, sizes)),
            "Mean": _cells(game, means),
            "Approach": _cells(game, approach),
        }
        if pin:
            chart.line(sizes, pinned, "quiet", pin.label, dashed=True)
            _mark_own_size(chart, pin.game, pinned, "quiet")
            columns["Pinned"] = _cells(pin.game, pinned)
        chart.line(sizes, means, "mean", "Mean")
        if len(sizes) == USUAL_LARGEST:
            chart.dots(sizes, means, "mean")
        _mark_own_size(chart, game, means, "mean")
        _mark_endless(chart, game, means)
        if best:
            chart.landmark(best, f"best: {best}", "mean")
        chart.tabulate(sizes, means, columns)
        return chart

    def _means(self, game: Game) -> Curve:
        return sweep(game, self.sizes[-1])[1:]


def _size(game: Game) -> int | None:
    """The size of a game's spinner; None for dice or a list of faces."""
    return game.spinner.highest if game.spinner.is_plain else None


def _add_acts(chart: Chart, means: Curve, approach: Curve) -> None:
    """Two bands under the curve, each named where it has room."""
    sizes, floor = np.arange(1, len(means) + 1), np.full(len(means), chart.y.low)
    ends = np.isfinite(means)
    acts: list[tuple[str, Idea, Curve, Curve, int]] = [
        ("approach", "quiet", floor, approach, len(sizes) // 5),
        ("wait", "mean", approach, means, 5 * len(sizes) // 6),
    ]
    for name, idea, lows, highs, at in acts:
        chart.band(sizes[ends], lows[ends], highs[ends], idea)
        if ends[at] and chart.y.percent(highs[at]) - chart.y.percent(lows[at]) > THINNEST_LABELLED:
            chart.note(sizes[at], lows[at], name, "ink" if idea == "quiet" else idea)
    chart.faint_line(sizes, approach, "quiet")


def _mark_own_size(chart: Chart, game: Game, means: Curve, idea: Idea) -> None:
    if (size := _size(game)) and size <= len(means):
        chart.dots([size], [min(means[size - 1], chart.y.high)], idea, large=True)


def _mark_endless(chart: Chart, game: Game, means: Curve) -> None:
    """Infinite means go on the chart's top edge."""
    infinite = (np.flatnonzero(np.isinf(means)) + 1).tolist()
    if endless := [size for size in infinite if can_play(game, size)]:
        chart.dots(endless, chart.y.high, "ink")
        has_a_chance = chain(game.replace(spinner=endless[-1])).finish_probability > 0
        chart.landmark(endless[-1], "may never end" if has_a_chance else "never ends", "ink")


def _mean_axis(*curves: Curve) -> Axis:
    means = np.concatenate(curves)
    means = means[np.isfinite(means)]
    low, high = float(means.min(initial=np.inf)), float(means.max(initial=1))
    if high > HIGHEST_LINEAR:
        return Axis("Mean turns (log scale)", low / 2, high * 4, log=True)
    return Axis("Mean turns", 0, 1.12 * high)


def _cells(game: Game, means: Curve) -> list[str]:
    return [
        number(mean) if math.isfinite(mean) or can_play(game, size) else "not allowed"
        for size, mean in enumerate(means.tolist(), 1)
    ]
