"""Finds whose each file is: by its board, or else by the code typed into it. Never by its name."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ladders.errors import GameError, quoted
from ladders.formats.hand_in import read_placement
from ladders.game.placement import lengths
from ladders.game.rules import Game
from ladders.game.students import canonical
from ladders.homework.submission import Submission


@dataclass
class Matches:
    has_own_boards: bool
    files: dict[str, list[Submission]] = field(default_factory=lambda: defaultdict(list))
    """Each student's, by code."""
    strays: list[tuple[str, str]] = field(default_factory=list)
    """The name of each file that is nobody's, and why."""


def match(
    submissions: Sequence[Submission], own: Mapping[str, Game], shared: Game, expect_own: bool
) -> Matches:
    """Sort files among the students, whose `own` games are given by code.

    The class has boards of its own if that is expected or any file is on one, and else `shared`.
    """
    by_code = {canonical(code): code for code in own}
    by_lengths = defaultdict(list)
    for code, game in own.items():
        by_lengths[lengths(game.board.jumps)].append(code)
    boards = [_lengths_in(submission, shared) for submission in submissions]
    matches = Matches(expect_own or any(board in by_lengths for board in boards))
    for submission, board in zip(submissions, boards, strict=True):
        owners, typed = by_lengths.get(board or (), []), by_code.get(canonical(submission.code))
        if owner := owners[0] if len(owners) == 1 else typed:
            matches.files[owner].append(submission)
        else:
            matches.strays.append((submission.name, _why(submission, shared)))
    return matches


def _lengths_in(submission: Submission, shared: Game) -> tuple[int, ...] | None:
    """None if the file gives only starts, or nothing."""
    if submission.game:
        return lengths(submission.game.board.jumps)
    try:
        found = read_placement(submission.placement, shared.board)
    except GameError:
        return None
    return None if found.are_starts else lengths(found.jumps)


def _why(submission: Submission, shared: Game) -> str:
    if submission.fault:
        return submission.fault
    if submission.code:
        return f"Its code, {quoted(submission.code)}, is not on the class list."
    try:
        found = None if submission.game else read_placement(submission.placement, shared.board)
    except GameError as error:
        return f"It is no hand-in and no placement. {error}"
    if found and found.are_starts:
        return "It gives only starts, and no code. Add a line such as “Code: ab123”."
    if _lengths_in(submission, shared) == lengths(shared.board.jumps):
        return "It is on a board that anyone may have, and holds no student's code."
    return "Its board is no student's. Check the class list and the salt."
