"""Tables of cells, in and out: CSV in any dialect, cells pasted from a spreadsheet, workbooks."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ladders.formats.text import CODE_PAGES, encoded, error_at, is_zip, not_text, text_of

Cells = Sequence[str | float | None]

_DECLARED = re.compile(r'"?sep=(.)"?$', re.MULTILINE)
_CURLY_QUOTED = re.compile(r'(?<![^,;\t\n])( *)[“„]([^“”"\n]*+)[“”](?![^,;\t\n])')
_INERT = re.compile(r'[-+\d .,()%]*|="[^"]*"')
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The text in a column, which a short row may not reach."""
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    rows: list[Row]
    """Those that are not blank."""
    warnings: list[str]


def read_sheet(data: str | bytes) -> Sheet:
    """The table in a file's bytes or text. Of a workbook, the sheet that was open when saved."""
    if isinstance(data, bytes) and is_zip(data):
        try:
            from ladders.formats.workbook import read_workbook
        except ModuleNotFoundError:  # Of the pages, only teach.html has it.
            raise not_text("a workbook or a document") from None
        table, warnings = read_workbook(data)
        rows = [Row(line, cells) for line, cells in enumerate(table, 1)]
    else:
        text = _CURLY_QUOTED.sub(r'\1"\2"', text_of(data))
        declared = _DECLARED.match(text)
        lines = text[declared.end() if declared else 0 :].split("\n")
        rows, warnings = list(split_rows(lines, delimiter_of(text))), []
    return Sheet([row for row in rows if any(row.cells)], warnings)


def split_rows(lines: Sequence[str], delimiter: str, first: int = 1) -> Iterator[Row]:
    """The rows in lines of CSV, of which the first is line `first`. Cells lose their padding."""
    ended = [f"{line}\n" for line in (*lines, "")]  # So that an open quote always runs on.
    done = 0
    try:
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            if reader.line_num > done + 1:  # Only a well-formed cell may take in further lines.
                taken = ended[done : reader.line_num]
                next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield Row(first + done, [cell.strip() for cell in cells])
            done = reader.line_num
    except csv.Error:
        raise error_at(first + done, "A quotation mark opens a cell, and none closes it.") from None
    except ValueError:
        raise error_at(first, f"Cells cannot be parted by “{delimiter}”.") from None


def delimiter_of(text: str) -> str:
    """The mark on the most lines. In a tie, a comma is the likeliest to be part of a name."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = re.sub(r'"[^"]*+"', "", _CURLY_QUOTED.sub("", text)).split("\n")
    return max("\t;,", key=lambda mark: sum(mark in line for line in lines))


def sheet_bytes(rows: Iterable[Cells], suffix: str, verbatim: int = 0, encoding: str = "") -> bytes:
    """A file of these rows, of the kind that its name ends in: a workbook, or else CSV."""
    if suffix.lower() == ".xlsx":
        from ladders.formats.workbook import workbook_bytes

        return workbook_bytes(rows)
    # Excel needs the mark to see that a name with accents is UTF-8.
    return encoded(as_csv(rows, verbatim), encoding if encoding in CODE_PAGES else "utf_8_sig")


def as_csv(rows: Iterable[Cells], verbatim: int = 0) -> str:
    """CSV with all text quoted, and none able to run as a formula.

    In the first `verbatim` columns, what only looks like one is left alone: -, -2.5 and ="007".
    """
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(
        (
            cell
            if not isinstance(cell, str) or (n < verbatim and _INERT.fullmatch(cell))
            else harmless(cell)
            for n, cell in enumerate(row)
        )
        for row in rows
    )
    return text.getvalue()


def harmless(cell: str) -> str:
    """Text that no spreadsheet will run as a formula."""
    # Where semicolons part the cells, a spreadsheet may start a new one in spite of the quotes.
    parts = cell.split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in parts
    )
