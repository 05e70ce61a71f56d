"""Excel workbooks, through openpyxl. Of the pages, only teach.html gets this module."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell

from ladders.errors import GameError, quoted
from ladders.formats.text import check_length, not_text

MAX_UNPACKED_BYTES = 20_000_000
MAX_CELLS = 1_000_000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# Formats that openpyxl cannot read, each known by what one file of its zip holds.
_OTHER_FORMATS = {
    "an OpenDocument file, such as .ods": ("mimetype", b"opendocument"),
    "a Strict Open XML workbook": ("xl/workbook.xml", b"purl.oclc.org/ooxml/spreadsheetml"),
}


def read_workbook(data: bytes) -> tuple[list[list[str]], list[str]]:
    """The open sheet's cells as text, row by row, and a warning for each other sheet in use."""
    used = _sheets_in_use(data)
    first, *others = used or [""]
    skipped = "The sheet {} was skipped: only {} was read."
    return used.get(first, []), [skipped.format(quoted(other), quoted(first)) for other in others]


def sheet_file(data: bytes) -> str:
    """The name, in its zip, of the sheet that is read."""
    title = next(iter(_sheets_in_use(data)))
    with warnings.catch_warnings(action="ignore"):
        sheet: Any = load_workbook(io.BytesIO(data), read_only=True)[title]
    return str(sheet._worksheet_path)


def xml_text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _put(value: str | float, cell: Cell) -> Cell:
    """Text stays text, even 007 and =1+1."""
    cell.value = xml_text(value) if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type, cell.number_format = "s", "@"
    return cell


def _sheets_in_use(data: bytes) -> dict[str, list[list[str]]]:
    """By title, the likeliest first."""
    check_length(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
            _check_archive(ZipFile(io.BytesIO(data)))
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = sorted(book.worksheets, key=lambda s: (_is_aside(s), s is not book.active))
            return {title: rows for title, rows in _tables(sheets) if any(map(any, rows))}
    except GameError:
        raise
    except Exception:  # A damaged file can fail in the zip, the XML or any cell.
        raise not_text("a damaged workbook, or another kind of archive") from None


def workbook_bytes(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """A workbook of one sheet."""
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append([None if each is None else _put(each, WriteOnlyCell(sheet)) for each in row])
    book.save(file)
    return file.getvalue()


def _check_archive(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise GameError(f"A workbook may unpack to at most {MAX_UNPACKED_BYTES:,} bytes.")
    for what, (name, sign) in _OTHER_FORMATS.items():
        if name in archive.namelist() and sign in archive.read(name):
            raise not_text(what)


def _is_aside(sheet: Any) -> bool:
    """Whether it is hidden, or is the page of notes that Apple's Numbers puts first."""
    return bool(sheet.sheet_state != "visible" or sheet.title == "Export Summary")


def _tables(sheets: Iterable[Any]) -> Iterable[tuple[str, list[list[str]]]]:
    cells = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows = []
        for row in sheet.iter_rows():
            if (cells := cells + max(len(row), 1)) > MAX_CELLS:
                raise GameError(f"A workbook may have at most {MAX_CELLS:,} cells.")
            rows.append([_shown(cell.value, cell.number_format) for cell in row])
        yield sheet.title, rows


def _shown(value: object, number_format: str | None) -> str:
    """A cell's value as text. The format 000 shows 7 as 007, and saves it so in CSV."""
    if type(value) in (int, float):
        width = len(number_format or "") if re.fullmatch("0+", number_format or "") else 0
        return str(value).removesuffix(".0").zfill(width)
    return "" if value is None else str(value).strip()
