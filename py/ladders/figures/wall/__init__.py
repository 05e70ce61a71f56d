"""A found board unrolled into a line, with each jump as thick as its traffic."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.answers import race
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import number
from ladders.figures.shared.effects import RARELY, change
from ladders.figures.shared.puzzle import BestBoardFigure
from ladders.figures.wall.arcs import arcs
from ladders.figures.wall.traffic import Traffic
from ladders.page.figure import Context, action, view

CLOSE_UP = 14
"""The squares in the close-up: as many as a phone can number."""


@dataclass
class Wall(BestBoardFigure):
    title = "The board, unrolled"

    chutes: bool = view(True, "The chutes")

    @property
    def rules(self) -> str:
        return super().rules + ("" if self.chutes else ", less its chutes")

    @action
    def receive(self, find: str) -> None:
        super().receive(find)
        self.chutes = True

    def draw(self) -> Context:
        whole = Traffic(self.game if self.chosen == "page" else self.best.game)
        board = whole.game.board
        shown = whole if self.chutes else Traffic(whole.game.replace(jumps=board.ladders))
        line = _line(shown)
        longest = max((abs(jump.length) for jump in board.jumps), default=1)
        squares = _close_up(whole)
        near = {jump: uses for jump, uses in shown.uses.items() if jump.start in squares}
        players = 1 if self.chosen == "page" else self.best.problem.players
        return {
            "line": line,
            "arcs": arcs(shown.uses, line.x, longest),
            "squares": squares,
            "near": arcs(near, Axis("", squares.start - 0.5, squares.stop - 0.5), CLOSE_UP),
            "shown": shown,
            "mean": chain(shown.game).mean,
            "race": race(shown.game, players),
            "story": whole.story if self.chutes else _without_chutes(whole, shown),
        }


def _line(traffic: Traffic) -> Chart:
    """The squares where turns end, and a table of the jumps, which the template draws."""
    game, uses = traffic.game, traffic.uses
    squares, flat = Axis("Square", 0, game.board.size, whole=True), Axis("", -1, 1, at=())
    chart = Chart("Every jump’s traffic", squares, flat, traffic.story)
    chart.faint_line([0, game.board.size], 0, "quiet")
    chart.dots(np.flatnonzero(chain(game).visits >= RARELY), 0, "ink")
    starts = [jump.start for jump in uses] or [game.board.start]
    columns = {
        "Jump": [f"{jump.kind} {jump}" for jump in uses] or ["none"],
        "Times a game": [number(count, 3) for count in uses.values()] or [number(None)],
    }
    chart.tabulate(starts, np.zeros(len(starts)), columns)
    return chart


def _close_up(traffic: Traffic) -> range:
    """The squares up to just past the wall; or, with no wall, round the busiest jump."""
    size, uses = traffic.game.board.size, traffic.uses
    busiest = max(uses, key=uses.__getitem__).start if uses else 0
    last = traffic.wall[-1].start + 1 if traffic.wall else busiest + CLOSE_UP // 2
    stop = min(max(last + 1, CLOSE_UP), size + 1)
    return range(max(stop - CLOSE_UP, 0), stop)


def _without_chutes(whole: Traffic, bare: Traffic) -> str:
    """What taking a board's chutes away does."""
    if not whole.game.board.chutes:
        return "This board has no chutes to take away."
    before, after = chain(whole.game).mean, chain(bare.game).mean
    if not (rise := change(before, after)):
        return f"Without its chutes the mean stays at {number(after)}."
    verb, moral = ("rises", "helping") if rise > 0 else ("falls", "in the way")
    digits = 2 if abs(rise) >= 0.01 else 6
    return (
        f"Without its chutes the mean {verb} from {number(before, digits)} to "
        f"{number(after, digits)}. Taken together, they were {moral}."
    )
