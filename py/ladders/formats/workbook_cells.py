"""Changes cells in a workbook's own XML. Saved by openpyxl, it would lose pictures and results."""

import io
import re
from collections.abc import Mapping
from xml.dom import minidom
from zipfile import ZipFile

from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from ladders.errors import GameError
from ladders.formats.workbook import sheet_file, xml_text

Element = minidom.Element


def formula_cells(data: bytes) -> set[tuple[int, int]]:
    """Of the sheet that is read, by row from 1 and column from 0."""
    sheet = minidom.parseString(ZipFile(io.BytesIO(data)).read(sheet_file(data)))
    return {
        (line, column - 1)
        for line, row in _numbered(_all(sheet, "row")).items()
        for column, cell in _numbered(_all(row, "c")).items()
        if _all(cell, "f")
    }


def filled_workbook(data: bytes, changes: Mapping[tuple[int, int], str | float]) -> bytes:
    """The workbook with new values in the sheet that is read, and all else as it was."""
    archive, name, file = ZipFile(io.BytesIO(data)), sheet_file(data), io.BytesIO()
    sheet = minidom.parseString(archive.read(name))
    rows = _numbered(_all(sheet, "row"))
    merged = [CellRange(each.getAttribute("ref")) for each in _all(sheet, "mergeCell")]
    for (line, column), value in changes.items():
        place = f"{get_column_letter(column + 1)}{line}"
        if any(place in cells and not cells.coord.startswith(f"{place}:") for cells in merged):
            raise GameError(f"The cell {place} is merged with another. Part them.")
        _put(sheet, rows[line], place, value)
    for extent in _all(sheet, "dimension"):  # It is optional, and may now be too small.
        _all(sheet, "worksheet")[0].removeChild(extent)
    with ZipFile(file, "w") as copy:
        for part in archive.infolist():
            content = sheet.toxml("UTF-8") if part.filename == name else archive.read(part)
            if part.filename == "xl/workbook.xml":  # So that totals take in the marks on opening.
                content = re.sub(rb'( fullCalcOnLoad="\w+")', b"", content)
                content = re.sub(rb"(<(?:\w+:)?calcPr)\b", rb'\1 fullCalcOnLoad="1"', content)
            copy.writestr(part, content)
    return file.getvalue()


def _put(sheet: minidom.Document, row: Element, place: str, value: str | float) -> None:
    """Replace a cell, but for its style. Text stays text, even 007 and =1+1."""

    def new(tag: str) -> Element:
        return sheet.createElementNS(row.namespaceURI, row.tagName.removesuffix("row") + tag)

    cells, column, cell = _numbered(_all(row, "c")), coordinate_to_tuple(place)[1], new("c")
    cell.setAttribute("r", place)
    if isinstance(value, str):
        cell.setAttribute("t", "inlineStr")
        holder = cell.appendChild(new("is")).appendChild(new("t"))
    else:
        holder = cell.appendChild(new("v"))
    holder.appendChild(sheet.createTextNode(xml_text(str(value))))
    following = next((cells[n] for n in cells if n >= column), None)
    row.insertBefore(cell, following)
    if old := cells.get(column):
        cell.setAttribute("s", row.removeChild(old).getAttribute("s") or "0")


def _all(within: minidom.Document | Element, tag: str) -> list[Element]:
    """Those in the sheet's own namespace: a drawing's anchor has a `row` too."""
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return list(within.getElementsByTagNameNS(main, tag))


def _numbered(elements: list[Element]) -> dict[int, Element]:
    """Rows, or a row's cells, from 1. One that does not state its place follows the last."""
    numbered, number = {}, 0
    for element in elements:
        place = element.getAttribute("r") or str(number + 1)
        number = int(place) if place.isdigit() else coordinate_to_tuple(place)[1]
        numbered[number] = element
    return numbered
