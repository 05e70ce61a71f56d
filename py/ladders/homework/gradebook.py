"""Each student's marks, and the instructor's class list with those added."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Literal

from ladders.errors import GameError, quoted
from ladders.formats.questions import Question
from ladders.formats.roster import Roster
from ladders.formats.sheets import Cells
from ladders.game.rules import Game
from ladders.game.students import canonical
from ladders.homework.marking import mark_work
from ladders.homework.submission import Submission
from ladders.words import counted, listed


@dataclass(frozen=True)
class Grade:
    """The columns that marking adds."""

    status: Literal["valid", "invalid", "unreadable", "duplicate", "missing"]
    mean: float | None = None
    claimed_mean: float | None = None
    best_found: float | None = None
    problem_1: str = ""
    feedback: str = ""
    points: float | None = None


def grade(
    code: str,
    files: Sequence[Submission],
    assigned: Game,
    questions: Sequence[Question],
    shared_ends: bool,
) -> Grade:
    """Of several files it marks the last hand-in to be saved, or else the last placement."""
    if not files:
        return Grade("missing", feedback="No hand-in was found.")
    graded = [(file, _grade_file(code, file, assigned, questions, shared_ends)) for file in files]
    # A program or a note that only bears the student's code is no second hand-in.
    graded = [pair for pair in graded if pair[0].game or pair[1].status != "unreadable"] or graded
    file, marks = max(reversed(graded), key=lambda pair: (not pair[0].fault, pair[0].work.saved))
    if len(graded) == 1:
        return marks
    others = listed([other.name for other, _ in graded if other is not file])
    note = f"Of {counted(len(graded), 'hand-in')}, {file.name} was marked, and not {others}."
    return replace(marks, status="duplicate", feedback=f"{note} {marks.feedback}")


def _grade_file(
    code: str, file: Submission, assigned: Game, questions: Sequence[Question], shared_ends: bool
) -> Grade:
    try:
        marks = mark_work(file, assigned, questions, shared_ends)
    except GameError as error:
        return Grade("unreadable", feedback=f"{file.name} cannot be read. {error}")
    verdict, notes = marks.verdict, [marks.feedback]
    if file.code and canonical(file.code) != canonical(code):
        notes.append(f"It is on this student's board, but bears the code {quoted(file.code)}.")
    return Grade(
        "invalid" if verdict.broken else "valid",
        verdict.mean and round(verdict.mean, 6),
        marks.claimed_mean,
        problem_1=marks.problem_1 if file.game and file.game.board == assigned.board else "",
        feedback=" ".join(notes),
        points=marks.points,
    )


def gradebook(roster: Roster, grades: Mapping[str, Grade]) -> tuple[list[Cells], int]:
    """The class list's own rows with the grades added, and how many columns are its own."""
    rows = [row.cells for row in roster.rows]
    width = max(map(len, rows))
    added = {index: astuple(grades[code]) for code, index in roster.students.items()}
    if (header := roster.header) is None:
        header = min(added)
        rows.insert(header, [""] * roster.column + ["code"])
        added = {index + 1: cells for index, cells in added.items()}
    added[header] = tuple(_unused(each.name, rows[header]) for each in fields(Grade))
    blank = [None] * len(fields(Grade))
    return [
        [*cells, *[""] * (width - len(cells)), *added.get(index, blank)]
        for index, cells in enumerate(rows)
    ], width


def _unused(heading: str, taken: Sequence[str]) -> str:
    """The answer key has a `mean` of its own, and so has a gradebook that is marked again."""
    names = (heading, *(f"{heading}_{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken)
