"""Each student's marks, and the instructor's class list with those added."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Literal

from ladders.formats.sheets import Cells, sheet_bytes
from ladders.formats.text import is_zip
from ladders.game.rules import Game
from ladders.homework.filling import filled
from ladders.homework.marking import Marks, mark_work
from ladders.homework.matching import Evidence
from ladders.homework.roster import Roster
from ladders.homework.submission import Submission, cause
from ladders.questions.question import Question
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


@dataclass(frozen=True)
class Student:
    code: str
    label: str
    doubts: Sequence[str] = ()
    """For the instructor alone, since they name other students."""
    grade: Grade = Grade("missing", feedback="No hand-in was found.")
    file: Submission | None = None
    game: Game | None = None
    marks: Marks | None = None
    left_aside: Sequence[str] = ()
    """A sentence for each other file of theirs that is no hand-in, or cannot be read."""

    @property
    def score(self) -> float | None:
        """Their points. Work on another board gets none, not 0: the salt may be at fault."""
        is_marked = self.marks and not self.marks.verdict.is_of_another_board
        return self.grade.points if is_marked else None

    @property
    def row(self) -> Grade:
        return replace(self.grade, feedback=" ".join([*self.doubts, self.grade.feedback]))


def grade(
    student: Student,
    files: Sequence[tuple[Evidence, Game]],
    questions: Sequence[Question],
    shared_ends: bool,
) -> Student:
    """Of several files it marks the last to be saved, among those that are most surely theirs."""
    if not files:
        return student
    ranked = sorted(files, key=lambda pair: pair[0].standing)
    *others, marked = (_graded(student, f.file, game, questions, shared_ends) for f, game in ranked)
    rivals, aside = [], []
    for (found, _), other in zip(ranked, others, strict=False):
        if found.is_work:
            rivals.append(found.file.name)
        if not (found.is_work and other.marks):
            aside.append(f"{student.label}: left aside. {other.grade.feedback}")
    if rivals:
        name, count = ranked[-1][0].file.name, counted(len(rivals) + 1, "hand-in")
        note = f"Of {count}, {name} was marked, and not {listed(rivals)}. {marked.grade.feedback}"
        marked = replace(marked, grade=replace(marked.grade, status="duplicate", feedback=note))
    return replace(marked, left_aside=aside)


def _graded(
    student: Student, file: Submission, game: Game, questions: Sequence[Question], shared_ends: bool
) -> Student:
    student = replace(student, file=file, game=game)
    try:
        marks = mark_work(file, game, questions, shared_ends)
    except Exception as error:
        feedback = f"{file.name} cannot be read. {cause(error)}"
        return replace(student, grade=Grade("unreadable", feedback=feedback))
    verdict = marks.verdict
    grade = Grade(
        "invalid" if verdict.broken else "valid",
        verdict.mean and round(verdict.mean, 6),
        marks.claimed_mean,
        problem_1=marks.problem_1 if file.game and file.game.board == game.board else "",
        feedback=marks.feedback,
        points=marks.points,
    )
    return replace(student, grade=grade, marks=marks)


def gradebook(roster: Roster, grades: Mapping[str, Grade]) -> tuple[list[Cells], int]:
    """The class list's own rows with the grades added, and how many columns are its own."""
    rows = [row.cells for row in roster.rows]
    width = max(map(len, rows))
    added = {roster.students[code]: astuple(grade) for code, grade in grades.items()}
    if (header := roster.header) is None:
        header = min(roster.students.values())
        rows.insert(header, [""] * roster.column + ["code"])
        added = {index + 1: cells for index, cells in added.items()}
    added[header] = tuple(_unused(each.name, rows[header]) for each in fields(Grade))
    blank = [None] * len(fields(Grade))
    return [
        [*cells, *[""] * (width - len(cells)), *added.get(index, blank)]
        for index, cells in enumerate(rows)
    ], width


def gradebook_bytes(data: bytes, roster: Roster, grades: Mapping[str, Grade], suffix: str) -> bytes:
    """The same as a file. A workbook is added to, so that its numbers stay numbers."""
    rows, width = gradebook(roster, grades)
    if not (is_zip(data) and suffix.lower() == ".xlsx" and roster.headings):
        return sheet_bytes(rows, suffix, width)
    added = {
        (own.line, column): value
        for own, cells in zip(roster.rows, rows, strict=True)
        for column, value in enumerate(cells[width:], width)
        if value is not None
    }
    return filled(data, added)


def _unused(heading: str, taken: Sequence[str]) -> str:
    """The answer key has a `mean` of its own, and so has a gradebook that is marked again."""
    names = (heading, *(f"{heading}_{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken)
