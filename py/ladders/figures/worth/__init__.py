"""What each jump is worth, and what every jump that could be added would be."""

from dataclasses import dataclass, field

import numpy as np

from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import number
from ladders.errors import GameError, whole_number
from ladders.figures.worth.new_jumps import new_jumps
from ladders.game.board import Board, Jump
from ladders.game.parameters import PAGE_MAX_SIZE
from ladders.game.settings import Settings
from ladders.views.figure import Context, Figure, action
from ladders.views.ranking import Ranking

_SQUARE = {"range": (0, PAGE_MAX_SIZE)}


@dataclass
class Worth(Figure):
    title = "The worth of a jump"

    from_square: int = field(default=-1, metadata=_SQUARE | {"label": "The jump’s start"})
    to_square: int = field(default=-1, metadata=_SQUARE | {"label": "The jump’s end"})
    """Negative until the reader picks a square."""
    added: list[list[int]] = field(default_factory=list)
    """The jumps that this figure put on the page's board, so that they can be taken back."""

    @property
    def picked(self) -> Jump:
        """The reader's jump, or else the new chute that does most good."""
        start, end = new_jumps(self.game).suggestion
        return Jump(
            start if self.from_square < 0 else self.from_square,
            end if self.to_square < 0 else self.to_square,
        )

    def draw(self) -> Context:
        jump = self.picked
        return {
            "alone": chain(self.game),
            "ranking": Ranking(self.game),
            "possible": new_jumps(self.game),
            "jump": jump,
            "can_add": not self._obstacle(jump),
            "verdict": self._verdict(jump),
            "profile": self._profile(jump),
        }

    def follow(self, previous: Settings) -> None:
        self.added = [jump for jump in self.added if tuple(jump) in self.game.board.jumps]
        if previous.game.board.size != self.game.board.size:
            self.from_square = self.to_square = -1

    @action
    def pick(self, squares: list[int]) -> None:
        start, end = (whole_number(each, "A square", 0, self.game.board.size) for each in squares)
        self.from_square, self.to_square = jump = Jump(start, end)
        self.announcement = self._verdict(jump)

    @action
    def add(self) -> None:
        self.from_square, self.to_square = jump = self.picked
        self._play_on(self.game.board.adding(*jump))
        self.added = [*self.added, list(jump)]
        self.announcement = f"Added the {jump.kind} from {jump.start} to {jump.end}. {self._mean()}"

    @action
    def take_back(self) -> None:
        if not self.added:
            raise GameError("No jump has been added here, so there is none to take back.")
        *self.added, (start, end) = self.added
        self._play_on(self.game.board.removing(start))
        self.from_square, self.to_square = start, end
        self.announcement = f"Took back the jump from {start} to {end}. {self._mean()}"

    def _mean(self) -> str:
        alone = chain(self.game)
        return alone.explanation or f"The mean is now {number(alone.mean)} turns."

    def _obstacle(self, jump: Jump) -> str:
        """Why this jump cannot be added; empty if it can."""
        if jump in self.game.board.jumps:
            return (
                f"The {jump.kind} from {jump.start} to {jump.end} is on the board. {self._mean()}"
            )
        try:
            self.game.board.adding(*jump)
        except GameError as refusal:
            return str(refusal)
        return ""

    def _verdict(self, jump: Jump) -> str:
        return self._obstacle(jump) or new_jumps(self.game).judge(jump)

    def _play_on(self, board: Board) -> None:
        self.settings = self.settings.playing(self.game.replace(board=board))

    def _profile(self, jump: Jump) -> Chart:
        """Turns left along the board. A jump helps if it leads down this curve."""
        left = chain(self.game).turns_left
        squares, top = np.arange(len(left)), round_up(left[np.isfinite(left)].max())
        chart = Chart(
            "Lower is better",
            Axis("Square", 0, len(left) - 1, whole=True),
            Axis("Turns left", 0, top, at=(0, top / 2, top)),
            "The mean turns left from each square. A jump helps if it ends lower than it starts.",
        )
        chart.line(squares, left, "mean")
        if max(jump) < len(left):
            ends = [jump.start, self.game.board.destinations.get(jump.end, jump.end)]
            chart.line(ends, left[ends], jump.kind, dashed=True)
            chart.dots(ends[:1], left[ends[:1]], "ink", "start")
            chart.dots(ends[1:], left[ends[1:]], jump.kind, "end", large=True)
        columns = {"Square": range(len(left)), "Turns left": list(map(number, left.tolist()))}
        chart.tabulate(squares, left, columns)
        return chart
