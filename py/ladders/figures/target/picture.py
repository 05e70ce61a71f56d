"""One chart holds the bars and, hanging from the walker beneath them, its trace."""

import numpy as np

from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact, percent, rough
from ladders.figures.target.line import Line
from ladders.figures.target.walk import Walk
from ladders.words import counted

TRACK, FOOT = -0.2, -0.85
"""Where the walker stands and its trace ends, as shares of the bars' height."""
ROOMY = 12
"""With more states than this, there is no room to label each."""


def target_chart(line: Line, names: list[str], walk: Walk, top: float, is_sample: bool) -> Chart:
    states, span = range(len(names)), max(len(walk.trace) - 1, 20)
    ticks = {0: "0", top: compact(top), TRACK * top: "now", FOOT * top: f"−{span}"}
    labelled = states[:: 1 + len(names) * max(map(len, names)) // (2 * ROOMY + 1)]
    chart = Chart(
        f"{'A sample walk' if is_sample else 'Your walk'} of {counted(walk.steps, 'step')}",
        Axis("State", -0.75, len(names) - 0.25, lambda state: names[int(state)], at=labelled),
        Axis("Weight", FOOT * top, top, ticks.__getitem__, at=list(ticks)),
        f"The walker is on {names[walk.trace[-1]]}. "
        "Left and right pick a bar, and up and down change its weight.",
    )
    piles = np.array(walk.visits) * sum(line.weights) / max(walk.steps, 100)  # Young piles grow.
    chart.bars(states, line.weights, "exact", "Target")
    chart.marks[-1] = chart.marks[-1]._replace(shape="open bars")
    chart.bars(states, piles, "simulated", "Visits", width=0.56)
    ages = np.arange(len(walk.trace))[::-1] / span
    chart.line(walk.trace, top * (TRACK + (FOOT - TRACK) * ages), "simulated", "Trace")
    chart.marks[-1] = chart.marks[-1]._replace(shape="trace")
    for state in states if len(names) <= ROOMY else ():
        chart.note(state, line.weights[state], rough(line.weights[state], 3), "exact")
    columns = {
        "State": names,
        "Weight": list(map(compact, line.weights)),
        "Target": list(map(percent, line.target)),
        "Visits": [percent(visits / max(walk.steps, 1)) for visits in walk.visits],
    }
    chart.tabulate(states, line.weights, columns)
    return chart
