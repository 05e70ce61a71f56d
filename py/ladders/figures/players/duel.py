"""Two players on two squares, for the `players` figure: you spin next, and they follow."""

from dataclasses import dataclass

import numpy as np

from ladders.analysis.answers import who_is_ahead
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.numbers import compact_percent, percent
from ladders.drawing.shading import Shading, shade
from ladders.game.rules import Game
from ladders.game.transitions import BySquare

CLEAR_FAVOURITE = 0.55


@dataclass(frozen=True)
class Duel:
    """A token put on the start of a jump takes that jump."""

    game: Game
    yours: int
    theirs: int

    @classmethod
    def upset(cls, game: Game) -> "Duel":
        """The pair on which you trail by the most squares, and are still the clear favourite."""
        squares = np.flatnonzero(chain(game).reachable[:-1])
        chances = who_is_ahead(game)[np.ix_(squares, squares)]
        gaps = squares - squares[:, None]
        upsets = (gaps > 0) & (chances > CLEAR_FAVOURITE)
        if not upsets.any():
            return cls(game, game.board.start, game.board.start)
        yours, theirs = divmod(int(np.argmax(upsets * (gaps + chances))), len(squares))
        return cls(game, int(squares[yours]), int(squares[theirs]))

    def resting(self, square: int) -> int:
        board = self.game.board
        return square if square == board.start else board.destinations.get(square, square)

    @property
    def chances(self) -> BySquare:
        """Your chance of winning from each square, while they stand where they do."""
        rests = list(map(self.resting, range(self.game.board.size + 1)))
        return who_is_ahead(self.game)[rests, self.resting(self.theirs)]

    @property
    def your_chance(self) -> float:
        return float(self.chances[self.yours])

    @property
    def their_chance(self) -> float:
        finishing = chain(self.game).finishing_ever + chain(self.game).only_on(self.game.board.size)
        both_stuck = np.prod(1 - finishing[[self.resting(self.yours), self.resting(self.theirs)]])
        return max(round(1 - float(both_stuck) - self.your_chance, 14), 0)

    @property
    def shading(self) -> Shading:
        return shade(self.chances, Axis("your chance", 0, 1, compact_percent))

    @property
    def readout(self) -> list[str]:
        return [
            f"From {square}, you win {percent(chance)} of the time."
            for square, chance in enumerate(self.chances.tolist())
        ]
