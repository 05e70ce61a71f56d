"""Changes some cells of a table's file, and leaves the rest as it came: in CSV, byte for byte."""

import codecs
import re
from collections.abc import Mapping

from ladders.errors import GameError
from ladders.formats.sheets import Row, delimiter_of, harmless, read_sheet
from ladders.formats.text import encoded, encoding_of, is_zip, text_of

Changes = Mapping[tuple[int, int], str | float]
"""New values, by their row's line and their column from 0."""

_LINE_END = re.compile(r"\r*+\n|[\r\x0b\x0c\x85\u2028\u2029]")


def filled(data: bytes, changes: Changes) -> bytes:
    """The file with these values in these cells."""
    if is_zip(data):
        from ladders.formats.workbook_cells import filled_workbook

        return filled_workbook(data, changes)
    encoding = _with_byte_order(data, encoding_of(data))
    text, delimiter = data.decode(encoding, errors="replace"), delimiter_of(text_of(data))
    rows = read_sheet(data).rows
    point = _decimal_point(rows, {column for _, column in changes}, delimiter)
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    for line, column in sorted(changes, reverse=True):  # From the end, so that `starts` holds.
        value = changes[line, column]
        cell = harmless(value) if isinstance(value, str) else f"{value:.10g}".replace(".", point)
        text = _with_cell(text, starts[line - 1], column, cell, delimiter)
    if _other_cells(text, changes) != _other_cells(data, changes):
        raise GameError("The gradebook's quotation marks are in disorder. Download it afresh.")
    return encoded(text, encoding)


def formulas_in(data: bytes) -> set[tuple[int, int]]:
    """The line and column of each cell of a workbook that holds a formula."""
    if not is_zip(data):
        return set()
    from ladders.formats.workbook_cells import formula_cells

    return formula_cells(data)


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


def _decimal_point(rows: list[Row], columns: set[int], delimiter: str) -> str:
    """That of these columns, or else the table's. Elsewhere 1,2 may be a list of groups."""
    decimals = (
        (column not in columns, found[1] != ".", found[1])
        for row in rows
        for column, cell in enumerate(row.cells)
        if (found := re.fullmatch(r"\d{1,4}([.,])\d\d?", cell))
        and (column in columns or found[1] == "." or (delimiter == "\t" and cell.endswith("0")))
    )
    return min(decimals, default=("," if delimiter == ";" else ".",))[-1]


def _other_cells(data: str | bytes, changes: Changes) -> list[list[tuple[int, str]]]:
    return [
        [
            (column, cell)
            for column, cell in enumerate(cells)
            if cell and (line, column) not in changes
        ]
        for line, cells in read_sheet(data).rows
    ]
