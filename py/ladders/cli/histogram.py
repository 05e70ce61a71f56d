"""The lengths of games as bars in a terminal."""

import math

import numpy as np
from rich import box
from rich.table import Table

from ladders.cli.output import out
from ladders.drawing.axis import round_step
from ladders.markov.arrays import Curve
from ladders.words import percent

MOST_BARS = 14
BAR_WIDTH = 40


def print_histogram(shares: Curve, bin_width: int = 1) -> None:
    """`shares[i]` of all games take from i·bin_width turns up to the next bin."""
    if not shares.any():
        return
    first, last = np.searchsorted(np.cumsum(shares), np.array([0.001, 0.99]) * shares.sum())
    step = math.ceil(round_step((last - first + 1) / MOST_BARS))
    starts = [0, *range((first // step + 1) * step, (last // step + 1) * step + 1, step)]
    heights = np.add.reduceat(np.append(shares, np.zeros(step)), starts)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Turns", justify="right")
    table.add_column("Games", justify="right")
    table.add_column(style="cyan", no_wrap=True, overflow="crop")
    block = "█" if out.encoding.startswith("utf") else "#"
    for start, end, height in zip(starts, [*starts[1:], None], heights, strict=True):
        if height:
            label = _span(max(start * bin_width, 1), end and end * bin_width - 1)
            table.add_row(label, percent(height), block * round(BAR_WIDTH * height / heights.max()))
    out.print()
    out.print(table)


def _span(low: int, high: int | None) -> str:
    if high is None:
        return f"{low:,}+"
    return f"{low:,}" if low == high else f"{low:,}–{high:,}"
