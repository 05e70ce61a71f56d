"""`show` and `plot`: the essay's own boards and charts, for the reader's programs."""

from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ladders.console.output import Output
from ladders.drawing.axis import Axis
from ladders.drawing.shading import shade
from ladders.errors import GameError, whole_number
from ladders.game.board import Board
from ladders.game.parameters import PAGE_MAX_SIZE
from ladders.game.rules import Game
from ladders.game.transitions import is_chain
from ladders.page.plotting import numbers_in, plotted, written
from ladders.page.templating import render


class Pictures:
    def __init__(self, output: Output) -> None:
        self._output = output

    def show(self, subject: object, values: ArrayLike | None = None, label: str = "") -> None:
        """Draw a game's board, painted with `values` if there is one for each square from 0.

        Anything else is printed, and a small chain is drawn as well.
        """
        if is_chain(subject):
            from ladders.figures.shared.chain_diagram import lone_diagram

            if markup := lone_diagram(subject):
                self._output.picture(lambda: markup)
        board = subject.board if isinstance(subject, Game) else subject
        if isinstance(board, Board):
            self._output.picture(lambda: _board(board, values, str(label)))
        else:
            self._output.write("text", f"{subject}\n")

    @wraps(plotted, assigned=["__doc__"])
    def plot(self, *values: Any, **options: Any) -> None:
        self._output.picture(lambda: plotted(*values, **options))


def _board(board: Board, values: ArrayLike | None, label: str) -> str:
    whole_number(board.size, "To be drawn, the number of squares", 1, PAGE_MAX_SIZE)
    shading = readout = None
    if values is not None:
        numbers = numbers_in(values, "values")
        if len(numbers) not in (board.size, board.size + 1):
            raise GameError(
                f"Give a value for each square from 0 to {board.size}: "
                f"that is {board.size + 1} values, not {len(numbers):,}."
            )
        finite = numbers[np.isfinite(numbers)]
        scale = Axis(label, finite.min(initial=0), finite.max(initial=0), lambda v: f"{v:,.3g}")
        shading = shade(numbers, scale)
        readout = [f"Square {square}: {written(v)} {label}" for square, v in enumerate(numbers)]
    return render("parts/shown.html", subject=board, shading=shading, readout=readout)
