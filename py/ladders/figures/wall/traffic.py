"""Where the players of a game go: how often each jump is taken, and any wall that jumps form."""

from collections.abc import Mapping
from itertools import groupby

from ladders.analysis.chain import chain
from ladders.figures.shared.effects import RARELY
from ladders.game.board import Jump
from ladders.game.rules import Game
from ladders.words import counted

LEAST_WALL = 3
"""A run of jumps with fewer chutes than this is no wall."""


class Traffic:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.uses = {jump: float(chain(game).landings[jump.start]) for jump in game.board.jumps}
        """The mean number of times that one game takes each jump; infinite in a trap."""
        self.wall = wall(self.uses)
        ladders = (jump for jump in self.wall if jump.kind == "ladder")
        self.prize = max(ladders, key=lambda ladder: ladder.end, default=None)
        """The ladder in the wall that leads furthest."""

    @property
    def story(self) -> str:
        """What stands out on the board, in a sentence or three."""
        sentences = self._about_the_wall() if self.wall else ["This board has no wall of chutes."]
        if spare := sum(self.uses[chute] < RARELY for chute in self.game.board.chutes):
            sentences.append(f"Almost nobody takes {spare} of the board’s chutes.")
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


def wall(uses: Mapping[Jump, float]) -> list[Jump]:
    """The busiest run of used jumps that start side by side, of those with enough chutes."""
    used = sorted(jump for jump in uses if uses[jump] >= RARELY)
    groups = groupby(enumerate(used), key=lambda placed: placed[1].start - placed[0])
    runs = ([jump for _, jump in group] for _, group in groups)
    walls = (run for run in runs if sum(jump.kind == "chute" for jump in run) >= LEAST_WALL)
    return max(walls, key=lambda run: sum(uses[jump] for jump in run), default=[])
