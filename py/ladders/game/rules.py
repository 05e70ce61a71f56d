"""A game: a board, a spinner, and the rules that say what one spin does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import EllipsisType
from typing import Literal, NamedTuple, get_args

from ladders.errors import GameError, quoted, whole_number
from ladders.game.board import Board, Jumps
from ladders.game.spinner import MAX_FACE, Spinner, SpinnerSpec
from ladders.pictured import Pictured

Finish = Literal["exact", "overshoot", "bounce"]
FINISHES: tuple[Finish, ...] = get_args(Finish)
Third = Literal["void", "undo", "home"]
THIRDS: tuple[Third, ...] = get_args(Third)


class Move(NamedTuple):
    """One spin, played out."""

    start: int
    spin: int
    landing: int | None
    """Where the spin lands, before any jump; None if the spin is lost."""
    end: int

    @property
    def is_foul(self) -> bool:
        return isinstance(self, Foul)


class Foul(Move):
    """A turn's third highest spin, which is not played. Its `end` is where the penalty leads."""


@dataclass(frozen=True, init=False)
class Game(Pictured):
    """A board and the rules it is played by.

    `finish` says what becomes of a spin that would pass the last square: it is lost (exact),
    wins (overshoot), or walks the rest backwards (bounce). With `again`, the highest face
    spins again within the same turn. With `opening`, a player on the starting square moves only
    on that face. `third` ends a turn at its third highest spin, which does not count (void), takes
    the turn back (undo), or sends the player to the starting square (home).
    """

    board: Board
    spinner: Spinner
    finish: Finish
    again: bool
    opening: int | None
    third: Third | None

    def __init__(
        self,
        board: Board,
        spinner: SpinnerSpec = 6,
        finish: str = "exact",
        again: bool = False,
        opening: int | None = None,
        third: str | None = None,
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
        vars(self).update(opening=_opening(opening, spinner), third=_third(third, again))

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
        opening: int | EllipsisType | None = ...,
        third: str | EllipsisType | None = ...,
    ) -> "Game":
        """This game with some parts changed. None drops `opening` or `third`, and keeps others."""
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
            self.opening if opening is ... else opening,
            self.third if third is ... else third,
        )

    @property
    def is_one_spin_a_turn(self) -> bool:
        return not self.again

    def is_waiting(self, square: int, spin: int) -> bool:
        """Whether this spin leaves a player on the starting square for want of the opening face."""
        return square == self.board.start and self.opening not in (None, spin)

    def landing(self, square: int, spin: int) -> int | None:
        """Where a spin lands before any jump, or None if the player stays put."""
        goal = self.board.size
        if self.is_waiting(square, spin):
            return None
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
        moves = list(self.moves(square, spins))
        if not moves or self.spins_again(moves[-1]):
            raise GameError("The spins ran out before the turn was over.")
        return moves

    def moves(self, origin: int, spins: Iterable[int]) -> Iterator[Move]:
        """Play spins from `origin`, until they run out or the turn is over."""
        square = origin
        for count, spin in enumerate(spins, start=1):
            move = self.move(square, spin)
            if self.third and count == 3 and spin == self.spinner.highest:
                penalties = {"void": square, "undo": origin, "home": self.board.start}
                move = Foul(square, spin, None, penalties[self.third])
            yield move
            if not self.spins_again(move):
                return
            square = move.end

    def spins_again(self, move: Move) -> bool:
        """Whether the turn goes on after this move."""
        earned = self.again and move.spin == self.spinner.highest
        return earned and not move.is_foul and move.end != self.board.size


def _opening(face: object, spinner: Spinner) -> int | None:
    if face is None:
        return None
    face = whole_number(face, "The opening face", 1, MAX_FACE)
    if face not in spinner.faces:
        raise GameError(
            f"A {face} is needed to start, and the spinner ({spinner}) has no such face. "
            "Choose another opening face, or drop that rule."
        )
    return face


def _third(penalty: object, again: bool) -> object:
    if penalty is not None and penalty not in THIRDS:
        raise GameError(f"The rule “third” must be void, undo or home, not {quoted(penalty)}.")
    if penalty and not again:
        raise GameError(
            "The rule “third” needs “again”: unless the highest face spins again, "
            "no turn has a third spin. Play both rules, or drop “third”."
        )
    return penalty


def require_game(game: object) -> None:
    """Refuse a board, or a preset's name, where a game belongs."""
    if not isinstance(game, Game):
        raise GameError(
            f'This needs a Game, such as Game(board) or preset("classic"), not {quoted(game)}.'
        )


def require_size(game: Game, what: str, limit: int) -> None:
    """Refuse `what` on a board of more than `limit` squares."""
    require_game(game)
    if game.board.size > limit:
        raise GameError(
            f"{what} needs a board of at most {limit:,} squares, "
            f"and this one has {game.board.size:,}."
        )
