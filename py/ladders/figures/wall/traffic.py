"""Where the players of a game go: how often each jump is taken, and any wall that jumps form."""

from collections.abc import Iterable
from itertools import groupby

from ladders.analysis.chain import chain
from ladders.game.board import Jump
from ladders.game.rules import Game
from ladders.views.effects import RARELY
from ladders.words import counted

LEAST_WALL = 3
"""A run of jumps with fewer chutes than this is no wall."""


class Traffic:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.uses = {jump: float(chain(game).landings[jump.start]) for jump in game.board.jumps}
        """The mean number of times that one game takes each jump; infinite in a trap."""
        self.wall = wall(jump for jump, uses in self.uses.items() if uses >= RARELY)
        ladders = (jump for jump in self.wall if jump.kind == "ladder")
        self.prize = max(ladders, key=lambda ladder: ladder.end, default=None)
        """The ladder in the wall that leads furthest."""

    @property
    def story(self) -> str:
        """What stands out on the board, in a sentence or three."""
        sentences = self._about_the_wall() if self.wall else ["This board has no wall of chutes."]
        if spare := sum(self.uses[chute] < RARELY for chute in self.game.board.chutes):
            sentences.append(f"Next to nobody takes {spare} of the board’s chutes.")
        return " ".join(sentences)

    def _about_the_wall(self) -> list[str]:
        jumps, ends = self.wall, self.game.board.destinations
        chutes = [jump for jump in jumps if jump.kind == "chute"]
        counts = {"chute": len(chutes), "ladder": len(jumps) - len(chutes)}
        parts = " and ".join(counted(count, kind) for kind, count in counts.items() if count)
        width = ", too wide to spin over" if len(jumps) >= self.game.spinner.highest else ""
        sentences = [f"On {jumps[0].start}–{jumps[-1].start}, {parts} form a wall{width}."]
        if self.prize and all(ends[chute.start] < self.prize.start for chute in chutes):
            sentences.append(f"Each of its chutes throws you back for another try at {self.prize}.")
        return sentences


def wall(jumps: Iterable[Jump]) -> list[Jump]:
    """Of the runs of jumps that start side by side, the one with most chutes, if it has enough."""
    runs = groupby(enumerate(sorted(jumps)), key=lambda placed: placed[1].start - placed[0])
    thickest = max(([jump for _, jump in run] for _, run in runs), key=_chutes, default=[])
    return thickest if _chutes(thickest) >= LEAST_WALL else []


def _chutes(jumps: list[Jump]) -> int:
    return sum(jump.kind == "chute" for jump in jumps)
