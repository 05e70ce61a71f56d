"""Reads students' codes from a plain list, or from one column of a class list."""

import csv
import io
import re
from typing import NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.nodes import at, error_at
from ladders.formats.text import plain_text
from ladders.homework.boards import canonical

MAX_STUDENTS = 5_000
MAX_CODE = 200
HEADER_ROWS = 10

# The headings that a column of codes may have, the likeliest first.
_HEADINGS = [
    re.compile(rf"(?:student|user)?[ _-]?(?:{words})s?")
    for words in (
        "code",
        "id|id number|number|no\\.?|identifier",
        "username|login|netid",
        "e-?mail(?: address)?",
        "student|name|full name",
    )
]


class Roster(NamedTuple):
    codes: list[str]
    heading: str
    """The column that they came from, if it has a name."""
    warnings: list[str]


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_roster(data: str | bytes, column: str | None = None) -> Roster:
    """The codes in `data`. `column` is a heading, or a column's number from 1."""
    rows = _rows(plain_text(data))
    heading, place, rows = _column(rows, column)
    lines: dict[str, int] = {}
    roster = Roster([], heading, [])
    for line, cells in rows:
        code = _code(cells[place] if place < len(cells) else "", line)
        if not code:
            roster.warnings.append(at(line, "This row has no code, and was skipped."))
        elif canonical(code) in lines:
            again = f"{quoted(code)} is on line {lines[canonical(code)]} too, and gets one board."
            roster.warnings.append(at(line, again))
        else:
            lines[canonical(code)] = line
            roster.codes.append(code)
    if column and not lines:
        raise GameError(f"The column {quoted(column)} holds no codes.")
    if not 1 <= len(lines) <= MAX_STUDENTS:
        raise GameError(f"Give from 1 to {MAX_STUDENTS:,} codes, not {len(lines):,}.")
    return roster


def _rows(text: str) -> list[_Row]:
    declared = re.match(r'"?sep=(.)"?$', text, re.MULTILINE)
    text = text[declared.end() :] if declared else text
    unquoted = re.sub(r'"[^"]*+"', "", text)
    # Of the marks that are on the most lines, a comma is the likeliest to be part of a name.
    usual = max("\t;,", key=lambda mark: sum(mark in line for line in unquoted.split("\n")))
    delimiter = declared[1] if declared else usual
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = [_Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except (csv.Error, ValueError) as error:
        raise GameError(f"The list cannot be read as CSV: {error}.") from None
    return [row for row in rows if any(row.cells)]


def _column(rows: list[_Row], column: str | None) -> tuple[str, int, list[_Row]]:
    """The heading of the codes' column, its place, and the rows below it."""
    is_number = column is not None and re.fullmatch(r"[1-9][0-9]{0,3}", column)
    named = column is not None and not is_number
    for heading in [re.compile(re.escape(canonical(column or "")))] if named else _HEADINGS:
        for index, (line, cells) in enumerate(rows[:HEADER_ROWS]):
            places = [n for n, cell in enumerate(cells) if heading.fullmatch(canonical(cell))]
            if places and is_number:
                places = [int(is_number[0]) - 1]
            if len(places) > 1:
                raise _which_column(line, [cells[place] for place in places])
            if places:
                return "".join(cells[places[0] :][:1]), places[0], rows[index + 1 :]
    if named:
        raise GameError(f"No column is headed {quoted(column)}.")
    return ("", int(is_number[0]) - 1, rows) if is_number else ("", 0, _one_to_a_row(rows))


def _one_to_a_row(rows: list[_Row]) -> list[_Row]:
    if len(rows) == 1:
        return [_Row(rows[0].line, [cell]) for cell in rows[0].cells if cell]
    for line, cells in rows:
        if any(cells[1:]):
            raise _which_column(line, cells)
    return rows


def _which_column(line: int, cells: list[str]) -> GameError:
    return error_at(
        line,
        f"Which of {quoted(', '.join(cells))} is the code? "
        "Give its heading or its number with --column.",
    )


def _code(cell: str, line: int) -> str:
    """Undo what spreadsheets and pandas do to a code: ="007", '-x and 7.0."""
    code = re.sub(r'^="(.*)"$|^(\d+)\.0$', r"\1\2", cell)
    code = re.sub(r"""(^|;)'(?=[ "]*+[=+@-])""", r"\1", code)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", code, re.IGNORECASE):
        raise error_at(
            line, f"A spreadsheet has rounded the code {quoted(code)}. Save that column as text."
        )
    if len(code) > MAX_CODE or not code.isprintable():
        raise error_at(
            line, f"A code is one line of at most {MAX_CODE} characters, not {quoted(code)}."
        )
    return code
