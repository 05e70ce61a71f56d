"""What a chain says of itself: its kind, why it may not end, and its matrix as a table."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ladders.markov.arrays import Mask
from ladders.markov.chances import ROUNDING
from ladders.markov.graph import Graph
from ladders.markov.structure import CommunicatingClass, Structure
from ladders.words import MOST_NAMED, first_few, label, listed, shown

MOST_PRINTED = 12
"""A matrix with more states than this is too wide to read."""


def summary(chain: Structure) -> str:
    """What kind of chain this is, whichever state it starts in."""
    if chain.must_finish.all():
        ends = chain.named(chain.finished)
        where = " or ".join(map(label, ends)) if len(ends) < 4 else f"one of {len(ends):,} states"
        return f"Absorbing: from any start it ends for sure, in {where}."
    closed = [each for each in chain.classes if each.closed]
    if len(closed) > 1:
        return (
            f"Reducible, with {len(closed):,} closed classes, so the long run depends on the "
            f"start: {name_classes(closed)}."
        )
    period = closed[0].period
    settles = "so it settles to one stationary distribution from any start"
    if len(chain.classes) == 1:
        if period == 1:
            return f"Irreducible and aperiodic, {settles}."
        return f"Irreducible, with period {period}, so it never settles."
    kind = f"is aperiodic, {settles}" if period == 1 else f"has period {period}"
    return f"Reducible: it ends up in the closed class {_set(closed[0].states)}, which {kind}."


def rounding_note(chain: Structure, goals: Mask) -> str:
    """A warning, if the chain reaches `goals` only by chances that may be rounding errors."""
    next_state, chances = chain.moves.next_state, chain.moves.chances
    tiny = (chances > 0) & (chances <= ROUNDING)
    if chain.moves.weights or not tiny.any():
        return ""
    reached = Graph(np.where(tiny, chain.start, next_state)).reached_from(chain.start)
    if (reached & goals).any():
        return ""
    ways_out = tiny & reached[:, None] & (chain.graph.leading_to(goals) & ~reached)[next_state]
    state, outcome = np.argwhere(ways_out)[0]
    return (
        f" Only a tiny chance leads there: {chances[state, outcome]:.2g}, from state "
        f"{shown(chain.states[state])} to {shown(chain.states[next_state[state, outcome]])}. "
        "If that is a rounding error, make it 0, or use fractions."
    )


def name_classes(classes: Sequence[CommunicatingClass]) -> str:
    """{a, b} (period 2) and {c}."""
    names = [
        _set(each.states) + (f" (period {each.period})" if (each.period or 1) > 1 else "")
        for each in classes[:MOST_NAMED]
    ]
    return listed(names + [f"{len(classes) - MOST_NAMED:,} more"] * (len(classes) > MOST_NAMED))


def _set(states: Sequence[Any]) -> str:
    return "{" + first_few(states, label) + "}"


def table(columns: Sequence[Any], rows: Sequence[Any], values: Any) -> str:
    """Numbers in aligned columns, under and beside their labels."""
    lines = [["", *map(label, columns)]]
    for name, row in zip(rows, values, strict=True):
        lines.append([label(name), *(f"{x:.5g}" if isinstance(x, float) else str(x) for x in row)])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines
    )


def never_left(states: Sequence[Any]) -> list[str]:
    """The warning for states that were given no way out."""
    if not states:
        return []
    some, each = first_few(states, shown), "it" if len(states) == 1 else "each"
    return [f"No step leads out of {some}, so {each} was made absorbing."]
