"""The state diagram of any small chain."""

from collections.abc import Sequence

import numpy as np

from ladders.drawing.diagram import MOST_STATES, Diagram, Edge
from ladders.drawing.numbers import rough
from ladders.figures.shared.state_diagram import NINE_SQUARES
from ladders.markov.chain import Chain
from ladders.markov.chances import as_fraction
from ladders.markov.wording import label
from ladders.page.templating import render

LONGEST_CHANCE = 5


def entries(chain: Chain, typed: Sequence[Sequence[str]] = ()) -> list[list[str]]:
    """The matrix in a few letters each, as it was `typed` where that is short. Zeros are blank."""
    rows = chain.P.tolist()
    if not typed:
        typed = [[f"{chance:.12g}" for chance in row] for row in rows]
        if any(len(text) > LONGEST_CHANCE for row in typed for text in row):
            typed = [[str(as_fraction(chance)) for chance in row] for row in rows]
    return [list(map(_entry, row, texts)) for row, texts in zip(rows, typed, strict=True)]


def _entry(chance: float, typed: str) -> str:
    if not chance:
        return ""
    text = typed.strip()
    if len(text) <= LONGEST_CHANCE:
        return text
    return ">0.99" if 0.995 <= chance < 1 else rough(chance)


def diagram_of(chain: Chain, texts: Sequence[Sequence[str]]) -> Diagram:
    """The states of the nine squares keep the places in which the reader met them."""
    names, nine = tuple(map(label, chain.states)), NINE_SQUARES.diagram
    edges = tuple(
        Edge(i, j, chance, texts[i][j])
        for i, row in enumerate(chain.P.tolist())
        for j, chance in enumerate(row)
        if chance
    )
    return Diagram(
        names,
        edges,
        nine.given if names == nine.names else (),
        chain.start if chain.has_start else 0,
    )


def lone_diagram(chain: Chain) -> str:
    """A chain's diagram by itself, as markup. Empty if it is too large to draw."""
    if len(chain.states) > MOST_STATES:
        return ""
    drawn = diagram_of(chain, entries(chain))
    return render("parts/shown.html", subject=drawn, closed=marked_states(chain))


def marked_states(chain: Chain) -> list[int]:
    """Those in closed classes, unless one class is the whole chain."""
    return np.flatnonzero(~chain.transient).tolist() if len(chain.classes) > 1 else []
