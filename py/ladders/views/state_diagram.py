"""State diagrams of games small enough to lay out by hand, and in which a turn is one spin."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from ladders.drawing import shapes
from ladders.drawing.chart import Idea
from ladders.drawing.heatmap import Heatmap
from ladders.drawing.layout import Point
from ladders.game.presets import PRESETS
from ladders.game.rules import Game, Move
from ladders.views.transitions import jump_taken, transition_heatmap


class Arrow(NamedTuple):
    """One entry of the transition matrix."""

    end: int
    chance: str
    idea: Idea
    curve: shapes.Curve
    label: Point


@dataclass(frozen=True)
class StateDiagram:
    game: Game
    places: Mapping[int, Point]
    """The middle of each state's disc, in rising order of squares."""
    height: int

    width: ClassVar[int] = 320
    radius: ClassVar[int] = 19

    @cached_property
    def matrix(self) -> Heatmap:
        """The transition matrix among the states."""
        return transition_heatmap(self.game, list(self.places), "The transition matrix")

    def moves(self, state: int) -> list[Move]:
        """What each face of the spinner does from a state; nothing, once the game is over."""
        faces = () if state == self.game.board.size else self.game.spinner.faces
        return [self.game.turn(state, [spin])[0] for spin in faces]

    def arrows(self, state: int) -> list[Arrow]:
        """A state's row of the matrix, less its zeros."""
        jumps = {jump.end: jump for jump in map(jump_taken, self.moves(state)) if jump}
        return [
            Arrow(
                end, chance, jumps[end].kind if end in jumps else "exact", *self._edge(state, end)
            )
            for end in self.places
            if (chance := self._chance(state, end))
        ]

    def sentence(self, square: int) -> str:
        """Where a turn leads from any square, or why that square is not a state."""
        if square not in self.places:
            end = self.game.board.destinations[square]
            return f"No turn ends on {square}, which leads straight to {end}: it needs no state."
        if not (moves := self.moves(square)):
            return f"On {square} the game is over, so you stay there with chance 1."
        return f"From {square}, {', and '.join(map(_in_words, moves))}."

    def _chance(self, start: int, end: int) -> str:
        row, column = map(self.matrix.squares.index, (start, end))
        return str(self.matrix.texts[row, column])

    def _edge(self, start: int, end: int) -> tuple[shapes.Curve, Point]:
        has_return = bool(self._chance(end, start))
        return shapes.edge(self.places[start], self.places[end], self.radius, bowed=has_return)


def _in_words(move: Move) -> str:
    if not (jump := jump_taken(move)):
        return f"a spin of {move.spin} walks to {move.end}"
    return f"a spin of {move.spin} takes the {jump.kind} from {jump.start} to {jump.end}"


NINE_SQUARES = StateDiagram(
    PRESETS["tiny"],
    {
        0: Point(24, 24),
        1: Point(24, 246),
        4: Point(296, 246),
        5: Point(160, 172),
        7: Point(160, 24),
        9: Point(296, 24),
    },
    height=272,
)
