"""The mean by linear algebra: Q, I − Q and N, and what the rows of N say about the board."""

import math
from dataclasses import dataclass

import numpy as np

from ladders.analysis.chain import GameChain, chain
from ladders.drawing.axis import Axis
from ladders.drawing.heatmap import Heatmap, Side, written
from ladders.drawing.numbers import number, rough
from ladders.drawing.shading import Shading, shade
from ladders.game.transitions import BySquare
from ladders.views.figure import Context, Figure
from ladders.views.three_means import routes
from ladders.words import counted

MOST_WRITTEN = 100
"""On a board of more squares than this, there is no room to write their turns left."""

_SUBTRACTED = "Ones down the diagonal, less Q. Each row is one square’s equation."
_INVERTED = "From each square (row), the mean number of visits to each square (column)."


@dataclass
class Expected(Figure):
    title = "The fundamental matrix"
    is_random = True

    fraction: bool = False

    def draw(self) -> Context:
        alone = chain(self.game)
        return {
            "alone": alone,
            "matrices": self._matrices() if len(alone.squares) else None,
            "left": _turns_left_shading(alone.turns_left),
            "visited": shade(alone.visits, Axis("visits", 0, _top(alone.visits), rough)),
            "left_readout": _turns_left_readout(alone),
            "visits_readout": _visits_readout(alone),
            "amounts": self._amounts(),
            "table": {
                "Square": range(alone.goal + 1),
                "Turns left": list(map(number, alone.turns_left.tolist())),
                "Visits": [number(visits, 3) for visits in alone.visits.tolist()],
            },
            "routes": routes(self.game, self.settings.seed),
            "exact": self._exact() if self.fraction and alone.ends else None,
        }

    def _matrices(self) -> list[Heatmap]:
        alone = chain(self.game)
        Q, N, squares = alone.Q, alone.N, alone.squares.tolist()
        A = np.eye(len(Q)) - Q
        chances = Axis("", max(self.game.spinner.chances) / 30, 1, rough, log=True)
        # A few large entries would leave all the others pale.
        usual = N.size * 49 // 50
        counts = Axis("", 0, float(np.partition(N, usual, axis=None)[usual]) or 1, rough)
        among = f"One turn, among the {counted(len(Q), 'square')} where a game can go on."
        signs = Side("ink"), Side("exact")
        return [
            Heatmap("Q", Q, written(Q, digits=3), squares, chances, among),
            Heatmap("I − Q", A, written(A, digits=3), squares, chances, _SUBTRACTED, *signs),
            Heatmap("N", N, written(N), squares, counts, _INVERTED, Side("exact", "or more")),
        ]

    def _amounts(self) -> list[str]:
        """The turns left in a few digits, to write on the squares if they fit."""
        left = chain(self.game).turns_left
        if _top(left) >= 999.5 or self.game.board.size > MOST_WRITTEN:
            return []
        digits = 1 if _top(left) < 9.95 else 0
        return [number(h, digits) for h in left.tolist()]

    def _exact(self) -> list[str] | None:
        from ladders.analysis.answers import exact_mean  # Only the few who ask should wait.

        mean = exact_mean(self.game)
        return [f"{mean.numerator:,}", f"{mean.denominator:,}"] if mean else None


def _turns_left_readout(alone: GameChain) -> list[str]:
    sentences = [
        f"From {square}: {number(left)} turns left, on average."
        if math.isfinite(left)
        else f"From {square} you may never finish, so the mean is infinite."
        for square, left in enumerate(alone.turns_left[:-1].tolist())
    ]
    for jump in alone.game.board.jumps:
        if jump.start != alone.start and alone.must_finish[jump.start]:
            sentences[jump.start] += " That is, if you could stay there."
    return [*sentences, f"On {alone.goal} you are home, with no turns left."]


def _visits_readout(alone: GameChain) -> list[str]:
    def sentence(square: int, reachable: bool, visits: float) -> str:
        if square == alone.goal or not reachable:
            return f"No turn begins on {square}."
        if math.isinf(visits):
            return f"Square {square} is in a trap, so turns may begin there for ever."
        return f"On {square}: {number(visits, 3)} turns begin here in a game."

    squares = range(alone.goal + 1)
    return list(map(sentence, squares, alone.reachable.tolist(), alone.visits.tolist()))


def _turns_left_shading(left: BySquare) -> Shading:
    """The shades span the squares before the last, which are often alike."""
    least = float(left[:-1].min(initial=_top(left)))
    return shade(left, Axis("turns left", least if least < _top(left) else 0, _top(left), rough))


def _top(values: BySquare) -> float:
    return float(values[np.isfinite(values)].max(initial=0)) or 1
