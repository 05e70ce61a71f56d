"""The small chains that the essay offers, each as a link holds it."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from ladders.figures.shared.state_diagram import NINE_SQUARES
from ladders.figures.shared.typed_matrix import as_text


def _matrix(states: Iterable[int], row: Callable[[int], Mapping[int, object]]) -> str:
    rows = {state: row(state) for state in states}
    return as_text([str(i), *(str(rows[i].get(j, 0)) for j in rows)] for i in rows)


def _nine_squares(sure_moves: Mapping[int, int]) -> str:
    """The small game, but that a turn from some squares leads to one place for sure."""
    return _matrix(
        NINE_SQUARES.places,
        lambda i: {sure_moves[i]: 1} if i in sure_moves else NINE_SQUARES.row(i),
    )


MATRICES = {
    "endless": _nine_squares({9: 0}),
    "two homes": _nine_squares({5: 5}),
    "ring": _matrix(range(6), lambda i: {(i + 1) % 6: "1/2", (i + 3) % 6: "1/2"}),
    "weather": "sun,0.9,0.1;rain,0.5,0.5",
    "ruin": _matrix(range(11), lambda i: {i: 1} if i in (0, 10) else {i - 1: "1/2", i + 1: "1/2"}),
    "tennis": "lost,1,0,0,0,0;behind,0.4,0,0.6,0,0;deuce,0,0.4,0,0.6,0;ahead,0,0,0.4,0,0.6;"
    "won,0,0,0,0,1",
    "urn": _matrix(range(5), lambda i: {i - 1: Fraction(i, 4), i + 1: Fraction(4 - i, 4)}),
}
STARTS = {"ruin": "3", "tennis": "deuce"}
"""The others start in their first state."""
