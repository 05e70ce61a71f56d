"""Changes some cells of a table's file, and leaves the rest as it came: in CSV, byte for byte."""

import codecs
import re
from collections.abc import Mapping

from ladders.errors import GameError
from ladders.formats.sheets import delimiter_of, harmless, read_sheet
from ladders.formats.text import encoding_of, is_zip, text_of

Changes = Mapping[tuple[int, int], str | float]
"""New values, by their row's line and their column from 0."""

_LINE_END = re.compile(r"\r*+\n|[\r\x0b\x0c\x85\u2028\u2029]")


def filled(data: bytes, changes: Changes) -> bytes:
    """The file with these values in these cells."""
    if is_zip(data):
        from ladders.formats.workbook import filled_workbook

        return filled_workbook(data, changes)
    encoding = _with_byte_order(data, encoding_of(data))
    text, delimiter = data.decode(encoding), delimiter_of(text_of(data))
    rows = read_sheet(data).rows
    point = _decimal_point([cell for row in rows for cell in row.cells], delimiter)
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    for line, column in sorted(changes, reverse=True):  # From the end, so that `starts` holds.
        value = changes[line, column]
        cell = harmless(value) if isinstance(value, str) else f"{value:.10g}".replace(".", point)
        text = _with_cell(text, starts[line - 1], column, cell, delimiter)
    result = text.encode(encoding, errors="replace")
    if _other_cells(result, changes) != _other_cells(data, changes):
        raise GameError("The gradebook's quotation marks are in disorder. Download it afresh.")
    return result


def on_filling(data: bytes) -> list[str]:
    """A warning if `filled` would lose something that a platform may read."""
    if not is_zip(data):
        return []
    from ladders.formats.workbook import has_formulas

    loss = "A marked copy of this workbook keeps its formulas, but not their results."
    return [f"{loss} Open it in a spreadsheet and save it before you upload it."] * has_formulas(
        data
    )


def _with_cell(text: str, row_start: int, column: int, cell: str, delimiter: str) -> str:
    mark = re.escape(delimiter)
    one_cell = re.compile(rf'(?: *(?:"(?:[^"]|"")*+"|[“„][^“”"\n]*+[“”]))?[^{mark}\r\n]*')
    start = end = row_start
    for passed in range(column + 1):
        if passed and not text.startswith(delimiter, end):  # The row stops short.
            text = text[:end] + delimiter + text[end:]
        start = end + bool(passed)
        end = next(one_cell.finditer(text, start)).end()
    if text.startswith('"', start) or re.search(rf'[{mark}"\n ]', cell):
        cell = '"' + cell.replace('"', '""') + '"'
    return text[:start] + cell + text[end:]


def _with_byte_order(data: bytes, encoding: str) -> str:
    """An encoding that keeps a byte-order mark as a character, and so writes it back as it was."""
    if encoding not in ("utf_16", "utf_32"):
        return encoding
    return encoding + ("_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be")


def _decimal_point(cells: list[str], delimiter: str) -> str:
    """The table's own. If it has no decimals, semicolons are a sign of the decimal comma."""
    points = (found[1] for cell in cells if (found := re.fullmatch(r"\d{1,4}([.,])\d\d?", cell)))
    return next(points, "," if delimiter == ";" else ".")


def _other_cells(data: bytes, changes: Changes) -> list[list[tuple[int, str]]]:
    return [
        [
            (column, cell)
            for column, cell in enumerate(cells)
            if cell and (line, column) not in changes
        ]
        for line, cells in read_sheet(data).rows
    ]
