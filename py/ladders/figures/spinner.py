"""The mean against the size of the spinner: on the page's board, and on an empty one."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.chain import chain
from ladders.analysis.spinners import LARGEST, best_spinner, empty_board_estimate, sweep
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import number
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.markov.arrays import Curve
from ladders.views.figure import Context, Figure

USUAL_LARGEST = 30
HIGHEST_LINEAR = 500
"""A curve that goes higher gets a logarithmic axis, or its valley would look flat."""


@dataclass
class Spinner(Figure):
    title = "The size of the spinner"

    wide: bool = False
    """Whether the charts run to the largest spinner."""

    @property
    def size(self) -> int | None:
        """The page's spinner, unless it is dice or a list of faces."""
        return self.game.spinner.highest if self.game.spinner.is_plain else None

    @property
    def largest(self) -> int:
        return LARGEST if self.wide or (self.size or 0) > USUAL_LARGEST else USUAL_LARGEST

    def draw(self) -> Context:
        game, best = self.game, best_spinner(self.game)
        squares, size = game.board.size - game.board.start, game.spinner.highest
        empty = Game(game.board.with_jumps([]), size)
        return {
            "alone": chain(game),
            "best": best,
            "best_mean": sweep(game, best)[best] if best else None,
            "sizes": self._sizes(best),
            "without_jumps": self._without_jumps(empty, squares),
            "empty": empty,
            "size": size,
            "estimate": empty_board_estimate(squares, size),
            "empty_mean": sweep(empty, size)[size],
        }

    def follow(self, previous: Settings) -> None:
        # Once wide, stay wide: a slider must not change its range while it is held.
        self.wide = self.largest == LARGEST

    def _sizes(self, best: int | None) -> Chart:
        game = self.game
        other = game.replace(finish="exact" if game.finish == "overshoot" else "overshoot")
        means, others = sweep(game, self.largest)[1:], sweep(other, self.largest)[1:]
        sizes = np.arange(1, self.largest + 1)
        chart = Chart("On this board", self._size_axis(), _mean_axis(means, others))
        self._add_means(chart, means, f"{game.finish.capitalize()} finish")
        chart.line(sizes, others, "quiet", other.finish.capitalize(), dashed=True)
        chart.summary = "No size is sure to finish."
        if best:
            chart.summary = f"The best size up to {LARGEST} is {best}."
            _mark_best(chart, means, best)
        overshooting = means if game.finish == "overshoot" else others
        if overshooting[-1] < overshooting[:-1].min():
            chart.note(self.largest, overshooting[-1], "still falling", "quiet")
        _mark_endless(chart, game, means)
        columns = {
            "Spinner size": list(map(str, sizes)),
            f"Mean, {game.finish} finish": _cells(means, game),
            f"Mean, {other.finish} finish": _cells(others, game),
        }
        chart.tabulate(sizes, means, columns)
        return chart

    def _without_jumps(self, empty: Game, squares: int) -> Chart:
        sizes, means = np.arange(1, self.largest + 1), sweep(empty, self.largest)[1:]
        estimates = np.array([empty_board_estimate(squares, size) for size in sizes.tolist()])
        best = int(sizes[means.round(9).argmin()])
        chart = Chart("With no jumps", self._size_axis(), _mean_axis(means, estimates))
        chart.summary = f"With an exact finish, the best size shown is {best}."
        chart.band(sizes, 0, sizes, "quiet")
        chart.band(sizes, sizes, estimates, "exact", "Estimate")
        chart.line(sizes, sizes, "quiet")
        self._add_means(chart, means, "Mean")
        _mark_best(chart, means, best)
        chart.note(0.85 * self.largest, 0, "wait", "quiet")
        if squares > self.largest:
            chart.note(0.16 * self.largest, 0.16 * self.largest, "approach", "exact")
        columns = {
            "Spinner size": list(map(str, sizes)),
            "Mean": _cells(means, empty),
            "Estimate": _cells(estimates, empty),
        }
        chart.tabulate(sizes, means, columns)
        return chart

    def _size_axis(self) -> Axis:
        step = 5 if self.largest == USUAL_LARGEST else 20
        ticks = [1, *range(step, self.largest + 1, step)]
        return Axis("Spinner size", 1, self.largest, at=ticks)

    def _add_means(self, chart: Chart, means: Curve, label: str = "") -> None:
        sizes = np.arange(1, len(means) + 1)
        chart.line(sizes, means, "mean", label)
        if self.largest == USUAL_LARGEST:
            chart.dots(sizes, means, "mean")
        if self.size:
            chart.dots([self.size], [min(means[self.size - 1], chart.y.high)], "ink", large=True)


def _mark_best(chart: Chart, means: Curve, best: int) -> None:
    if best <= len(means):
        chart.landmark(best, f"best: {best}", "mean")


def _mark_endless(chart: Chart, game: Game, means: Curve) -> None:
    """Infinite means go on the chart's top edge. Size 1 cannot be played with a second spin."""
    endless = [size for size, mean in enumerate(means, 1) if np.isinf(mean) and size > game.again]
    if endless:
        chart.dots(endless, chart.y.high, "ink")
        # With size 1 nothing is left to chance.
        chart.landmark(endless[-1], "may never end" if endless[-1] > 1 else "never ends", "ink")


def _mean_axis(*curves: Curve) -> Axis:
    means = np.concatenate(curves)
    means = means[np.isfinite(means)]
    low, high = float(means.min(initial=np.inf)), float(means.max(initial=1))
    if high > HIGHEST_LINEAR:
        return Axis("Mean turns (log scale)", low / 2, high * 4, log=True)
    return Axis("Mean turns", 0, 1.12 * high)


def _cells(means: Curve, game: Game) -> list[str]:
    cells = list(map(number, means.tolist()))
    return ["not allowed", *cells[1:]] if game.again else cells
