"""The state diagram of any small chain."""

from collections.abc import Sequence

import numpy as np
from markupsafe import Markup

from ladders.drawing.diagram import MOST_STATES, Diagram, Edge
from ladders.drawing.numbers import rough
from ladders.errors import GameError, quoted
from ladders.figures.shared.chain_table import MOST_TYPED, as_table, chain_in
from ladders.figures.shared.state_diagram import NINE_SQUARES
from ladders.markov.chain import Chain
from ladders.markov.chances import as_fraction
from ladders.markov.wording import label
from ladders.page.templating import render
from ladders.prose.values import has_fractions

LONGEST_CHANCE = 5


def entries(chain: Chain, matrix: str = "") -> list[list[str]]:
    """P in a few letters each, as its `matrix` was typed where that is short. Zeros are blank."""
    rows, typed = chain.P.tolist(), [row[1:] for row in as_table(matrix)]
    if not typed:
        typed = [[f"{chance:.12g}" for chance in row] for row in rows]
        if has_fractions(chain) or any(len(t) > LONGEST_CHANCE for row in typed for t in row):
            fractions = [[str(as_fraction(chance)) for chance in row] for row in rows]
            are_short = all(len(text) <= LONGEST_CHANCE for row in fractions for text in row)
            typed = fractions if are_short else typed
    return [list(map(_entry, row, texts)) for row, texts in zip(rows, typed, strict=True)]


def _entry(chance: float, typed: str) -> str:
    if not chance:
        return ""
    text = typed.strip()
    if len(text) <= LONGEST_CHANCE:
        return text
    return ">0.99" if 0.995 <= chance < 1 else rough(chance, 3 if chance >= 0.1 else 2)


def diagram_of(chain: Chain, texts: Sequence[Sequence[str]], start: int = 0) -> Diagram:
    """The states of the nine squares keep the places in which the reader met them."""
    names, nine = tuple(map(label, chain.states)), NINE_SQUARES.diagram
    edges = tuple(
        Edge(i, j, chance, texts[i][j])
        for i, row in enumerate(chain.P.tolist())
        for j, chance in enumerate(row)
        if chance
    )
    return Diagram(names, edges, nine.given if names == nine.names else (), start)


def chapter_diagram(subject: Chain | str) -> Markup:
    """The diagram of a chain, or of its matrix as a link holds it. It gives away no answer."""
    if not isinstance(subject, Chain | str):
        raise GameError(f"A diagram needs a chain, or a matrix as text, not {quoted(subject)}.")
    chain = chain_in(subject) if isinstance(subject, str) else subject
    if len(chain.states) > MOST_TYPED:
        raise GameError(
            f"A diagram has up to {MOST_TYPED} states, and this chain has {len(chain.states):,}. "
            'Show it with figure("any-chain", of=…).'
        )
    texts = entries(chain, subject if isinstance(subject, str) else "")
    drawn = diagram_of(chain, texts, chain.start if chain.has_start else 0)
    says = [
        f"From {name}: "
        + ", ".join(f"{p} to {end}" for end, p in zip(drawn.names, row, strict=True) if p)
        for name, row in zip(drawn.names, texts, strict=True)
    ]
    return render("parts/lone-diagram.html", drawn=drawn, says=says)


def lone_diagram(chain: Chain) -> str:
    """A chain's diagram by itself, as markup. Empty if it is too large to draw."""
    if len(chain.states) > MOST_STATES:
        return ""
    drawn = diagram_of(chain, entries(chain), chain.start if chain.has_start else 0)
    return render("parts/shown.html", subject=drawn, closed=marked_states(chain))


def marked_states(chain: Chain) -> list[int]:
    """Those in closed classes, unless one class is the whole chain."""
    return np.flatnonzero(~chain.transient).tolist() if len(chain.classes) > 1 else []
