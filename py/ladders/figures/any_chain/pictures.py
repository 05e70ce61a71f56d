"""A chain too large for a diagram: its matrix as a heat map, and its answers as a chart."""

import numpy as np

from ladders.drawing.axis import Axis, round_numbers, round_up
from ladders.drawing.chart import Chart, Idea
from ladders.drawing.heatmap import Heatmap, Side, short, written
from ladders.drawing.numbers import rough_percent
from ladders.figures.any_chain.answers import Answer
from ladders.markov.arrays import Matrix

PALEST = 0.01
_SCALE = Axis("", PALEST, 1, lambda end: rough_percent(end) + " or less" * (end < 1), log=True)


def heat_map(title: str, P: Matrix, names: list[str], idea: Idea = "exact") -> Heatmap:
    summary = f"Of its {P.size:,} entries, {np.count_nonzero(P):,} are not 0."
    texts = written(P, digits=3)
    return Heatmap(title, P, texts, range(len(P)), _SCALE, summary, Side(idea), names=names)


def by_state(names: list[str], bars: Answer, others: list[Answer]) -> Chart:
    """Shares as bars, and π as dots. Its table has all the `others`."""
    states, size = range(len(names)), len(names)
    ticks = round_numbers(0, size - 1, whole=True)
    across = Axis("State", -0.5, size - 0.5, lambda at: short(names[round(at)]), at=ticks)
    dots = next((each for each in others if each.label == "π"), None)
    top = round_up(max(*bars.values, *(dots.values if dots else ())))
    chart = Chart("By state", across, Axis("Share", 0, top))
    chart.summary = f"The largest share is on {names[int(np.argmax(bars.values))]}."
    chart.bars(states, bars.values, bars.idea, bars.label)
    if dots:
        chart.dots(states, dots.values, "ink", dots.label)
    columns = {each.label: each.texts for each in (bars, *others)}
    chart.tabulate(states, bars.values, {"State": names} | columns)
    return chart
