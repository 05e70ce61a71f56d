"""A figure on CPython, and what a reader would read from it."""

import html
import re

from ladders.game.settings import Settings
from ladders.page import registry


def figure_for(name, memory=None, **query):
    return registry.create(name, Settings.from_query({k: str(v) for k, v in query.items()}), memory)


def words(name, figure):
    """The figure's text, with one space wherever it has tags or white space."""
    return " ".join(
        html.unescape(re.sub(r"<[^>]*>", " ", registry.draw(name, figure).html)).split()
    )


def column(chart, heading):
    """A column of a chart's table, by the cell that heads each row."""
    return dict(zip(next(iter(chart.table.values())), chart.table[heading], strict=True))


def landmarks(chart):
    return {landmark.text for landmark in chart.landmarks}
