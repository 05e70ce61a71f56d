"""P in canonical form beside the fundamental matrix N, for nine squares or for the page's game."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.heatmap import Heatmap, Side, written
from ladders.drawing.numbers import rough
from ladders.figures.shared.state_diagram import NINE_SQUARES
from ladders.figures.shared.transitions import transition_heatmap
from ladders.game.rules import Game
from ladders.page.figure import Context, Figure, view

BOARDS = {"small": "Nine squares", "page": "The page’s game"}


@dataclass
class Fundamental(Figure):
    title = "The fundamental matrix"
    own_preset = "tiny"

    board: str = view("small", "The board", choices=tuple(BOARDS))

    @property
    def game(self) -> Game:
        return NINE_SQUARES.game if self.board == "small" else self.settings.game

    @property
    def own_game(self) -> str:
        return "the nine squares" if self.board == "small" else ""

    def draw(self) -> Context:
        solved = chain(self.game)
        sums = solved.N.sum(axis=1)
        return {
            "boards": BOARDS,
            "solved": solved,
            "P": self._canonical_form(),
            "N": self._visits() if len(solved.squares) else None,
            "sums": sums,
            "short_sums": written(sums, digits=3),
        }

    def _canonical_form(self) -> Heatmap:
        """Transient states first, then any traps, and then the last square."""
        solved = chain(self.game)
        order = [*solved.squares.tolist(), *np.flatnonzero(~solved.transient).tolist()]
        is_transient = solved.transient[order]
        outside_Q = ~np.outer(is_transient, is_transient)
        return transition_heatmap(self.game, order, "P in canonical form", {"ink": outside_Q})

    def _visits(self) -> Heatmap:
        solved = chain(self.game)
        N = solved.N
        # A few large entries would leave all the others pale.
        usual = N.size * 49 // 50
        scale = Axis("", 0, float(np.partition(N, usual, axis=None)[usual]) or 1, rough)
        summary = "From each square (row), the mean number of turns begun on each square (column)."
        squares, side = solved.squares.tolist(), Side("exact", "or more")
        return Heatmap("N", N, written(N, digits=3), squares, scale, summary, side)
