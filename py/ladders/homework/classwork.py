"""Marks a whole class. `ladders mark` and teach.html both call `mark_class`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from ladders.errors import GameError
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.students import student_game
from ladders.homework.column import MOST_POINTS, Column, find_column, read_gradebook
from ladders.homework.filling import on_filling
from ladders.homework.folder import read_submissions
from ladders.homework.gradebook import Student, grade
from ladders.homework.marking import on_unasked
from ladders.homework.matching import evidence, match
from ladders.homework.register import Register
from ladders.homework.roster import Roster, read_roster
from ladders.questions.question import Question
from ladders.words import counted

Progress = Callable[[str, int, int], object]
"""Told what is being done, how many are done, and of how many; 0 if that is not yet known."""


@dataclass(frozen=True)
class Homework:
    """What was set."""

    questions: Sequence[Question]
    shared: Game
    """The game, unless each student has a board."""
    salt: str = ""
    expect_own_boards: bool = False
    shared_ends: bool = False

    @property
    def possible(self) -> float:
        return sum(question.points for question in self.questions if question.kind != "text")


@dataclass(frozen=True)
class MarkedClass:
    homework: Homework
    roster: Roster
    students: list[Student]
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
) -> MarkedClass:
    """Mark a folder or a zip. `column` holds the students' codes, and `into` takes their marks."""
    roster = (read_roster if into is None else read_gradebook)(class_list, column)
    target = None if into is None else find_column(roster, into)
    scale = _scale(homework, target, out_of)
    register, game_for = Register(roster), cache(partial(student_game, salt=homework.salt))
    found = []
    for file in read_submissions(hand_ins):
        found.append(evidence(file, register, game_for, homework.shared))
        progress("Reading files", len(found), 0)
    matches = match(found, register, game_for, homework.shared, homework.expect_own_boards)
    students = []
    for code in register.rows:
        student = Student(code, register.label(code), matches.doubts[code])
        students.append(
            grade(student, matches.files[code], homework.questions, homework.shared_ends)
        )
        progress("Marking", len(students), len(register.rows))

    tally = Counter(student.grade.status for student in students).most_common()
    boards = "a board each" if matches.has_own_boards else f"one game ({describe(homework.shared)})"
    summary = f"Marked on {boards}: {', '.join(f'{n:,} {status}' for status, n in tally)}."
    warnings = [*_on_questions(homework, students), *roster.warnings, *on_filling(class_list)]
    if target:
        scored = sum(student.score is not None for student in students)
        share = f"{scored:,} of {counted(len(students), 'student')}"
        full = homework.possible * scale
        summary += f" “{target.heading}” has new marks out of {full:g}, for {share}."
        if target.maximum and abs(target.maximum - full) > 0.005:
            warnings.append(f"The marks are out of {full:g}, and the column of {target.maximum:g}.")
    warnings += dict.fromkeys(doubt for student in students for doubt in student.doubts)
    warnings += [f"Stray file “{name}”. {why}" for name, why in matches.strays]
    warnings += [
        f"{each.label}: {each.grade.status}. {each.grade.feedback}"
        for each in students
        if each.grade.status != "valid"
    ]
    warnings += [note for student in students for note in student.left_aside]
    filled = target.fill(class_list, students, scale) if target else None
    return MarkedClass(homework, roster, students, summary, warnings, filled)


def _scale(homework: Homework, target: Column | None, out_of: float | None) -> float:
    if target and not homework.possible:
        raise GameError("No question has points that marking can give, so no column can be filled.")
    if out_of is None:
        return 1
    if not target:
        raise GameError("--out-of scales the marks in a column, so it needs --into too.")
    if not 0 < out_of <= MOST_POINTS:
        raise GameError(f"Marks may be out of over 0 and up to {MOST_POINTS:,}, not {out_of:g}.")
    return out_of / homework.possible


def _on_questions(homework: Homework, students: Sequence[Student]) -> list[str]:
    """One sign, if there is any, that the course's file was forgotten."""
    files = [student.file for student in students if student.file and student.file.game]
    return [f"“{f.name}”: {sign}" for f in files for sign in on_unasked(f, homework.questions)][:1]
