"""A map of every jump that could be added, and what the one picked from it would do."""

from dataclasses import dataclass

from ladders.analysis.chain import chain
from ladders.drawing.numbers import number
from ladders.errors import GameError, whole_number
from ladders.figures.new_jump.prices import prices
from ladders.figures.shared.profile import profile
from ladders.game.board import Board, Jump
from ladders.game.parameters import PAGE_MAX_SIZE
from ladders.game.settings import Settings
from ladders.page.figure import Context, Figure, action, view

UNPICKED = -1


@dataclass
class NewJump(Figure):
    title = "One more jump"

    from_square: int = view(UNPICKED, "The jump’s start", within=(0, PAGE_MAX_SIZE))
    to_square: int = view(UNPICKED, "The jump’s end", within=(0, PAGE_MAX_SIZE))

    @property
    def picked(self) -> Jump:
        """The reader's jump, or else the new chute that does most good."""
        start, end = prices(self.game).suggestion
        return Jump(
            start if self.from_square == UNPICKED else self.from_square,
            end if self.to_square == UNPICKED else self.to_square,
        )

    @property
    def view_in_words(self) -> str:
        return f"the jump from {self.picked.start} to {self.picked.end} picked"

    def draw(self) -> Context:
        return {
            "solved": chain(self.game),
            "prices": prices(self.game),
            "profile": profile(self.game),
            "jump": self.picked,
            "obstacle": self._obstacle(),
            "verdict": self._verdict(),
        }

    def follow(self, previous: Settings) -> None:
        if max(self.from_square, self.to_square) > self.game.board.size:
            self.from_square = self.to_square = UNPICKED

    @action
    def pick(self, squares: list[int]) -> None:
        last = self.game.board.size
        self.from_square, self.to_square = (whole_number(s, "A square", 0, last) for s in squares)
        self.announcement = self._verdict()

    @action
    def add(self) -> None:
        self._play_on(self.game.board.adding(*self.picked))

    @action
    def remove(self) -> None:
        self._play_on(self.game.board.removing(self.picked.start))

    def _play_on(self, board: Board) -> None:
        self.from_square, self.to_square = self.picked  # The suggestion is about to change.
        self.settings = self.settings.playing(self.game.replace(board=board))
        self.announcement = self._verdict()

    def _verdict(self) -> str:
        return self._obstacle() or prices(self.game).judge(self.picked)

    def _obstacle(self) -> str:
        """Why the picked jump cannot be added; empty if it can."""
        jump, solved = self.picked, chain(self.game)
        if jump in self.game.board.jumps:
            mean = solved.explanation or f"The mean is {number(solved.mean)} turns."
            return f"The {jump.kind} from {jump.start} to {jump.end} is on the board. {mean}"
        try:
            self.game.board.adding(*jump)
        except GameError as refusal:
            return str(refusal)
        return ""
