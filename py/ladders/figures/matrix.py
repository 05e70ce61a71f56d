"""The transition matrix beside its board: a square lights its row, and a row its square."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

import numpy as np
from markupsafe import Markup

from ladders.analysis.chain import chain
from ladders.drawing.layout import Layout
from ladders.figures.shared.transitions import jump_taken, transition_heatmap
from ladders.game.rules import Game, Move
from ladders.game.transitions import landing_table
from ladders.page.figure import Context, Download, Figure, action
from ladders.page.templating import layer
from ladders.words import counted, name_squares

LEAST_DRAWN = 0.005
"""Spinning again can lead almost anywhere. A turn less likely than this gets no arrow."""
MOST_LABELLED = 12
NEAR_THE_MIDDLE = 12
MOST_NAMED = 3


@dataclass
class Matrix(Figure):
    title = "The transition matrix"
    files: ClassVar = {
        "save_matrix": "The matrix (CSV)",
        "save_exercise": "The matrix in the exercise’s order (CSV)",
    }

    def draw(self) -> Context:
        return {"rows": Rows(self.game)}

    @action
    def save_matrix(self) -> None:
        self._save("matrix.csv", exercise=False)

    @action
    def save_exercise(self) -> None:
        self._save("matrix-exercise-order.csv", exercise=True)

    def _save(self, name: str, exercise: bool) -> None:
        from ladders.formats.boards import matrix_csv  # Few readers save, and all wait for imports.

        self.download = Download(name, matrix_csv(self.game, exercise=exercise))


class Rows:
    """A game's matrix row by row: in words, as arrows on the board, and as a heatmap."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.squares = range(game.board.size + 1)
        self.heatmap = transition_heatmap(game, self.squares, "The matrix")
        self.P, self.texts = self.heatmap.values, self.heatmap.texts
        # Decimals would not fit their squares, and nor would anything on a dense board.
        has_room = game.is_one_spin_a_turn and not Layout(game.board.size).is_dense
        self.most_labelled = MOST_LABELLED if has_room else 0
        self.ends: list[list[int]] = [[] for _ in self.squares]
        drawn = np.greater(self.P, 0 if game.is_one_spin_a_turn else LEAST_DRAWN)
        # The farthest first, so that no arrow covers the label of a square that it passes.
        for square, end in reversed(np.argwhere(drawn).tolist()):
            self.ends[square].append(end)

    @cached_property
    def sentences(self) -> list[str]:
        return [self._sentence(square) for square in self.squares]

    @cached_property
    def example(self) -> int:
        """The row to show first: near the middle, and if possible with two spins that meet."""
        goal = self.game.board.size
        stood_on = np.flatnonzero(chain(self.game).reachable[:goal]).tolist()
        central = sorted(stood_on, key=lambda square: abs(2 * square - goal))
        return next(filter(self._meeting, central[:NEAR_THE_MIDDLE]), central[0])

    @property
    def story(self) -> str:
        """The example's row, in words."""
        if not (moves := self._meeting(self.example)):
            return self.sentences[self.example]
        return (
            f"From {self.example}, two spins reach {moves[0].end}: "
            f"{', and '.join(map(_way, moves))}. "
            f"So that entry is {self.texts[self.example, moves[0].end]}."
        )

    @cached_property
    def taken(self) -> list[list[int]]:
        """By square, the starts of the jumps that one spin can land on."""
        starts = self.game.board.destinations.keys()
        return [sorted(starts & row) for row in landing_table(self.game).tolist()]

    def arrows(self, square: int) -> Markup:
        """A row's arrows, drawn from the square's own corner."""
        labelled = len(self.ends[square]) <= self.most_labelled
        return Markup().join(
            layer("parts/reach.html", "reach", *step, self.texts[square, end] * labelled)
            for end, step in zip(self.ends[square], self._steps(square), strict=True)
        )

    @cached_property
    def lighting(self) -> Markup:
        """What the page needs to light any row without Python. Like arrows are sent once."""
        numbers: dict[tuple[int, int], int] = {}
        rows = [
            {
                "corner": self._corners[square],
                "ends": self.ends[square],
                "arrows": [numbers.setdefault(step, len(numbers)) for step in self._steps(square)],
                "jumps": self.taken[square],
            }
            for square in self.squares
        ]
        arrows = [_unlabelled_arrow(*step) for step in numbers]
        data = {"rows": rows, "arrows": arrows, "mostLabelled": self.most_labelled}
        return Markup(json.dumps(data, separators=(",", ":")))  # It holds no text of a reader's.

    @cached_property
    def _corners(self) -> list[tuple[int, int]]:
        corners = map(Layout(self.game.board.size).corner, self.squares)
        return [(int(x), int(y)) for x, y in corners]

    def _steps(self, square: int) -> list[tuple[int, int]]:
        x, y = self._corners[square]
        tips = [self._corners[end] for end in self.ends[square]]
        return [(tip_x - x, tip_y - y) for tip_x, tip_y in tips]

    def _meeting(self, square: int) -> list[Move]:
        """Two spins from this square that end on the same other one, if there are just two."""
        by_end: dict[int, list[Move]] = {}
        for spin in self.game.spinner.faces if self.game.is_one_spin_a_turn else ():
            [move] = self.game.turn(square, [spin])
            by_end.setdefault(move.end, []).append(move)
        return next((two for end, two in by_end.items() if len(two) == 2 and end != square), [])

    def _sentence(self, square: int) -> str:
        if square == self.game.board.size:
            return f"From {square}: the game is over, so you stay there with chance 1."
        by_chance: dict[str, list[int]] = {}
        chances, texts = self.P[square], self.texts[square]
        for end in sorted(self.ends[square], key=chances.item, reverse=True):
            by_chance.setdefault(texts[end], []).append(end)
        named = list(by_chance.items())[:MOST_NAMED]
        parts = [
            f"{chance} {'to' if len(ends) == 1 else 'each to'} {name_squares(sorted(ends))}"
            for chance, ends in named
        ]
        if others := int(np.count_nonzero(chances)) - sum(len(ends) for _, ends in named):
            parts.append(f"the rest to {counted(others, 'other square')}")
        return f"From {square}: {'; '.join(parts)}."


def _way(move: Move) -> str:
    jump = jump_taken(move)
    return f"the {move.spin}" + (f" by way of the {jump.kind} on {jump.start}" if jump else "")


@cache
def _unlabelled_arrow(across: int, down: int) -> str:
    """Kept apart from the cache of layers, which hundreds of arrows would flush."""
    return layer.__wrapped__("parts/reach.html", "reach", across, down, "").strip()
