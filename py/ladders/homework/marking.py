"""Checks a submitted placement against the board that was set, and scores it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ladders.analysis.chain import chain
from ladders.errors import GameError
from ladders.formats.exercise import KINDS
from ladders.formats.findings import Findings
from ladders.formats.reading import find
from ladders.game.board import Jump
from ladders.game.parameters import rules_of
from ladders.game.rules import Game
from ladders.words import counted

MAX_JUMPS = 1_000


@dataclass(frozen=True)
class Verdict:
    jumps: tuple[Jump, ...]
    broken: tuple[str, ...]
    """A sentence for each rule that the placement breaks."""
    mean: float | None
    """The score: the mean number of turns. None if a rule is broken."""
    warnings: tuple[str, ...]


def mark(submission: str | bytes, assigned: Game, shared_ends: bool = False) -> Verdict:
    """Judge a placement of the assigned game's jumps, under that game's rules."""
    found = find(submission, lengths_of=assigned.board)
    if len(found.jumps) > MAX_JUMPS:
        raise GameError(f"A placement has at most {MAX_JUMPS:,} jumps, not {len(found.jumps):,}.")
    _warn_of_other_rules(found, assigned)
    jumps = tuple(found.jumps)
    broken = [
        *_wrong_lengths(jumps, assigned.board.jumps),
        *_off_the_board(jumps, assigned.board.size),
        *clashes(jumps, shared_ends),
    ]
    mean = None
    if not broken:
        solved = chain(assigned.replace(jumps=jumps))
        broken, mean = ([], solved.mean) if solved.ends else ([solved.explanation], None)
    return Verdict(jumps, tuple(broken), mean, found.sentences())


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
    for kind in KINDS:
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


def _warn_of_other_rules(found: Findings, assigned: Game) -> None:
    for name, rule in rules_of(assigned).items():
        written = found.settings.get(name)
        if written and written.text != str(rule).lower():
            found.warn(written.line, f"The file's {name} was ignored. The assignment's is {rule}.")


def _listed(jumps: list[Jump]) -> str:
    return ", ".join(map(str, jumps))
