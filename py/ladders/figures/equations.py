"""First-step analysis on nine squares: h = 1 + Qh, improved sweep by sweep and then solved."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.chain import chain
from ladders.drawing.numbers import number
from ladders.figures.shared.state_diagram import NINE_SQUARES
from ladders.game.transitions import BySquare
from ladders.page.figure import Context, Figure, action, view

SOLVED = 31
"""The slider's last stop, which stands for sweeping for ever."""


@dataclass
class Equations(Figure):
    title = "One equation for each state"
    game = NINE_SQUARES.game
    own_game, own_preset = "the nine squares", "tiny"

    sweep: int = view(3, "The sweep", within=(1, SOLVED))

    def draw(self) -> Context:
        before, after = self._guesses()
        return {
            "small": NINE_SQUARES,
            "last_stop": SOLVED,
            "before": before,
            "after": after,
            "solution": chain(self.game).turns_left,
        }

    @action
    def next_sweep(self) -> None:
        """One more sweep, or the first again after the solution."""
        self._show(self.sweep % SOLVED + 1)

    @action
    def solve(self) -> None:
        self._show(SOLVED)

    def _show(self, sweep: int) -> None:
        self.sweep = sweep
        stage = "Solved" if sweep == SOLVED else f"Sweep {sweep}"
        self.announcement = f"{stage}: {number(self._guesses()[1][0])} turns from the start."

    def _guesses(self) -> tuple[BySquare, BySquare]:
        """h before and after this sweep of Jacobi's iteration, which begins with h = 0."""
        small = chain(self.game)

        def swept(h: BySquare) -> BySquare:
            return np.where(small.transient, 1 + small.P @ h, 0)

        if self.sweep == SOLVED:
            return small.turns_left, swept(small.turns_left)
        h = np.zeros(len(small.P))
        for _ in range(self.sweep - 1):
            h = swept(h)
        return h, swept(h)
