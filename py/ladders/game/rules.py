"""A game: a board, a spinner, and the rules that say what one spin does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from ladders.errors import GameError, quoted
from ladders.game.board import Board, Jumps
from ladders.game.spinner import Spinner, SpinnerSpec

Finish = Literal["exact", "overshoot", "bounce"]
FINISHES: tuple[Finish, ...] = get_args(Finish)


class Move(NamedTuple):
    """One spin, played out."""

    start: int
    spin: int
    landing: int | None
    """Where the spin lands, before any jump; None if the spin is lost."""
    end: int


@dataclass(frozen=True, init=False)
class Game:
    """A board and the rules it is played by.

    `finish` says what becomes of a spin that would pass the last square: it is lost (exact),
    wins (overshoot), or walks the rest backwards (bounce). With `again`, the highest face
    spins again within the same turn.
    """

    board: Board
    spinner: Spinner
    finish: Finish
    again: bool

    def __init__(
        self, board: Board, spinner: SpinnerSpec = 6, finish: str = "exact", again: bool = False
    ) -> None:
        if not isinstance(board, Board):
            raise GameError(f"A game needs a Board, such as Board({{4: 14}}), not {quoted(board)}.")
        spinner = Spinner(spinner)
        if finish not in FINISHES:
            raise GameError(f"The finish must be exact, overshoot or bounce, not {quoted(finish)}.")
        if again not in (True, False):
            raise GameError(f"The rule “again” must be True or False, not {quoted(repr(again))}.")
        if again and len(spinner.faces) == 1:
            raise GameError(
                "A spinner with one face cannot spin again on its highest: "
                "every spin would earn another. Choose a bigger spinner, or drop that rule."
            )
        vars(self).update(board=board, spinner=spinner, finish=finish, again=bool(again))

    def _repr_svg_(self) -> str | None:
        """The picture that a notebook shows."""
        from ladders.views.standalone import board_svg

        return board_svg(self)

    def replace(
        self,
        *,
        board: Board | None = None,
        jumps: Jumps | None = None,
        size: int | None = None,
        start: int | None = None,
        spinner: SpinnerSpec | None = None,
        finish: str | None = None,
        again: bool | None = None,
    ) -> "Game":
        """This game with some parts changed. A part given as None stays as it is."""
        board = board or self.board
        if any(part is not None for part in (jumps, size, start)):
            board = Board(
                board.jumps if jumps is None else jumps,
                board.size if size is None else size,
                board.start if start is None else start,
            )
        return Game(
            board,
            self.spinner if spinner is None else spinner,
            self.finish if finish is None else finish,
            self.again if again is None else again,
        )

    def landing(self, square: int, spin: int) -> int | None:
        """Where a spin lands before any jump, or None if the player stays put."""
        goal = self.board.size
        if square + spin <= goal:
            return square + spin if spin else None
        if self.finish == "overshoot":
            return goal
        if self.finish == "bounce":
            return max(2 * goal - (square + spin), 0)
        return None

    def move(self, square: int, spin: int) -> Move:
        """Play one spin: walk, then take any jump that starts there."""
        landing = self.landing(square, spin)
        end = square if landing is None else self.board.destinations.get(landing, landing)
        return Move(square, spin, landing, end)

    def turn(self, square: int, spins: Iterable[int]) -> list[Move]:
        """Play one turn from `square`, taking as many of `spins` as it needs."""
        moves: list[Move] = []
        for spin in spins:
            moves.append(self.move(moves[-1].end if moves else square, spin))
            if not self.spins_again(moves[-1]):
                return moves
        raise GameError("The spins ran out before the turn was over.")

    def spins_again(self, move: Move) -> bool:
        """Whether the turn goes on after this move."""
        return self.again and move.spin == self.spinner.highest and move.end != self.board.size


def require_game(game: object) -> None:
    """Refuse a board, or a preset's name, where a game belongs."""
    if not isinstance(game, Game):
        raise GameError(
            f'This needs a Game, such as Game(board) or preset("classic"), not {quoted(game)}.'
        )
