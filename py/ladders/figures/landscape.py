"""Every small board on one map, and greedy walkers that stick in its hollows."""

from dataclasses import dataclass, field
from random import Random

import numpy as np

from ladders.drawing.numbers import number
from ladders.errors import whole_number
from ladders.figures.shared.walking import MapFigure, board_at, readout
from ladders.page.figure import Context, action
from ladders.search.landscape import exact
from ladders.search.landscape.boards import BOARDS, INDEX, PROBLEM, Starts, means, ranking
from ladders.search.landscape.walks import descent
from ladders.words import counted

FIRST_DROP = 1, 22
MOST_AT_ONCE = 100


@dataclass
class Landscape(MapFigure):
    title = "The landscape"
    pace = 260
    is_random = True

    path: list[int] = field(default_factory=list)
    """The latest walker's boards, as indices. Empty until the reader drops one."""
    hidden: int = 0
    """How many of its moves are still to be shown."""
    ends: list[int] = field(default_factory=lambda: [0] * len(BOARDS))
    """By board, how many of the walkers that were dropped at random stuck there."""
    drops: int = 0

    def draw(self) -> Context:
        trail, dropped = self._trail(), sum(self.ends)
        return {
            "trail": trail,
            "board_now": PROBLEM.game_with(trail[-1]).board,
            "every_jump": sorted({jump for board in BOARDS for jump in PROBLEM.placed(board)}),
            "hollows": exact.local_minima(),
            "readout": readout(map(_remark, BOARDS)),
            "progress": self._progress(),
            "piles": np.array(self.ends) / max(dropped, 20),  # A lone walker makes a small pile.
            "dropped": dropped,
            "on_best": self.ends[exact.best()],
            "success": exact.greedy_ends()[exact.best()],
        }

    @action
    def drop(self, place: int) -> None:
        self._show(descent(board_at(place), self._rng()))

    @action
    def scatter(self, count: str) -> None:
        """Drop walkers on random boards, and follow the last."""
        rng, walkers = self._rng(), whole_number(count, "The walkers", 1, MOST_AT_ONCE)
        for _ in range(walkers):
            path = descent(rng.choice(BOARDS), rng)
            self.ends[INDEX[path[-1]]] += 1
        self._show(path)

    @action
    def tick(self) -> None:
        self.hidden = max(self.hidden - 1, 0)
        self.running = self.hidden > 0
        self.announcement = "" if self.running else self._progress()

    def _rng(self) -> Random:
        self.drops += 1
        return Random(f"{self.settings.seed} {self.drops}")

    def _show(self, path: list[Starts]) -> None:
        self.path, self.hidden, self.running = [INDEX[b] for b in path], len(path) - 1, True

    def _trail(self) -> list[Starts]:
        if not self.path:
            return descent(FIRST_DROP, Random(self.settings.seed))
        return [BOARDS[index] for index in self.path[: len(self.path) - self.hidden]]

    def _progress(self) -> str:
        trail = self._trail()
        first, last = (number(means()[board]) for board in (trail[0], trail[-1]))
        if self.hidden:
            return f"Dropped at {first} turns, the walker is at {last}…"
        ending = "found the best" if trail[-1] == self.best_board else "got stuck"
        moves = counted(len(trail) - 1, "move")
        return f"Dropped at {first} turns, the walker made {moves} and {ending} at {last}."


def _remark(board: Starts) -> str:
    if board == ranking()[0]:
        return "The best of all."
    return "No move improves it." if board in exact.local_minima() else ""
