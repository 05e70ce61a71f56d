"""The nine-square game three ways: as a board, as a state diagram and as a matrix."""

from dataclasses import dataclass

from ladders.figures.shared.state_diagram import NINE_SQUARES
from ladders.page.figure import Context, Figure


@dataclass
class SmallChain(Figure):
    title = "One game, three pictures"
    game = NINE_SQUARES.game
    own_game, own_preset = "the nine squares", "tiny"

    def draw(self) -> Context:
        squares = range(self.game.board.size + 1)
        return {"small": NINE_SQUARES, "sentences": list(map(NINE_SQUARES.sentence, squares))}
