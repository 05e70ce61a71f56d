"""A board's jumps, ranked by what taking each away does to the mean."""

import math
from functools import cached_property
from typing import NamedTuple

from ladders.analysis.chain import chain
from ladders.analysis.worth import Worth, jump_worths
from ladders.drawing.numbers import number, rough, signed
from ladders.figures.shared.effects import change, verdict
from ladders.game.board import Jump
from ladders.game.rules import Game

MOST_BARS = 20


class Rank(NamedTuple):
    jump: Jump
    effect: float
    """The turns that this jump adds to the mean: negative if it helps."""
    mean_without: float
    uses: float
    left_at_start: float
    left_at_end: float

    @property
    def is_surprise(self) -> bool:
        """Whether it is a chute that helps or a ladder that hurts."""
        return self.effect * self.jump.length > 0

    @property
    def label(self) -> str:
        if not self.effect:
            return "still ∞" if math.isinf(self.mean_without) else "no change"
        if 0.1 <= abs(self.effect) < 100 or math.isinf(self.effect):
            return signed(self.effect)
        return "+" * (self.effect > 0) + rough(self.effect)

    @property
    def sentence(self) -> str:
        name = f"{self.jump.kind} {self.jump}"
        if math.isinf(self.mean_without):
            also = "With or without" if not self.effect else "Without"
            return f"{also} the {name}, the mean is infinite."
        if math.isinf(self.effect):
            return (
                f"Without the {name}, the game is sure to end, "
                f"and its mean is {number(self.mean_without)}."
            )
        if not self.uses:
            return f"Nobody ever takes the {name}, so it changes nothing."
        return (
            f"The {name} swaps {number(self.left_at_start)} turns left for "
            f"{number(self.left_at_end)}, so it {verdict(self.effect)}. "
            f"Without it, the mean would be {number(self.mean_without)}."
        )


class Ranking:
    """The most helpful jump comes first."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.ranks = [self._rank(worth) for worth in jump_worths(game)]

    @cached_property
    def bars(self) -> list[Rank]:
        """All of them; or on a crowded board, some surprises and the jumps that matter most."""
        by_size = sorted(self.ranks, key=lambda rank: -abs(rank.effect))
        surprises = [rank for rank in by_size if rank.is_surprise][: MOST_BARS // 3]
        kept = list(dict.fromkeys([*surprises, *by_size]))[:MOST_BARS]
        return [rank for rank in self.ranks if rank in kept]

    @property
    def star(self) -> Rank | None:
        """The jump to point out: a chute that helps, or else the one that matters most."""
        chutes = (rank for rank in self.bars if rank.is_surprise and rank.jump.kind == "chute")
        mattering = (rank for rank in self.bars if rank.effect)
        return next(chutes, max(mattering, key=lambda rank: abs(rank.effect), default=None))

    @property
    def summary(self) -> str:
        if self.star:
            return self.star.sentence
        if not self.ranks:
            return "This board has no jumps to rank."
        return "Taking away any one jump would leave the mean as it is."

    def share(self, rank: Rank) -> float:
        """The length of a bar, from 0 to 1. An infinite one is as long as the longest."""
        return min(abs(rank.effect) / self._longest, 1)

    @cached_property
    def _longest(self) -> float:
        sizes = [abs(rank.effect) for rank in self.bars if math.isfinite(rank.effect)]
        return max(sizes, default=0) or 1

    @property
    def table(self) -> dict[str, list[str]]:
        return {
            "Jump": [f"{rank.jump.kind} {rank.jump}" for rank in self.ranks],
            "Turns left at its start": [number(rank.left_at_start, 3) for rank in self.ranks],
            "At its end": [number(rank.left_at_end, 3) for rank in self.ranks],
            "Mean without it": [number(rank.mean_without, 3) for rank in self.ranks],
            "Turns added": [rank.label for rank in self.ranks],
        }

    def _rank(self, worth: Worth) -> Rank:
        solved, jump = chain(self.game), worth.jump
        ends = [jump.start, self.game.board.destinations[jump.start]]
        effect = change(worth.mean_without, solved.mean)
        return Rank(jump, effect, worth.mean_without, worth.uses, *solved.turns_left[ends].tolist())
