"""What the editor says of jumps, of squares, and of changes to the mean."""

import math

from ladders.drawing.numbers import number, signed
from ladders.game.board import Board, Jump

UNNOTICED = 0.005
"""A smaller change of the mean is written 0.00."""


def named(jump: Jump) -> str:
    return f"{jump.kind} from {jump.start} to {jump.end}"


def change(mean: float, before: float) -> float:
    """The turns gained: 0 if it would not show, or if the game is endless either way."""
    return 0 if mean == before or abs(mean - before) < UNNOTICED else mean - before


def verdict(mean: float, gain: float) -> str:
    if math.isinf(mean):
        return "The mean is infinite."
    if math.isinf(gain):
        return f"The game is sure to end, in {number(mean)} turns on average."
    return f"Mean {number(mean)} turns ({signed(gain) if gain else 'no change'})."


def difference(mean: float, before: float) -> str:
    """A change of the mean in a word or two, since one to or from ∞ has no size."""
    if math.isinf(mean):
        return "still ∞" if math.isinf(before) else "now ∞"
    return "now ends" if math.isinf(before) else signed(change(mean, before))


def square_sentences(board: Board) -> list[str]:
    """By square: the jumps that start or end there."""
    found: list[list[str]] = [[] for _ in range(board.size + 1)]
    for part in ("start", "end"):
        for jump in board.jumps:
            found[getattr(jump, part)].append(f"the {part} of the {named(jump)}")
    return [
        f"Square {square}: {', and '.join(parts) or 'no jump'}."
        for square, parts in enumerate(found)
    ]
