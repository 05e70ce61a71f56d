"""The exercise's rules for putting a board's jumps in new places."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ladders.game.board import Board, Jump
from ladders.words import counted

MOST_SLIPS = 4
"""More wrong lengths than this are no slip of the hand. Two students' boards differ in about 12."""


def broken_rules(jumps: tuple[Jump, ...], assigned: Board, shared_ends: bool = False) -> list[str]:
    """A sentence for each way in which `jumps` is not a placement of the assigned board's."""
    return [
        *_wrong_lengths(jumps, assigned.jumps),
        *_off_the_board(jumps, assigned.size),
        *clashes(jumps, shared_ends),
    ]


def lengths(jumps: Iterable[Jump]) -> tuple[int, ...]:
    """What all placements of a board share: its jumps' signed lengths, in order."""
    return tuple(sorted(jump.length for jump in jumps))


def is_of_another_board(jumps: Iterable[Jump], assigned: Board) -> bool:
    """Whether there are jumps enough, but many have lengths that the assigned board lacks."""
    given, wanted = Counter(lengths(jumps)), Counter(lengths(assigned.jumps))
    return given.total() >= wanted.total() and (given - wanted).total() > MOST_SLIPS


def clashes(jumps: Iterable[Jump], shared_ends: bool = False) -> Iterator[str]:
    """Every way in which these jumps get in each other's way.

    Students' boards are drawn under these rules, so a change here would change their boards.
    """
    starting: dict[int, list[Jump]] = defaultdict(list)
    ending: dict[tuple[int, str], list[Jump]] = defaultdict(list)
    for jump in jumps:
        starting[jump.start].append(jump)
        ending[jump.end, jump.kind].append(jump)
    for square, some in starting.items():
        if len(some) > 1:
            yield f"{counted(len(some), 'jump')} start on {square}: {_listed(some)}."
    for (square, kind), some in ending.items():
        if square in starting:
            for jump in some:
                yield f"The {kind} from {jump.start} ends on {square}, where a jump starts."
        if len(some) > 1 and not shared_ends:
            yield f"{counted(len(some), kind)} end on {square}: {_listed(some)}."


def _wrong_lengths(jumps: tuple[Jump, ...], assigned: tuple[Jump, ...]) -> Iterator[str]:
    for kind in ("ladder", "chute"):
        given, wanted = (
            Counter(abs(jump.length) for jump in some if jump.kind == kind)
            for some in (jumps, assigned)
        )
        for length, number in sorted((wanted - given).items()):
            yield f"The placement lacks {counted(number, kind)} of length {length}."
        for length, number in sorted((given - wanted).items()):
            some = [jump for jump in jumps if jump.kind == kind and abs(jump.length) == length]
            extra = counted(number, f"extra {kind}")
            yield f"The placement has {extra} of length {length}: {_listed(some)}."


def _off_the_board(jumps: tuple[Jump, ...], size: int) -> Iterator[str]:
    for jump in jumps:
        name = f"The {jump.kind} from {jump.start} to {jump.end}"
        if not 1 <= jump.start < size:
            yield f"{name} must start on a square from 1 to {size - 1}."
        if not 1 <= jump.end <= size:
            yield f"{name} must end on a square from 1 to {size}."


def _listed(jumps: list[Jump]) -> str:
    return ", ".join(map(str, jumps))
