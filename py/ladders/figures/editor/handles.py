"""A jump in the reader's hand, and what dropping it on each square would do."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ladders.analysis.chain import chain
from ladders.analysis.worth import drop_means
from ladders.drawing.layout import Layout
from ladders.drawing.numbers import compact, number
from ladders.errors import GameError
from ladders.figures.editor.wording import change, named, verdict
from ladders.game.board import Board, Jump
from ladders.game.rules import Game

SHADES = 5
"""How many shades each of the two colours has."""


class Grip(NamedTuple):
    """A jump held by its "start", by its "end" or "whole"; or a "new" one, as yet of no length."""

    start: int
    end: int
    part: str

    @property
    def jump(self) -> Jump:
        return Jump(self.start, self.end)

    @property
    def square(self) -> int:
        """The square that the hand is on. A whole jump is carried by its start."""
        return self.end if self.part == "end" else self.start

    def moved(self, square: int) -> Jump:
        """The jump, once the hand has moved to `square`."""
        if self.part == "whole":
            return Jump(square, square + self.jump.length)
        return Jump(square, self.end) if self.part == "start" else Jump(self.start, square)

    def dropped(self, board: Board, square: int) -> Board:
        """The board with the jump moved. A GameError says why it cannot go there."""
        others = [jump for jump in board.jumps if jump != self.jump]
        moved = self.moved(square)
        for other in others:
            if other.start == moved.start:
                raise GameError(f"The {named(other)} already starts there.")
        return board.with_jumps([*others, moved])

    def __str__(self) -> str:
        if self.part == "new":
            return f"a new jump from {self.start}"
        what = "the whole" if self.part == "whole" else f"the {self.part} of the"
        return f"{what} {named(self.jump)}"


def grips_on(board: Board, square: int) -> list[Grip]:
    """Everything that can be taken hold of on a square, the likeliest first."""
    starting = [jump for jump in board.jumps if jump.start == square]
    grips = [Grip(*jump, part) for jump in starting for part in ("start", "whole")]
    grips += [Grip(*jump, "end") for jump in board.jumps if jump.end == square]
    if not starting and 0 < square < board.size:
        grips.append(Grip(square, square, "new"))
    return grips


@dataclass(frozen=True)
class Outlook:
    """What a drop would do. Each list is by square."""

    game: Game
    grip: Grip

    @cached_property
    def means(self) -> list[float]:
        """NaN where the jump cannot be dropped."""
        part = "end" if self.grip.part == "new" else self.grip.part
        return list(drop_means(self.game, self.grip.jump, part).tolist())

    @cached_property
    def changes(self) -> list[float]:
        before = chain(self.game).mean
        return [change(mean, before) for mean in self.means]

    @cached_property
    def sentences(self) -> list[str]:
        return [self._sentence(square) for square in range(len(self.means))]

    @cached_property
    def labels(self) -> list[str]:
        """A few characters for each square: the change, or the mean itself if it was infinite."""
        labels = list(map(_label, self.means, self.changes))
        if Layout(self.game.board.size).is_dense:  # There is room only for each change's sign.
            labels = [label[0] if label[0] in "+−×∞" else "" for label in labels]
        labels[self.grip.square] = ""
        return labels

    @cached_property
    def shades(self) -> dict[tuple[str, int], list[int]]:
        """The squares of each colour and shade. A root lets small changes show beside huge ones."""
        largest = max((abs(gain) for gain in self.changes if math.isfinite(gain)), default=0)
        squares: dict[tuple[str, int], list[int]] = {}
        for square, gain in enumerate(self.changes):
            if gain and not math.isnan(gain):
                share = abs(gain) / largest if math.isfinite(gain) else 1
                shade = "mean" if gain < 0 else "quiet", math.ceil(SHADES * share**0.6)
                squares.setdefault(shade, []).append(square)
        return squares

    def _sentence(self, square: int) -> str:
        if square == self.grip.square:
            return f"Square {square}, where you took hold of it."
        try:
            if math.isnan(self.means[square]):
                self.grip.dropped(self.game.board, square)
        except GameError as refusal:
            return f"Not on {square}. {refusal}"
        jump = named(self.grip.moved(square))
        return f"On {square}: a {jump}. {verdict(self.means[square], self.changes[square])}"


outlook = lru_cache(maxsize=4)(Outlook)


def _label(mean: float, gain: float) -> str:
    if not math.isfinite(mean):
        return "×" if math.isnan(mean) else "∞"
    sign = "" if math.isinf(gain) else "+" if gain > 0 else "−"
    size = mean if math.isinf(gain) else abs(gain)
    if size < 0.05:
        return "0"
    if size < 999.5:
        return sign + number(size, 1 if size < 9.95 else 0)
    rounded = float(f"{size:.0e}")
    short = f"{rounded / 1000:g}k" if rounded < 1e4 else compact(rounded)
    return sign + (short if len(short) <= 4 else "big")
