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
        allowed = [change for row in changes for change in row if change is not None]
        return {
            "mean": round(chain(self.game).mean, 2),
            "changes": json.dumps(changes, separators=(",", ":")),
            "example": best[0],
            "example_change": changes[best[0].start][best[0].end],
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
def chute_changes(game: Game) -> list[list[int | None]]:
    """changes[s][t] is what the chute s→t adds to the printed mean, in hundredths of a turn.

    It is None where the chute would close a loop. A row is empty where no chute can start.
    """
    before = round(100 * chain(game).mean)
    rows = (
        [round(100 * mean) - before if math.isfinite(mean) else None for mean in means[:start]]
        for start, means in enumerate(new_jump_means(game).tolist())
    )
    return [row if set(row) - {None} else [] for row in rows]
