"""The state diagram of any small chain. A student edition has it, and so it imports no solver."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from ladders.drawing.diagram import MOST_STATES, Diagram, Edge
from ladders.drawing.layout import Point
from ladders.drawing.numbers import rough
from ladders.errors import GameError, quoted
from ladders.figures.shared.typed_matrix import MOST_TYPED, chances_in, names_in, sound_table
from ladders.game.transitions import is_chain
from ladders.markov.chances import as_fraction
from ladders.page.templating import render
from ladders.prose.values import has_fractions
from ladders.words import label

if TYPE_CHECKING:
    from ladders.markov.chain import Chain

Texts = Sequence[Sequence[str]]

LONGEST_CHANCE = 5
NINE_PLACES = {
    0: Point(24, 24),
    1: Point(24, 246),
    4: Point(296, 246),
    5: Point(160, 172),
    7: Point(160, 24),
    9: Point(296, 24),
}
"""The states of the nine squares keep the places in which the reader met them."""


def entries(chain: "Chain", typed: Texts = ()) -> list[list[str]]:
    """P in a few letters each, as it was `typed` where that is short. Zeros are blank."""
    rows = chain.P.tolist()
    if not typed:
        typed = [[f"{chance:.12g}" for chance in row] for row in rows]
        if has_fractions(chain) or any(len(t) > LONGEST_CHANCE for row in typed for t in row):
            fractions = [[str(as_fraction(chance)) for chance in row] for row in rows]
            are_short = all(len(text) <= LONGEST_CHANCE for row in fractions for text in row)
            typed = fractions if are_short else typed
    return _shortened(rows, typed)


def _shortened(rows: list[list[float]], typed: Texts) -> list[list[str]]:
    return [list(map(_entry, row, texts)) for row, texts in zip(rows, typed, strict=True)]


def _entry(chance: float, typed: str) -> str:
    if not chance:
        return ""
    text = typed.strip()
    if len(text) <= LONGEST_CHANCE:
        return text
    return ">0.99" if 0.995 <= chance < 1 else rough(chance, 3 if chance >= 0.1 else 2)


def diagram_of(chain: "Chain", texts: Texts, start: int | None = None) -> Diagram:
    if start is None:
        start = chain.start if chain.has_start else 0
    return _diagram(tuple(map(label, chain.states)), chain.P.tolist(), texts, start)


def _diagram(names: tuple[str, ...], rows: list[list[float]], texts: Texts, start: int) -> Diagram:
    edges = tuple(
        Edge(i, j, chance, texts[i][j])
        for i, row in enumerate(rows)
        for j, chance in enumerate(row)
        if chance
    )
    is_nine = names == tuple(map(str, NINE_PLACES))
    return Diagram(names, edges, tuple(NINE_PLACES.values()) * is_nine, start)


def chapter_diagram(subject: object) -> Markup:
    """The diagram of a chain, or of its matrix as a link holds it. It gives away no answer."""
    if isinstance(subject, str):
        rows = chances_in(table := sound_table(subject))
        texts = _shortened(rows, [row[1:] for row in table])
        drawn = _diagram(tuple(names_in(table)), rows, texts, 0)
    elif not is_chain(subject):
        raise GameError(f"A diagram needs a chain, or a matrix as text, not {quoted(subject)}.")
    elif len(subject.states) > MOST_TYPED:
        raise GameError(
            f"A diagram has up to {MOST_TYPED} states, and this chain has {len(subject.states):,}. "
            'Show it with figure("any-chain", of=…).'
        )
    else:
        drawn = diagram_of(subject, texts := entries(subject))
    says = [
        f"From {name}: "
        + ", ".join(f"{p} to {end}" for end, p in zip(drawn.names, row, strict=True) if p)
        for name, row in zip(drawn.names, texts, strict=True)
    ]
    return render("parts/lone-diagram.html", drawn=drawn, says=says)


def lone_diagram(chain: "Chain") -> str:
    """A chain's diagram by itself, as markup. Empty if it is too large to draw."""
    if len(chain.states) > MOST_STATES:
        return ""
    drawn = diagram_of(chain, entries(chain))
    return render("parts/shown.html", subject=drawn, closed=marked_states(chain))


def marked_states(chain: "Chain") -> list[int]:
    """Those in closed classes, unless one class is the whole chain."""
    return np.flatnonzero(~chain.transient).tolist() if len(chain.classes) > 1 else []
