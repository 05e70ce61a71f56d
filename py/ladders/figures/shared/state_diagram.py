"""Games small enough to draw as state diagrams, and in which a turn is one spin."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ladders.drawing.diagram import Diagram, Edge
from ladders.drawing.heatmap import Heatmap
from ladders.drawing.layout import Point
from ladders.figures.shared.chain_diagram import NINE_PLACES
from ladders.figures.shared.transitions import jump_taken, transition_heatmap
from ladders.game.presets import PRESETS
from ladders.game.rules import Game, Move


@dataclass(frozen=True)
class SmallGame:
    game: Game
    places: Mapping[int, Point]
    """The middle of each state's disc, in rising order of squares."""

    @cached_property
    def matrix(self) -> Heatmap:
        """The transition matrix among the states."""
        return transition_heatmap(self.game, list(self.places), "The transition matrix")

    def moves(self, state: int) -> list[Move]:
        """What each face of the spinner does from a state; nothing, once the game is over."""
        faces = () if state == self.game.board.size else self.game.spinner.faces
        return [self.game.turn(state, [spin])[0] for spin in faces]

    def row(self, state: int) -> dict[int, str]:
        """A state's row of the matrix, less its zeros."""
        texts = self.matrix.texts[self.matrix.squares.index(state)]
        return {end: text for end, text in zip(self.places, texts, strict=True) if text}

    @cached_property
    def diagram(self) -> Diagram:
        """An arrow that comes by a ladder or a chute has that one's colour."""
        squares, edges = list(self.places), []
        for i, state in enumerate(squares):
            kinds = {jump.end: jump.kind for jump in map(jump_taken, self.moves(state)) if jump}
            for end, text in self.row(state).items():
                j = squares.index(end)
                edges.append(Edge(i, j, self.matrix.values[i, j], text, kinds.get(end, "exact")))
        return Diagram(tuple(map(str, squares)), tuple(edges), tuple(self.places.values()))

    @property
    def sentences(self) -> list[str]:
        return list(map(self.sentence, self.places))

    def sentence(self, square: int) -> str:
        """Where a turn leads from any square, or why that square is not a state."""
        if square not in self.places:
            end = self.game.board.destinations[square]
            return f"No turn ends on {square}, which leads straight to {end}: it needs no state."
        if not (moves := self.moves(square)):
            return f"On {square} the game is over, so you stay there with chance 1."
        return f"From {square}, {', and '.join(map(_in_words, moves))}."


def _in_words(move: Move) -> str:
    if not (jump := jump_taken(move)):
        return f"a spin of {move.spin} walks to {move.end}"
    return f"a spin of {move.spin} takes the {jump.kind} from {jump.start} to {jump.end}"


NINE_SQUARES = SmallGame(PRESETS["tiny"], NINE_PLACES)
