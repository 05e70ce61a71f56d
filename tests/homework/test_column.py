"""Earned points reach the gradebook, and nothing of the instructor's is overwritten."""

import io
import json
import re
import zipfile
from pathlib import Path
from unittest.mock import ANY

import pytest
from openpyxl import Workbook, load_workbook

from ladders import preset, teach
from ladders.formats.sheets import read_sheet
from ladders.homework.report import spread
from support.commands import run
from support.hand_ins import hand_in, rows_of
from support.platforms import CANVAS, LOGINS, MOODLE, PLATFORMS, zipped

COURSE = preset("course")
WORKSHEET = MOODLE.gradebook.read_text("utf-8-sig")
GERMAN = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Feedback als Kommentar
Teilnehmer/in5501,A,sa1@example.edu,Abgegeben,,"10,00",Ja,
Teilnehmer/in5502,B,sb2@example.edu,Abgegeben,,"10,00",Ja,
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mark(gradebook, flags, codes="sa1", **answers):
    """Each code hands in work that earns 12 of 20, but for `answers`."""
    files = {code: hand_in(COURSE, code=code, **answers) for code in codes.split()}
    Path("in.zip").write_bytes(zipped(files))
    return run("mark", "in.zip", "--class", "-", *flags.split(), stdin=gradebook)


def column(result, heading):
    return [row[heading] for row in rows_of(result.out.lstrip("\ufeff"))]


def test_a_cell_in_use_is_kept_and_listed_unless_it_is_to_be_replaced_and_ex_always_is():
    cells = ["9.5", "EX", "6.00", "", "-", "Needs Grading", "0"]
    gradebook = "id,Ladders\n" + "".join(f"s{n},{cell}\n" for n, cell in enumerate(cells))
    codes = " ".join(f"s{n}" for n in range(len(cells)))
    kept = mark(gradebook, "--into Ladders --out-of 10", codes)
    assert column(kept, "Ladders") == ["9.5", "EX", "6.00", "6", "6", "6", "0"]
    assert [f"s{n}: " in kept.err for n in range(7)] == [True, True, *[False] * 4, True]
    assert "4 of 7" in kept.err
    replaced = mark(gradebook, "--into Ladders --out-of 10 --replace", codes)
    assert column(replaced, "Ladders") == ["6", "EX", "6.00", "6", "6", "6", "6"]


def test_a_class_marked_twice_keeps_the_changes_made_by_hand_in_between():
    flags, codes = "--into Grade --out-of 10", " ".join(LOGINS.values())
    first = mark(WORKSHEET, flags, "sa1 sb2").out
    assert mark(first, flags, "sa1 sb2")[1:2] == (first,)
    header, a, b, c = first.splitlines(keepends=True)
    changed = [header, a.replace(",6,", ",9.5,"), b.replace("6 of 10", "Bravo! 6 of 10")]
    second = mark("".join([*changed, c]), flags, codes)
    assert second.out.splitlines(keepends=True)[:3] == changed
    assert column(second, "Grade") == ["9.5", "6", "6"]
    assert ("9.5" in second.err, "Bravo" in second.err) == (True, True)
    assert "Bravo" not in mark(second.out, f"{flags} --replace", codes).out


def test_only_moodles_worksheet_gets_feedback():
    heading = "Peer feedback and comments (9002)"
    gradebook = f"Student,ID,SIS Login ID,Ladders (9001),{heading}\nA,1,sa1,,\n"
    assert column(mark(gradebook, "--into Ladders --replace"), heading) == [""]
    german = mark(GERMAN, "--into Bewertung --out-of 10")
    assert column(german, "Feedback als Kommentar")[0].startswith("6 of 10 ")


@pytest.mark.parametrize(
    ("gradebook", "flags", "cause"),
    [
        (WORKSHEET, "--into Grade", "--out-of 10"),
        (GERMAN, "--into Bewertung --out-of 12", "--out-of 10"),
        (WORKSHEET, "--into Status", "only from the column “Grade”"),
        (WORKSHEET, "--into Ladders", "only from the column “Grade”"),
        (GERMAN, "--into Status", "only from the column “Bewertung”"),
        (WORKSHEET.replace("10.00", '"Fail\nPass"'), "--into Grade", "scale"),
        (GERMAN.replace("10,00", "Nein\nJa"), "--into Bewertung", "scale"),
    ],
    ids=range(7),
)
def test_what_moodle_would_skip_is_refused(gradebook, flags, cause):
    result = mark(gradebook, flags)
    assert (result.status, result.out, cause in result.err) == (2, "", True)


def test_moodles_gradebook_export_is_filled_by_the_assignments_name():
    result = mark("Email address,Assignment: Ladders (Real)\nsa1@example.edu,-\n", "--into Ladders")
    assert column(result, "Assignment: Ladders (Real)") == ["12"]


