"""Marks a whole class. `ladders mark` and teach.html both call `mark_class`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ladders.errors import GameError, quoted
from ladders.game.presets import describe
from ladders.homework.assignment import Homework
from ladders.homework.column import MOST_POINTS, Column, find_column, read_gradebook
from ladders.homework.folder import read_submissions
from ladders.homework.gradebook import Student, grade
from ladders.homework.matching import evidence, match
from ladders.homework.register import Register
from ladders.homework.roster import Roster, read_roster
from ladders.progress import Progress
from ladders.words import counted


@dataclass(frozen=True)
class MarkedClass:
    homework: Homework
    roster: Roster
    students: list[Student]
    scale: float
    """What each of the questions' points is worth in the gradebook."""
    summary: str
    warnings: list[str]
    """What the instructor should look into, the gravest first."""
    filled: bytes | None
    """The class list's own file with the marks in it, if a column was named."""


def mark_class(
    hand_ins: Path,
    class_list: bytes,
    homework: Homework,
    progress: Progress,
    column: str | None = None,
    into: str | None = None,
    out_of: float | None = None,
    replace: bool = False,
) -> MarkedClass:
    """Mark a folder or a zip. `column` holds the students' codes, and `into` takes their marks."""
    roster = (read_roster if into is None else read_gradebook)(class_list, column)
    target = None if into is None else find_column(roster, into)
    if not target and (replace or out_of is not None):
        raise GameError(f"{'--replace' if replace else '--out-of'} needs --into, for its column.")
    scale = _scale(homework, target, out_of) if target else 1
    register, found, students = Register(roster), [], []
    for file in read_submissions(hand_ins):
        found.append(evidence(file, register, homework))
        progress("Reading files", len(found), 0)
    matches = match(found, register, homework)
    for code in register.rows:
        student = Student(code, register.label(code), matches.doubts[code])
        students.append(grade(student, matches.files[code], homework, scale))
        progress("Marking", len(students), len(register.rows))

    tally = Counter(student.grade.status for student in students).most_common()
    shared = f"one game ({describe(homework.edition.game)})"
    boards = "a board each" if matches.has_own_boards else shared
    boards = boards if homework.is_on_a_board else "each student's own numbers"
    summary = [f"Marked on {boards}: {', '.join(f'{n:,} {status}' for status, n in tally)}."]
    warnings, full = [*_on_wording(homework, students), *roster.warnings], homework.total * scale
    filled = target.fill(class_list, students, scale, replace) if target else None
    if target and filled:
        share = f"{filled.marks:,} of {counted(len(students), 'student')}"
        summary.append(f"“{target.heading}” has our marks out of {full:g}, for {share}.")
        if filled.kept:
            unless = (
                "" if replace else " Only --replace, or its box, changes a cell that is in use."
            )
            summary.append(f"{counted(len(filled.kept), 'cell')} kept what was there.{unless}")
        if target.maximum and abs(target.maximum - full) > 0.005:
            warnings.append(f"The marks are out of {full:g}, and the column of {target.maximum:g}.")
        warnings += filled.kept
    if left := round(homework.by_hand * scale, 2):
        summary.append(f"Of each {full:g} points, {left:g} are left to give by hand.")
    if withheld := sum(bool(each.marks and each.marks.withheld) for each in students):
        summary.append(f"{counted(withheld, 'student')} answered something else, and got no mark.")
    if unread := _unread(students):
        summary.append(f"{counted(len(unread), 'answer')} could not be read.")
    warnings += dict.fromkeys(doubt for student in students for doubt in student.doubts)
    warnings += [f"Stray file “{name}”. {why}" for name, why in matches.strays]
    warnings += [
        f"{each.label}: {each.grade.status}. {each.grade.feedback}"
        for each in students
        if each.grade.status != "valid"
    ]
    warnings += [*unread, *(note for student in students for note in student.left_aside)]
    data = filled.data if filled else None
    return MarkedClass(homework, roster, students, scale, " ".join(summary), warnings, data)


def _scale(homework: Homework, target: Column, out_of: float | None) -> float:
    if homework.total == homework.by_hand:
        raise GameError("No question has points that marking can give, so no column can be filled.")
    if out_of is not None and not 0 < out_of <= MOST_POINTS:
        raise GameError(f"Marks may be out of over 0 and up to {MOST_POINTS:,}, not {out_of:g}.")
    target.check(out_of or homework.total)
    return (out_of or homework.total) / homework.total


def _unread(students: Sequence[Student]) -> list[str]:
    """A sentence for each answer that lost its points for not being one number."""
    return [
        f"{student.label}, {result.question.label}: {result.sentence}"
        for student in students
        if student.marks and student.score is not None
        for result in student.marks.results
        if result.outcome == "unread"
    ]


def _on_wording(homework: Homework, students: Sequence[Student]) -> list[str]:
    works = [each.file.work for each in students if each.file and each.score is not None]
    return [
        f"{quoted(name)} has been reworded since {counted(count, 'student')} answered it."
        for name, count in Counter(n for work in works for n in homework.reworded(work)).items()
    ]
