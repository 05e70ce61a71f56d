"""The smallest game with a formula worth finding: the powers of a 2 × 2 matrix, by eigenvalues."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.answers import distribution, spectrum
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.layout import Point
from ladders.drawing.numbers import number
from ladders.figures.shared.state_diagram import SmallGame
from ladders.game.board import Board
from ladders.game.rules import Game
from ladders.page.figure import Context, Figure, view

THREE_SQUARES = SmallGame(
    Game(Board({2: 0}, size=3), spinner=2),
    {0: Point(36, 34), 1: Point(166, 34), 3: Point(284, 34)},
)
"""A turn can begin only on 0 or 1. The powers of its Q hold the Fibonacci numbers."""

LAST_TURN = 10


@dataclass
class Powers(Figure):
    title = "Two fading powers"
    game = THREE_SQUARES.game
    own_game = "the three squares"

    turn: int = view(5, "The turn", within=(0, LAST_TURN))

    @property
    def view_in_words(self) -> str:
        return f"turn {self.turn} marked"

    def draw(self) -> Context:
        faces = len(self.game.spinner.faces)
        ways = np.rint(faces * chain(self.game).Q).astype(int)
        formula = spectrum(self.game)
        return {
            "small": THREE_SQUARES,
            "last_turn": LAST_TURN,
            "faces": faces,
            "ways": ways.tolist(),
            "powered": np.linalg.matrix_power(ways, self.turn).tolist(),
            "terms": formula.terms,
            "total": formula.survival([self.turn])[0],
            "curves": self._curves(),
        }

    def _curves(self) -> Chart:
        turns = range(LAST_TURN + 1)
        exact = distribution(self.game).at(turns)[1]
        slow, fast = (term.at(turns) for term in spectrum(self.game).terms)
        chart = Chart(
            "Still playing",
            Axis("Turns", -0.5, LAST_TURN + 0.5, whole=True),
            Axis("Chance", -0.25, 1.25, at=(0, 0.5, 1)),
            "The second term dies away within a few turns, and leaves the first on the exact bars.",
        )
        chart.bars(turns, exact, "exact", "Exact", width=0.55)
        chart.line(turns, slow, "ink", "First term")
        chart.line(turns, fast, "ink", "Second", dashed=True)
        chart.dots([self.turn] * 2, [slow[self.turn], fast[self.turn]], "ink", large=True)
        columns = {"First term": slow, "Second term": fast, "Exact": exact}
        written = {name: [number(x, 5) for x in column] for name, column in columns.items()}
        chart.tabulate(turns, exact, {"Turn": turns, **written})
        return chart