def test_canvas_with_split_names_has_no_test_student():
    given = CANVAS.gradebook.read_text().replace("Student,ID", "LastName,FirstName,ID")
    given = given.replace('"', "").replace("\n,", "\n,,").replace("Possible,", "Possible,,")
    result = mark(given, "--into Ladders --out-of 10", "sa1 sb2 sc3")
    assert (result.status, "Warning" in result.err, "3 of 3" in result.err) == (0, False, True)


@pytest.mark.parametrize("delimiter", ",\t")
@pytest.mark.parametrize("quiz", ["7.5", "7"])
def test_a_list_of_groups_is_no_decimal_comma(delimiter, quiz):
    given = f'Username|Groups|Quiz|Ladders\nsa1|"1,2"|{quiz}|\n'.replace("|", delimiter)
    result = mark(given, "--into Ladders --out-of 10", median="1")
    assert read_sheet(result.out).rows[1].cells[3] == "5.5"


def test_a_placement_whose_every_jump_is_off_by_one_costs_only_its_own_points():
    placement = ", ".join(f"{start} {end - 1}" for start, end in COURSE.board.jumps)
    assert column(mark("id,x\nsa1,\n", "--into x", placement=placement), "x") == ["10"]


def test_a_written_answer_keeps_its_share_of_the_scaled_total():
    Path("course.toml").write_text('student = true\n[questions.guess]\nask = "?"\npoints = 5')
    flags = "--config course.toml --into Grade --out-of 10"
    written, blank = (mark(WORKSHEET, flags, guess=text) for text in ("Up", ""))
    assert column(written, "Grade")[0] == column(blank, "Grade")[0] == "4.8"
    assert "2 are left" in written.err
    assert column(written, "Feedback comments")[0].startswith("4.8 of 10 points, with 2 left")
    assert column(blank, "Feedback comments")[0].startswith("4.8 of 10 points.")


def test_answers_that_cannot_be_read_are_counted_and_shown():
    said = mark("sa1\nsb2", "", "sa1 sb2", median="20 or so").err
    assert ("2 answers could not be read" in said, said.count("20 or so")) == (True, 2)


def test_a_blank_placement_is_valid_and_nothing_is_searched_unasked():
    result = mark("sa1", "", placement="", claimed_mean="")
    assert [column(result, name) for name in ("status", "best_found")] == [["valid"], [""]]


def test_a_bar_of_the_histogram_holds_no_score_below_its_label():
    assert [tuple(bar) for bar in spread([7, 7.9, 20], 20) if bar.students] == [(7, 2), (20, 1)]
    assert [bar.points for bar in spread([49, 100], 100) if bar.students] == [45, 100]


@pytest.mark.parametrize("platform", PLATFORMS, ids=lambda each: each.name)
def test_the_page_suggests_an_only_column_unless_it_is_marked_already(platform):
    def likely(name):
        return json.loads(
            teach.handle(json.dumps({"task": "columns", "class_list": str(name)}), print)
        )["likely"]

    assert platform.column in likely(platform.gradebook)
    mark(platform.gradebook.read_bytes(), f"--into {platform.column} --out-of 10 --out marked.csv")
    assert likely("marked.csv") == ("Grade" if platform is MOODLE else None)


def parts(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(("flags", "cell"), [("--into Ladders --replace", "C2"), ("", "K2")])
def test_a_workbook_comes_back_with_all_that_it_held(flags, cell):
    book, file = Workbook(), io.BytesIO()
    rows = [("id", "Quiz", "Ladders", "Total"), (123456, 7.5, None, "=B2+C2"), (7, 1, "=B3", 2)]
    for row in rows:
        book.active.append(row)
    book.active["C2"].number_format = "0.0"
    book.create_sheet("Notes")["A1"] = "Kept"
    book.save(file)
    given, sheet = parts(file.getvalue()), "xl/worksheets/sheet1.xml"
    given[sheet] = re.sub(rb"(B2\+C2</f>)<v ?(/>|></v>)", rb"\1<v>7.5</v>", given[sheet])
    given["xl/media/image1.png"] = b"\x89PNG"

    mark(zipped(given), f"{flags} --out out.xlsx", "123456 7")
    assert parts(Path("out.xlsx").read_bytes()) | {sheet: given[sheet]} == given | {
        "xl/workbook.xml": ANY
    }
    marked, results = (load_workbook("out.xlsx", data_only=each).active for each in (False, True))
    assert (marked[cell].value, results["D2"].value, marked["C2"].number_format) == (12, 7.5, "0.0")
    marked[cell] = None
    assert [row[:4] for row in marked.values] == rows
