"""The mean turns left, charted along the board. A jump helps if it leads down this curve."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import number
from ladders.game.rules import Game


class Profile(NamedTuple):
    chart: Chart
    points: list[tuple[float, float]]
    """By square: how far across and down the chart it lies, in percentages."""


@lru_cache(maxsize=1)
def profile(game: Game) -> Profile | None:
    """None if the game may never end, which leaves no curve to speak of."""
    if not chain(game).ends:
        return None
    left = chain(game).turns_left
    squares = np.arange(len(left))
    chart = Chart(
        "Turns left from each square",
        Axis("Square", 0, len(left) - 1, whole=True),
        Axis("Mean turns left", 0, 1.15 * left[np.isfinite(left)].max()),
        "A jump helps if it ends lower on this curve than it starts.",
    )
    chart.line(squares, left, "mean")
    columns = {"Square": range(len(left)), "Turns left": list(map(number, left.tolist()))}
    chart.tabulate(squares, left, columns)
    across, down = chart.x.percent(squares), 100 - chart.y.percent(left)
    return Profile(chart, list(zip(across.round(1).tolist(), down.round(1).tolist(), strict=True)))
