"""What the figures on the map of small boards share. They have a game of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ladders.drawing.numbers import number
from ladders.errors import GameError, whole_number
from ladders.figures.shared import board_map
from ladders.page.figure import Figure, action, view
from ladders.search.landscape.boards import BOARDS, INDEX, PROBLEM, Starts, means, ranking

TEMPERATURES = (
    *(0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.12, 0.14, 0.16, 0.19, 0.2, 0.25, 0.3, 0.35, 0.4),
    *(0.5, 0.6, 0.8, 1, 1.5, 2, 3, 5),
)
"""The slider's stops, which crowd together where the cold makes most difference."""


@dataclass
class MapFigure(Figure):
    game = PROBLEM.game
    own_game = "the small boards"
    geometry = board_map

    @property
    def best_board(self) -> Starts:
        return ranking()[0]


@dataclass
class WalkerFigure(MapFigure):
    temperature: float = view(0.2, "The temperature", within=(TEMPERATURES[0], TEMPERATURES[-1]))

    temperatures = TEMPERATURES

    @property
    def view_in_words(self) -> str:
        return f"temperature {self.temperature:g}"

    @action
    def heat(self, stop: str) -> None:
        self.temperature = TEMPERATURES[whole_number(stop, "The stop", 0, len(TEMPERATURES) - 1)]


def board_at(place: int) -> Starts:
    """The board in a cell that the reader picked. A hole is refused, with its reason."""
    board = board_map.CELLS[place]
    if board not in INDEX:
        raise GameError(_introductions()[board])
    return board


def readout(remarks: Iterable[str]) -> list[str]:
    """A sentence for each cell of the map, followed by each board's remark."""
    by_board = dict(zip(BOARDS, remarks, strict=True))
    return [text + by_board.get(cell, "") for cell, text in _introductions().items()]


@cache
def _introductions() -> dict[Starts, str]:
    return {
        cell: f"Ladder on {cell[0]}, chute on {cell[1]}: {number(means()[cell])} turns. "
        if cell in INDEX
        else f"Not allowed. {PROBLEM.fault(cell)}"
        for cell in board_map.CELLS
    }
