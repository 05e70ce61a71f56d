"""The turns left from each square, or the visits to it, and three routes to their mean."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ladders.analysis.answers import exact_mean
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.numbers import number, rough
from ladders.drawing.shading import Shading, shade
from ladders.figures.shared.three_means import three_means
from ladders.game.rules import Game
from ladders.game.transitions import BySquare
from ladders.page.figure import Context, Figure, view

SHOWN = {"turns-left": "Turns left", "visits": "Visits"}
MOST_WRITTEN = 100
"""On a board of more squares than this, there is no room to write a number on each."""


class Painting(NamedTuple):
    """A number for each square: as paint, as a sentence, and in a few digits if those fit."""

    shading: Shading
    sentences: list[str]
    hint: str
    amounts: list[str]


@dataclass
class Expected(Figure):
    title = "The mean, square by square"
    is_random = True

    show: str = view("turns-left", "What the board shows", choices=tuple(SHOWN))
    fraction: bool = False

    def draw(self) -> Context:
        solved = chain(self.game)
        return {
            "solved": solved,
            "shown": SHOWN,
            "painting": (_visits if self.show == "visits" else _turns_left)(self.game),
            "means": three_means(self.game, self.settings.seed),
            "exact": self._exact() if self.fraction and solved.ends else None,
        }

    def _exact(self) -> list[str] | None:
        mean = exact_mean(self.game)
        return [f"{mean.numerator:,}", f"{mean.denominator:,}"] if mean else None


def _turns_left(game: Game) -> Painting:
    """The row sums of N. The start of a jump has no row, and is left bare."""
    solved, goal = chain(game), game.board.size
    left = solved.turns_left.copy()
    left[[jump.start for jump in game.board.jumps if jump.start != solved.start]] = math.nan

    def sentence(square: int, turns: float) -> str:
        if square == goal:
            return f"On {goal} you are home, with no turns left."
        if math.isnan(turns):
            return f"Landing on {square} takes you to {game.board.destinations[square]}."
        if math.isinf(turns):
            fate = "may never" if solved.can_finish[square] else "never"
            return f"From {square} you {fate} finish, so the mean is infinite."
        return f"From {square}: {number(turns)} turns left, on average."

    # The shades span the squares before the last, which are often alike.
    top = _top(left)
    least = float(np.nanmin(left[:-1], initial=top))
    scale = Axis("turns left", least if least < top else 0, top, rough)
    sentences = list(map(sentence, range(goal + 1), left.tolist()))
    return Painting(shade(left, scale, "mean"), sentences, sentences[solved.start], _amounts(left))


def _visits(game: Game) -> Painting:
    """The start's row of N. A square where no turn begins is left bare."""
    solved, goal = chain(game), game.board.size
    visits = np.where(solved.reachable, solved.visits, math.nan)
    visits[goal] = math.nan

    def sentence(square: int, count: float) -> str:
        if math.isnan(count):
            return f"No turn begins on {square}."
        if math.isinf(count):
            return f"Square {square} is in a trap, so turns can begin there for ever."
        return f"On average, {number(count, 3)} turns of a game begin on {square}."

    sentences = list(map(sentence, range(goal + 1), visits.tolist()))
    hint = (
        f"The visits add up to the mean, {number(solved.mean)}."
        if solved.ends
        else "A player who reaches a trap visits it without end."
    )
    scale = Axis("visits", 0, _top(visits), rough)
    return Painting(shade(visits, scale), sentences, hint, _amounts(visits))


def _amounts(values: BySquare) -> list[str]:
    """Each value in at most three digits; none at all if they would not fit their squares."""
    if _top(values) >= 999.5 or len(values) - 1 > MOST_WRITTEN:
        return []
    digits = 1 if _top(values) < 9.95 else 0
    return ["" if math.isnan(value) else number(value, digits) for value in values.tolist()]


def _top(values: BySquare) -> float:
    return float(values[np.isfinite(values)].max(initial=0)) or 1
