"""A board: its squares and the jumps between them. Square 0 is off the board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal, NamedTuple

from ladders.errors import GameError, quoted, whole_number
from ladders.pictured import Pictured

MAX_SIZE = 1_000_000


class Jump(NamedTuple):
    """A ladder or a chute. It belongs to the spin that lands on its start."""

    start: int
    end: int

    @property
    def kind(self) -> Literal["ladder", "chute"]:
        return "ladder" if self.end > self.start else "chute"

    @property
    def length(self) -> int:
        """The squares gained: negative for a chute."""
        return self.end - self.start

    def __str__(self) -> str:
        return f"{self.start}→{self.end}"


Jumps = Mapping[int, int] | Iterable[tuple[int, int]]


@dataclass(frozen=True, init=False)
class Board(Pictured):
    """Squares 1 to `size`, the square that players `start` on, and the jumps, sorted by start."""

    jumps: tuple[Jump, ...]
    size: int
    start: int
    destinations: Mapping[int, int] = field(compare=False, repr=False)
    """Where a player who lands on a jump's start comes to rest, with chains followed through."""

    def __init__(self, jumps: Jumps = (), size: int = 100, start: int = 0) -> None:
        size = whole_number(size, "The number of squares", 1, MAX_SIZE)
        start = whole_number(start, "The start square", 0, size - 1)
        ends = _ends_by_start(_pairs(jumps), size)
        # A frozen dataclass refuses plain assignment, even here.
        vars(self).update(
            jumps=tuple(Jump(*pair) for pair in sorted(ends.items())),
            size=size,
            start=start,
            destinations=_followed_through(ends),
        )

    @property
    def ladders(self) -> tuple[Jump, ...]:
        return tuple(jump for jump in self.jumps if jump.kind == "ladder")

    @property
    def chutes(self) -> tuple[Jump, ...]:
        return tuple(jump for jump in self.jumps if jump.kind == "chute")

    @property
    def notes(self) -> list[str]:
        """A sentence for each jump that ends where another starts."""
        return [
            f"The {jump.kind} from {jump.start} ends on {jump.end}, where another jump starts, "
            f"so it leads on to {self.destinations[jump.start]}."
            for jump in self.jumps
            if jump.end in self.destinations
        ]

    def with_jumps(self, jumps: Jumps) -> "Board":
        """The same squares with these jumps in place of its own."""
        return Board(jumps, self.size, self.start)

    def adding(self, start: int, end: int) -> "Board":
        """This board with one more jump."""
        return self.with_jumps([*self.jumps, (start, end)])

    def removing(self, start: int) -> "Board":
        """This board without the jump that starts on `start`."""
        if start not in self.destinations:
            raise GameError(f"No jump starts on {start}.")
        return self.with_jumps(jump for jump in self.jumps if jump.start != start)


_WHOLE = int | Integral  # The first spares most squares the slow test for the second.


def checked_jump(start: object, end: object, size: int) -> Jump:
    """The jump from `start` to `end`, if it fits on a board of `size` squares."""
    if not (isinstance(start, _WHOLE) and isinstance(end, _WHOLE)):
        given = f"{quoted(repr(start))} and {quoted(repr(end))}"  # So that "3" differs from 3.
        raise GameError(f"A jump joins two whole numbers, not {given}.")
    jump = Jump(int(start), int(end))
    name = f"The {jump.kind} from {start} to {end}"
    if jump.start == jump.end:
        raise GameError(f"The jump from {start} ends where it starts. Give it another end.")
    if jump.start == size:
        raise GameError(f"{name} starts on the last square, {size}, where the game is over.")
    if not 1 <= jump.start < size:
        raise GameError(f"{name} starts off the board. Jumps start on squares 1 to {size - 1}.")
    if not 0 <= jump.end <= size:
        raise GameError(f"{name} ends off the board, which has {size} squares.")
    return jump


def _pairs(jumps: Jumps) -> list[tuple[int, int]]:
    items = jumps.items() if isinstance(jumps, Mapping) else jumps
    try:
        return [(start, end) for start, end in items]
    except GameError:
        raise  # From a generator of jumps, which has its own message.
    except (TypeError, ValueError):
        raise GameError(
            f"Jumps are pairs of squares, such as {{4: 14}} or [(4, 14)], not {quoted(jumps)}."
        ) from None


def _ends_by_start(pairs: Iterable[tuple[int, int]], size: int) -> dict[int, int]:
    ends: dict[int, int] = {}
    for pair in pairs:
        start, end = checked_jump(*pair, size)
        if start in ends:
            raise GameError(
                f"Two jumps start on {start}, one to {ends[start]} and one to {end}. "
                "Move or remove one of them."
            )
        ends[start] = end
    return ends


def _followed_through(ends: Mapping[int, int]) -> dict[int, int]:
    destinations: dict[int, int] = {}
    for square in ends:
        passed: dict[int, None] = {}  # A set that keeps its order, for the message.
        while square in ends and square not in destinations:
            if square in passed:
                route = [*passed, square]
                loop = "→".join(map(str, route[route.index(square) :]))
                advice = "Move or remove one of them."
                raise GameError(f"The jumps {loop} form a loop. {advice}", square=square)
            passed[square] = None
            square = ends[square]
        destinations.update(dict.fromkeys(passed, destinations.get(square, square)))
    return destinations
