"""The column of a platform's gradebook that takes the marks."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from ladders.errors import GameError, quoted
from ladders.formats.sheets import read_sheet
from ladders.game.students import canonical
from ladders.homework.filling import filled
from ladders.homework.gradebook import Student
from ladders.homework.roster import Roster, read_roster

MOST_POINTS = 1_000_000
_PLATFORMS_ENDING = re.compile(r" (?:\(\d+\)|Points Grade <.*|\[Total Pts:.*)$")
_MAXIMUM = re.compile(r"(?:MaxPoints|Total Pts): ?(?:up to )?(\d+(?:[.,]\d+)?)")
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


@dataclass(frozen=True)
class Column:
    roster: Roster
    index: int

    @property
    def heading(self) -> str:
        return self.roster.headings[self.index]

    @property
    def maximum(self) -> float | None:
        """What the platform takes it to be out of, if the file says."""
        rows, headings = self.roster.rows, self.roster.headings
        stated = _MAXIMUM.findall(self.heading)
        stated += [row.cell(self.index) for row in rows if row.cell(0) == "Points Possible"]
        if headings[self.index : self.index + 2] == ["Grade", "Maximum grade"]:
            stated.append(rows[-1].cell(self.index + 1))
        numbers = (text for text in stated if re.fullmatch(r"\d+([.,]\d\d?)?", text))
        return next((float(text.replace(",", ".")) or None for text in numbers), None)

    def fill(self, data: bytes, students: Sequence[Student], scale: float) -> bytes:
        """The gradebook with each score, times `scale`. Whoever has none keeps what they had."""
        feedback = [n for n, h in enumerate(self.roster.headings) if _MOODLES_FEEDBACK.match(h)]
        changes: dict[tuple[int, int], str | float] = {}
        for student in students:
            if student.marks and student.score is not None:
                line = self.roster.rows[self.roster.students[student.code]].line
                for column in feedback:  # Moodle shows it as HTML.
                    changes[line, column] = html.escape(student.marks.feedback, quote=False)
                changes[line, self.index] = round(student.score * scale, 2)
        return filled(data, changes)


def open_columns(roster: Roster) -> list[Column]:
    """Those that may take marks: all that have a heading and do not say who a student is.

    Canvas ignores whatever is put in a column that it calls read only.
    """
    locked = (n for row in roster.rows for n, cell in enumerate(row.cells) if cell == "(read only)")
    taken = {roster.column, *roster.code_columns, *locked}
    return [Column(roster, n) for n, text in enumerate(roster.headings) if text and n not in taken]


def find_column(roster: Roster, name: str) -> Column:
    """By its heading, with or without what a platform adds to it, or by its number from 1."""
    columns, wanted = open_columns(roster), canonical(name)
    fits = (
        [each for each in columns if canonical(each.heading) == wanted]
        or [
            each for each in columns if canonical(_PLATFORMS_ENDING.sub("", each.heading)) == wanted
        ]
        or [each for each in columns if str(each.index + 1) == wanted]
    )
    if len(fits) == 1:
        return fits[0]
    choices = "; ".join(f"{each.index + 1}, “{each.heading}”" for each in fits or columns)
    advice = f"Give the heading or the number of one: {choices}." if choices else "Add one."
    trouble = "Several columns are" if fits else "No column for marks is"
    raise GameError(f"{trouble} headed {quoted(name)}. {advice}")
