"""The opening puzzle: add one chute that makes the classic game shorter.

Every chute is priced here, at the build, so that the page answers at once and starts no Python.
"""

import json
import math
from dataclasses import dataclass
from functools import cache

from ladders.analysis.chain import chain
from ladders.analysis.worth import extreme_new_jump, new_jump_means
from ladders.game.board import Jump
from ladders.game.presets import PRESETS
from ladders.game.rules import Game
from ladders.page.figure import Context, Figure

SKETCH = Jump(89, 69)
"""Shows how a chute is drawn. It lies on a clear part of the board, and is no answer."""


@dataclass
class Challenge(Figure):
    title = "The chute puzzle"
    own_game, own_preset = "the classic game", "classic"

    @property
    def game(self) -> Game:
        return PRESETS[self.own_preset]

    def draw(self) -> Context:
        best = extreme_new_jump(self.game, "chute")
        assert best, "The classic board has room for a chute."
        changes = chute_changes(self.game)
        allowed = [math.ceil(change) for row in changes for change in row if change is not None]
        return {
            "mean": round(chain(self.game).mean, 2),
            "changes": json.dumps(changes, separators=(",", ":")),
            "example": best[0],
            "example_mean": best[1],
            "example_change": best[1] - chain(self.game).mean,
            "chutes": len(allowed),
            "helpful": sum(change < 0 for change in allowed),
            "sketch": SKETCH,
            "readout": self._readout(),
        }

    def _readout(self) -> list[str]:
        """What a screen reader hears on each square, where that is more than its number."""
        board = self.game.board
        said = {j.start: f"Square {j.start}: a {j.kind} to {j.end}" for j in board.jumps}
        return [said.get(square, "") for square in range(board.size + 1)]


@cache
def chute_changes(game: Game) -> list[list[float | None]]:
    """changes[s][t] is what the chute s→t adds to the mean, in whole hundredths of a turn.

    Where the printed mean moves by a hundredth less than that, through rounding, it is a half less.
    It is None where the chute would close a loop. A row is empty where no chute can start.
    """
    before = 100 * chain(game).mean

    def change(after: float) -> float:
        twice = round(after - before) + round(after) - round(before)
        return twice / 2 if twice % 2 else twice // 2

    rows = (
        [change(100 * mean) if math.isfinite(mean) else None for mean in means[:start]]
        for start, means in enumerate(new_jump_means(game).tolist())
    )
    return [row if set(row) - {None} else [] for row in rows]
