"""Every jump that could be added to a board: as a map, as a table, and one at a time in words."""

import math
from functools import cached_property, lru_cache

import numpy as np

from ladders.analysis.chain import chain
from ladders.analysis.worth import extreme_new_jump, new_jump_means
from ladders.drawing.axis import Axis, round_up
from ladders.drawing.heatmap import Heatmap, Side, written
from ladders.drawing.numbers import number
from ladders.figures.shared.effects import ROUNDING, change, verdict
from ladders.game.board import Jump
from ladders.game.rules import Game
from ladders.game.transitions import resting_squares
from ladders.markov.arrays import Matrix
from ladders.words import counted


class Prices:
    """The mean with each new jump. Matrices have a row for each start, a column for each end."""

    def __init__(self, game: Game) -> None:
        self.game, self.chain, self.means = game, chain(game), new_jump_means(game)
        self.allowed = ~np.isnan(self.means)
        self.is_chute = np.tri(len(self.means), dtype=bool)

    @cached_property
    def suggestion(self) -> Jump:
        """The new chute that does most good; or the best ladder, if no chute ends the game."""
        best = filter(None, (extreme_new_jump(self.game, kind) for kind in ("chute", "ladder")))
        return min(best, key=lambda each: math.isinf(each[1]), default=(Jump(1, 0), 0))[0]

    @cached_property
    def heatmap(self) -> Heatmap:
        """Each jump has the colour of its kind, which is strong only if its effect is news."""
        changes, ends = self._changes(), self.chain.ends
        most = round_up(self.chain.mean / 20)
        scale = Axis("", most / 100, most, log=True)
        if ends:
            # A chute onto the foot of a ladder is no surprise, however much it helps.
            direct = resting_squares(self.game.board) == np.arange(len(changes))
            surprises = direct & np.where(self.is_chute, changes < 0, changes > 0)
            sizes = np.where(surprises, abs(changes), scale.low * (direct & self.allowed))
            chutes, ladders = (surprises & self.is_chute).sum(), (surprises & ~self.is_chute).sum()
            findings = (
                f"{counted(int(chutes), 'helpful chute')} and "
                f"{counted(int(ladders), 'harmful ladder')}"
            )
        else:
            sizes, findings = (
                abs(changes),
                f"{(changes < 0).sum():,} that make the game sure to end",
            )
        return Heatmap(
            "Every possible new jump",
            np.where(self.is_chute, -sizes, sizes),
            written(changes if ends else self.means, self.allowed, signed=ends),
            range(len(changes)),
            scale,
            f"The {self.allowed.sum():,} possible jumps include {findings}.",
            positive=Side("ladder", "or more: a ladder hurts"),
            negative=Side("chute", "or more: a chute helps"),
        )

    @cached_property
    def table(self) -> dict[str, list[str]]:
        """From each square, the best chute and the worst ladder."""
        starts = np.flatnonzero(self.allowed.any(axis=1)).tolist()
        ranks = np.log(self.means).round(10)  # Rounded, so that ties fall alike on every machine.
        return {
            "From": list(map(str, starts)),
            "Best chute, and the mean": self._least(starts, np.where(self.is_chute, ranks, np.nan)),
            "Worst ladder": self._least(starts, np.where(self.is_chute, np.nan, -ranks)),
        }

    def judge(self, jump: Jump) -> str:
        """What adding an allowed jump would do, and why."""
        solved, mean = self.chain, float(self.means[jump])
        name = f"A {jump.kind} from {jump.start} to {jump.end}"
        if math.isinf(mean):
            return f"{name} would {'make' if solved.ends else 'leave'} the mean infinite."
        if not solved.ends:
            return f"{name} would make this game sure to end, in {number(mean)} turns on average."
        effect = change(solved.mean, mean)
        if not effect and not solved.landings[jump.start]:
            return f"{name} would change nothing, since no spin ever lands on {jump.start}."
        rest = self.game.board.destinations.get(jump.end, jump.end)
        onward = f", and so on to {rest}," * (rest != jump.end)
        before, after = (number(solved.turns_left[square]) for square in (jump.start, rest))
        outcome = f": the mean goes from {number(solved.mean)} to {number(mean)}" * bool(effect)
        swap = f"swaps {before} turns left for {after}"
        return f"{name}{onward} {swap}, so it {verdict(effect)}{outcome}."

    def _changes(self) -> Matrix:
        """What each jump adds to the mean. In an endless game, one that ends it saves ∞."""
        means, mean = self.means, self.chain.mean
        if math.isinf(mean):
            return np.where(np.isfinite(means), -math.inf, 0)
        return np.where(abs(means - mean) < ROUNDING * mean, 0, means - mean)

    def _least(self, starts: list[int], ranks: Matrix) -> list[str]:
        """For each start, the end of the lowest rank; a dash if it has none."""
        ends = np.fmin(ranks, math.inf).argmin(axis=1)[starts].tolist()
        means = np.where(np.isnan(ranks[starts, ends]), math.nan, self.means[starts, ends]).tolist()
        return [
            "—" if math.isnan(mean) else f"to {end}: {number(mean)}"
            for end, mean in zip(ends, means, strict=True)
        ]


prices = lru_cache(maxsize=2)(Prices)
"""Remembered, so that picking one jump after another costs next to nothing."""
