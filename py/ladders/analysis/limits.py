"""How large a game each computation takes. Anything larger is refused at once."""

from ladders.errors import GameError
from ladders.game.rules import Game
from ladders.game.transitions import outcomes

MAX_MOVES = 12_000_000
"""Squares times faces: the size of the table that says where every spin leads."""

MAX_SPAN = 100_000_000
"""The lengths of all jumps added up. A sparse solver's factors grow in proportion."""


def require_room(game: Game) -> None:
    """Refuse a game whose moves or sparse factors would not fit in memory."""
    squares, faces = game.board.size, len(outcomes(game))
    if squares * faces > MAX_MOVES:
        raise GameError(
            f"{squares:,} squares with {faces:,} outcomes each make {squares * faces:,} moves, "
            f"and the limit is {MAX_MOVES:,}. Choose a smaller board or spinner."
        )
    span = sum(abs(end - start) for start, end in game.board.destinations.items())
    if span > MAX_SPAN:
        raise GameError(
            f"The jumps on this board span {span:,} squares in all, and the limit is "
            f"{MAX_SPAN:,}. Use fewer or shorter jumps."
        )


def too_many_to_price() -> GameError:
    return GameError(
        "This game is so long that each new jump needs a solve of its own, "
        "and on a board this large there are too many to price them all."
    )
