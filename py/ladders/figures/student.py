"""The board that a student was set: derived from their code, drawn, and saved for other tools."""

from dataclasses import dataclass

from ladders.errors import GameError
from ladders.formats.boards import board_r, matrix_csv
from ladders.formats.hand_in import HandIn
from ladders.formats.text import plain, text_of
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.students import student_settings
from ladders.page.figure import Context, Download, Figure, action


@dataclass
class Student(Figure):
    title = "Your board"

    salt: str = ""
    edition: str = ""
    """The settings that the page was built for, as a link's query."""
    code: str = ""
    board: str = ""
    """The assigned game, as a link's query. The page's own game may be another for a while."""

    @property
    def assigned(self) -> Game:
        return HandIn(self.board).game if self.board else self.game

    @property
    def rules(self) -> str:
        return f"{self.code} {describe(self.assigned)}"

    def draw(self) -> Context:
        try:
            return {"board": self.assigned.board}
        except GameError as fault:
            return {"error": f"Your link is damaged, so ask for it again. {fault}"}

    @action
    def derive(self, typed: str) -> None:
        # As a class list is read: a phone types O’Neil, and a pasted code may hold unseen marks.
        self.code = plain(text_of(typed)).strip()
        self.board = student_settings(self.code, self.salt, HandIn(self.edition).settings).to_link()

    @action
    def save_matrix(self) -> None:
        self.download = Download("matrix.csv", matrix_csv(self.assigned))

    @action
    def save_board(self) -> None:
        self.download = Download("board.R", board_r(self.assigned))
