"""The column of a platform's gradebook that takes the marks."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.numbers import cell_number
from ladders.formats.sheets import read_sheet
from ladders.game.students import canonical
from ladders.homework.filling import filled, formulas_in
from ladders.homework.gradebook import Student
from ladders.homework.roster import Roster, read_roster

MOST_POINTS = 1_000_000
_PLATFORMS_WORDS = re.compile(r"^Assignment: | (?:\((?:\d+|Real)\)|Points Grade <.*|\[Total .*)$")
_MAXIMUM = re.compile(r"(?:MaxPoints|Total Pts): ?(?:up to )?(\d+(?:[.,]\d+)?)")
_NO_MARK_YET = re.compile(r"-?|needs (?:grading|marking)|in progress", re.IGNORECASE)
_MOODLES_FEEDBACK = re.compile(r"(?=.*(?:feedback|retroaliment))(?=.*[ck]om+ent)", re.IGNORECASE)
"""Its heading in English, French, German, Italian, Portuguese and Spanish."""


def read_gradebook(data: bytes, column: str | None) -> Roster:
    """A platform's file. Its headings may be in any language, since any ID will find a student."""
    try:
        return read_roster(data, column)
    except GameError:
        rows = [row for row in read_sheet(data).rows if any(row.cells[1:])]
        if column or not rows:
            raise
    variety = {h: len({row.cell(n) for row in rows}) for n, h in enumerate(rows[0].cells) if h}
    return read_roster(data, max(variety, key=variety.__getitem__))


class Filled(NamedTuple):
    data: bytes
    marks: int
    """How many students' cells now hold the mark that they earned."""
    kept: list[str]
    """A sentence for each cell that held something else, and still does."""


@dataclass(frozen=True)
class Column:
    roster: Roster
    index: int

    @property
    def heading(self) -> str:
        return self.roster.headings[self.index]

    @property
    def is_empty(self) -> bool:
        return all(map(_NO_MARK_YET.fullmatch, _cells(self.roster, self.index)))

    @cached_property
    def is_moodles(self) -> bool:
        return _moodles_grade(self.roster) == self.index

    @property
    def maximum(self) -> float | None:
        """What the platform takes it to be out of, if the file says."""
        rows = self.roster.rows
        stated = _MAXIMUM.findall(self.heading)
        stated += [row.cell(self.index) for row in rows if row.cell(0) == "Points Possible"]
        stated += [rows[-1].cell(self.index + 1)] * self.is_moodles
        numbers = (text for text in stated if re.fullmatch(r"\d+([.,]\d+)?", text))
        return next((float(text.replace(",", ".")) or None for text in numbers), None)

    def check(self, full: float) -> None:
        """Refuse marks out of `full` if Moodle would skip them, which it does without a word."""
        if self.is_moodles and not self.maximum:
            raise GameError(
                "This assignment is graded on a scale, so Moodle would skip a number. "
                "Set its grade's type to Point, and download the worksheet again."
            )
        if self.is_moodles and self.maximum and round(full, 2) > self.maximum:
            raise GameError(
                f"The marks are out of {full:g}, and Moodle would skip any above its maximum, "
                f"{self.maximum:g}. Scale them with --out-of {self.maximum:g}."
            )

    def fill(self, data: bytes, students: Sequence[Student], scale: float, replace: bool) -> Filled:
        """Write each score, times `scale`, where that loses nothing or `replace` allows it."""
        headings = self.roster.headings
        comments = [n for n, h in enumerate(headings) if _MOODLES_FEEDBACK.match(h)]
        changes: dict[tuple[int, int], str | float] = {}
        marks, kept, formulas = 0, [], formulas_in(data)
        for student in students:
            if not student.marks or student.score is None:
                continue
            row = self.roster.rows[self.roster.students[student.code]]
            feedback = html.escape(student.marks.feedback(scale), quote=False)  # It shows as HTML.
            new: dict[int, str | float] = {self.index: round(student.score * scale, 2)}
            for column, value in (
                new | dict.fromkeys(comments * self.is_moodles, feedback)
            ).items():
                old = "a formula" if (row.line, column) in formulas else row.cell(column)
                stays = not replace or old.upper() in ("EX", "A FORMULA")
                if not _is_same(old, value):
                    if stays and not _NO_MARK_YET.fullmatch(old):
                        where = f"{student.label}: {quoted(headings[column])}"
                        ours = "our feedback" if isinstance(value, str) else f"{value:g}"
                        kept.append(f"{where} keeps {quoted(old)}, in place of {ours}.")
                        break  # Our feedback would not fit another mark.
                    changes[row.line, column] = value
                marks += column == self.index
        return Filled(filled(data, changes), marks, kept)


def _is_same(cell: str, value: str | float) -> bool:
    if isinstance(value, str):
        return html.unescape(re.sub("</?p>", "", cell)) == html.unescape(value)
    return (number := cell_number(cell)) is not None and float(number) == value


def _cells(roster: Roster, column: int) -> set[str]:
    return {roster.rows[index].cell(column) for index in roster.students.values()}


def _moodles_grade(roster: Roster) -> int | None:
    """The column that Moodle reads, if this is its grading worksheet in any language.

    Every row starts as “Participant 5501” does, and has the same maximum or scale after its grade.
    """
    starts = {re.sub(r"\d+$", "#", cell) for cell in _cells(roster, 0)}
    if len(starts) > 1 or not re.fullmatch(r"(?:\D{6,}|[^ -~]+ ?)#", starts.pop()):
        return None
    if {"Identifier", "Grade"} <= {*roster.headings}:
        return roster.headings.index("Grade")
    for column in range(len(roster.headings) - 2, 3, -1):
        limit, *others = _cells(roster, column)
        if not others and re.fullmatch(r"\d+[.,]\d+|.+(?:\n.+)+", limit):
            return column - 1
    return None


def open_columns(roster: Roster) -> list[Column]:
    """Those that may take marks: all that have a heading and do not say who a student is.

    Canvas ignores a column that it calls read only, and Moodle all but one.
    """
    if (grade := _moodles_grade(roster)) is not None:
        return [Column(roster, grade)]
    locked = (n for row in roster.rows for n, cell in enumerate(row.cells) if cell == "(read only)")
    taken = {roster.column, *roster.code_columns, *locked}
    return [Column(roster, n) for n, text in enumerate(roster.headings) if text and n not in taken]


def find_column(roster: Roster, name: str) -> Column:
    """By its heading, with or without what a platform adds to it, or by its number from 1."""
    columns, wanted = open_columns(roster), canonical(name)
    fits = (
        [each for each in columns if canonical(each.heading) == wanted]
        or [each for each in columns if canonical(_PLATFORMS_WORDS.sub("", each.heading)) == wanted]
        or [each for each in columns if str(each.index + 1) == wanted]
    )
    if len(fits) == 1:
        return fits[0]
    if columns and columns[0].is_moodles:
        only = quoted(columns[0].heading)
        raise GameError(f"Moodle reads marks only from the column {only}, not {quoted(name)}.")
    choices = "; ".join(f"{each.index + 1}, “{each.heading}”" for each in fits or columns)
    advice = f"Give the heading or the number of one: {choices}." if choices else "Add one."
    trouble = "Several columns are" if fits else "No column for marks is"
    raise GameError(f"{trouble} headed {quoted(name)}. {advice}")
