import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from ladders.errors import GameError
from ladders.formats.sheets import Row, as_csv, read_sheet, sheet_bytes
from ladders.formats.workbook import MAX_UNPACKED_BYTES

ROWS = [["code", "mean"], ["007", 36.5], ["=1+1", None], ["zoë; -x", 7]]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_workbook_is_read_as_its_open_sheet_shows_it():
    book = Workbook()
    book.active.append(["a note"])
    book.create_sheet("Empty")
    book.active = sheet = book.create_sheet("Class")
    sheet["B2"], sheet["B4"], sheet["C4"] = "ID", 7, 12.0
    sheet["B4"].number_format = "000"
    rows, warnings = read_sheet(saved(book))
    assert rows == [Row(2, ["", "ID"]), Row(4, ["", "007", "12"])]
    assert warnings == ["The sheet “Sheet” was skipped: only “Class” was read."]


@pytest.mark.parametrize(
    ("title", "state"), [("Old", "hidden"), ("Old", "veryHidden"), ("Export Summary", "visible")]
)
def test_a_sheet_that_is_set_aside_is_never_taken_over_the_data(title, state):
    book = Workbook()
    book.active = book.create_sheet("Empty") if state != "visible" else book.active
    first = book.worksheets[0]
    first.title, first.sheet_state, first["A1"] = title, state, "a note"
    book.create_sheet("Class").append(["ab1"])
    rows, warnings = read_sheet(saved(book))
    assert rows == [Row(1, ["ab1"])]
    assert warnings == [f"The sheet “{title}” was skipped: only “Class” was read."]


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet", ".ods"),
        (
            "xl/workbook.xml",
            '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>',
            "Strict",
        ),
    ],
)
def test_a_workbook_in_another_format_is_refused_by_name(name, content, format):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, content)
    with pytest.raises(GameError, match=f"{format}.*Save it as CSV"):
        read_sheet(file.getvalue())


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (MAX_UNPACKED_BYTES + 1))
    with pytest.raises(GameError, match="at most 20,000,000 bytes"):
        read_sheet(file.getvalue())


def test_a_written_workbook_keeps_text_as_text_and_numbers_as_numbers():
    sheet = load_workbook(io.BytesIO(sheet_bytes(ROWS, ".XLSX"))).active
    assert [list(row) for row in sheet.values] == ROWS
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


def test_csv_disarms_formulas_but_can_leave_a_platforms_dashes_alone():
    assert as_csv(ROWS[2:]) == '"\'=1+1",""\n"zoë;\' -x",7\n'
    assert as_csv([["-", "=x", "-"]], verbatim=2) == '"-","\'=x","\'-"\n'
