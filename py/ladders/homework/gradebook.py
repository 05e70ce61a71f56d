"""Each student's marks, and the instructor's class list with those added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Literal

from ladders.formats.sheets import Cells, sheet_bytes
from ladders.formats.text import encoding_of, is_zip
from ladders.game.settings import Settings
from ladders.homework.assignment import Homework
from ladders.homework.filling import filled
from ladders.homework.marking import Marks, has_problem_1, mark_work
from ladders.homework.matching import Evidence
from ladders.homework.roster import Roster
from ladders.homework.submission import Submission, cause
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
    asked: Settings | None = None
    marks: Marks | None = None
    left_aside: Sequence[str] = ()
    """A sentence for each other file of theirs that is no hand-in, or cannot be read."""

    @property
    def score(self) -> float | None:
        """Their points. Work on another game or other questions gets none, not 0."""
        return self.grade.points

    @property
    def row(self) -> Grade:
        return replace(self.grade, feedback=" ".join([*self.doubts, self.grade.feedback]))


def grade(
    student: Student, files: Sequence[tuple[Evidence, Settings]], homework: Homework, scale: float
) -> Student:
    """Mark the file that is most surely theirs, with feedback whose points are times `scale`."""
    if not files:
        return student
    graded = [(found, _graded(student, found, asked, homework, scale)) for found, asked in files]
    *others, (best, marked) = sorted(graded, key=lambda pair: pair[0].standing(pair[1].score))
    rivals, aside = [], []
    for found, other in others:
        if found.is_work:
            earned = (
                "no mark" if other.score is None else f"{round(other.score * scale, 2):g} points"
            )
            rivals.append(f"{found.file.name} ({earned})")
        if other.score is None or not found.is_work:
            aside.append(f"{student.label}: left aside. {other.grade.feedback}")
    if rivals:
        name, count = best.file.name, counted(len(rivals) + 1, "hand-in")
        note = f"Of {count}, {name} was marked, and not {listed(rivals)}. {marked.grade.feedback}"
        marked = replace(marked, grade=replace(marked.grade, status="duplicate", feedback=note))
    return replace(marked, left_aside=aside)


def _graded(
    student: Student, found: Evidence, asked: Settings, homework: Homework, scale: float
) -> Student:
    file = found.file
    student = replace(student, file=file, asked=asked)
    # The code as it was typed may be mistyped, or another of theirs, but not a classmate's.
    codes = [student.code, *[file.code] * (found.signer in (None, student.code))]
    try:
        marks = mark_work(file, asked, homework, codes)
    except Exception as error:
        feedback = f"{file.name} cannot be read. {cause(error)}"
        return replace(student, grade=Grade("unreadable", feedback=feedback))
    verdict = marks.verdict
    grade = Grade(
        "invalid" if verdict.broken else "valid",
        verdict.mean and round(verdict.mean, 6),
        marks.claimed_mean,
        problem_1=marks.problem_1,
        feedback=marks.feedback(scale),
        points=None if marks.withheld else marks.points,
    )
    return replace(student, grade=grade, marks=marks)


def columns_for(homework: Homework) -> list[str]:
    """The fields of a Grade that these questions call for."""
    of_placement = ["mean", "claimed_mean", "best_found"] * homework.has_placement
    of_problem_1 = ["problem_1"] * has_problem_1([each.name for each in homework.questions])
    return ["status", *of_placement, *of_problem_1, "feedback", "points"]


def gradebook(
    roster: Roster, grades: Mapping[str, Grade], columns: Sequence[str]
) -> tuple[list[Cells], int]:
    """The class list's own rows with these columns added, and how many columns are its own."""
    rows = [row.cells for row in roster.rows]
    width = max(map(len, rows))
    added = {roster.students[c]: attrgetter(*columns)(grade) for c, grade in grades.items()}
    if (header := roster.header) is None:
        header = min(roster.students.values())
        rows.insert(header, [""] * roster.column + ["code"])
        added = {index + 1: cells for index, cells in added.items()}
    added[header] = tuple(_unused(name, rows[header]) for name in columns)
    blank = [None] * len(columns)
    return [
        [*cells, *[""] * (width - len(cells)), *added.get(index, blank)]
        for index, cells in enumerate(rows)
    ], width


def gradebook_bytes(
    data: bytes, roster: Roster, grades: Mapping[str, Grade], columns: Sequence[str], suffix: str
) -> bytes:
    """The same as a file. A workbook is added to, so that its numbers stay numbers."""
    rows, width = gradebook(roster, grades, columns)
    if not (is_zip(data) and suffix.lower() == ".xlsx" and roster.headings):
        return sheet_bytes(rows, suffix, width, "" if is_zip(data) else encoding_of(data))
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
