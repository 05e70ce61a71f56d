"""`ladders mark` between a course platform's zip and its gradebook."""

import html
import os
import random
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

from ladders import preset
from ladders.formats.sheets import read_sheet
from ladders.game.students import student_game
from ladders.homework import gradebook, submission
from support.commands import run
from support.hand_ins import hand_in, rows_of
from support.platforms import (
    ATTEMPT,
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    LOGINS,
    MOODLE,
    PLATFORMS,
    RECEIPT,
    zipped,
)

EACH_PLATFORM = pytest.mark.parametrize("platform", PLATFORMS, ids=lambda each: each.name)
LATER = "2026-03-09T00:00:00Z"
RIGHT, ONE_WRONG = "12", "11"
"""The points of 20 for right answers and the board's own placement; and with a wrong median."""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def own(typed, **changes):
    """The hand-in of a student who typed this code into the class's link."""
    return hand_in(student_game(typed, "spring"), **{"code": typed} | changes)


def mark(files, class_list, *flags, salt="spring"):
    """`files` is a folder, or what to put in a zip."""
    if isinstance(files, dict):
        Path("in.zip").write_bytes(zipped(files))
    if isinstance(class_list, bytes):
        Path("class").write_bytes(class_list)
    flags = "--class", class_list if isinstance(class_list, Path) else "class", *flags
    hand_ins = "in.zip" if isinstance(files, dict) else files
    result = run("mark", hand_ins, "--salt", salt, "--seconds", 0, *flags)
    assert result.status == 0, result.err
    return result


def students(result):
    return [row for row in rows_of(result.out) if row["status"]]


def points(result):
    return [row["points"] and f"{float(row['points']):g}" for row in students(result)]


@pytest.mark.parametrize("salt", ["spring", ""], ids=["own boards", "one board"])
@pytest.mark.parametrize(
    ("platform", "typed"),
    [
        (CANVAS, "SA1 00123457 48213"),
        (MOODLE, "123456 sb2@example.edu sc3"),
        (BRIGHTSPACE, "#sa1 sb2 00123458"),
        (BLACKBOARD, "00123456 sb2 #sc3"),
    ],
    ids=lambda each: each[0],
)
def test_a_code_is_any_cell_that_singles_out_a_row(platform, typed, salt):
    shared = preset("course")
    files = {
        f"{n}.txt": hand_in(student_game(code, salt) if salt else shared, code=code, **changes)
        for n, (code, changes) in enumerate(
            zip(typed.split(), [{}, {"median": "1"}, {}], strict=True)
        )
    }
    result = mark(files | platform.extras, platform.gradebook, salt=salt)
    assert points(result) == [RIGHT, ONE_WRONG, RIGHT]
    assert "Warning" not in result.err


@EACH_PLATFORM
@pytest.mark.parametrize("other", PLATFORMS, ids=lambda each: each.name)
def test_the_platforms_name_for_a_file_is_enough_whatever_the_student_called_it(platform, other):
    name = platform.file("B", other.file("A").replace("/", "_"))
    files = {f"STAT_101_2026_spring/{name}": hand_in(preset("course"))}
    assert points(mark(files, platform.gradebook, salt="")) == ["", RIGHT, ""]


@EACH_PLATFORM
@pytest.mark.parametrize("typed", ["sa1", "sb2", ""])
def test_a_later_file_on_anothers_board_displaces_nothing(platform, typed):
    files = {
        platform.file("A"): own("sa1"),
        platform.file("B"): own("sa1", code=typed, saved=LATER, median="1"),
    }
    result = mark(files, platform.gradebook)
    a, b, c = students(result)
    assert (a["status"], points(result)[0], b["status"]) == ("valid", RIGHT, "invalid")
    [conflict] = re.findall(r"Conflict: .*", result.err)
    assert [conflict in row["feedback"] for row in (a, b, c)] == [True, True, False]
    assert files.keys() & re.findall("“(.*?)”", conflict) == {platform.file("B")}


@pytest.mark.parametrize("names", [(CANVAS.file("A"), CANVAS.file("B")), ("1.txt", "2.txt")])
def test_students_who_swap_links_keep_their_own_marks(names):
    works = own("sb2", code="sa1"), own("sa1", code="sb2", median="1")
    result = mark(dict(zip(names, works, strict=True)), CANVAS.gradebook)
    assert points(result) == [RIGHT, ONE_WRONG, ""]
    assert result.err.count("Conflict") == 2
    assert [row["feedback"].count("Conflict") for row in students(result)] == [2, 2, 0]


def test_a_students_last_upload_counts_but_a_later_file_that_only_bears_their_code_does_not():
    works = own("sa1"), own("sa1", saved=LATER, median="1")
    for names, earned in [("ab", RIGHT), ([CANVAS.file("A", n) for n in "ab"], ONE_WRONG)]:
        assert points(mark(dict(zip(names, works, strict=True)), CANVAS.gradebook))[0] == earned


def test_someone_who_is_not_in_the_class_displaces_nobody():
    files = {CANVAS.file("A"): own("sa1"), "left_40000_1_x.txt": own("sa1", saved=LATER, mode="1")}
    result = mark(files, CANVAS.gradebook)
    assert points(result)[0] == RIGHT
    assert "“left_40000_1_x.txt” was uploaded under a name that fits no one" in result.err


@pytest.mark.parametrize("salt", ["autumn", ""])
def test_the_wrong_salt_is_pointed_out_and_fills_no_cell(salt):
    result = mark({CANVAS.file("A"): own("sa1")}, CANVAS.gradebook, "--into", "Ladders", salt=salt)
    assert "Check the class list and the salt" in result.err
    assert result.out == CANVAS.gradebook.read_text()


def test_a_courses_salt_is_used_and_a_forgotten_course_is_pointed_out():
    question = '[questions.size]\nask = "?"\nanswer = 100\npoints = 3\n'
    Path("course.toml").write_text(f'student = true\nsalt = "spring"\n{question}')
    files = {"a": own("sa1", size="100")}
    assert points(mark(files, CANVAS.gradebook, "--config", "course.toml", salt=""))[0] == "15"
    assert "not being marked: “size”" in mark(files, CANVAS.gradebook).err


@pytest.mark.parametrize(
    ("class_list", "released"),
    [
        ("code\n“Al” Lee\nBo\n".encode(), ['"Al" Lee', "Al Lee"]),
        ("code\nŠárka\nŠťastný\n".encode("cp1250"), ["Šárka", "ä·rka"]),
        (BLACKBOARD.gradebook.read_bytes(), ["00123456", "sa1"]),
    ],
    ids=["curly quotes", "Windows-1250", "a column with gaps"],
)
def test_the_board_that_either_release_gave_is_accepted(class_list, released):
    for code in released:
        assert points(mark({"a": own(code, code="")}, class_list))[0] == RIGHT


@pytest.mark.parametrize("names", [["Dvořák", "Jiří"], ["Šťastný", "Dvořák"]])
def test_students_in_a_windows_1250_list_are_found_by_the_names_that_they_type(names):
    listed = "\n".join(["code", *names]).encode("cp1250")
    assert points(mark({name: own(name) for name in names}, listed)) == [RIGHT, RIGHT]


def test_a_code_that_is_two_students_numbers_is_named():
    listed = b"Student,ID,SIS User ID\nAnn,48211,48212\nBob,48212,55555"
    assert "also fits 48211 (Ann)" in mark({"a": own("48212")}, listed).err


def test_a_login_outranks_a_classmates_surname():
    listed = b"Last Name,Student ID,Username\nLee,7001,al1\nLi,7002,lee"
    assert points(mark({"a": own("lee")}, listed)) == ["", RIGHT]


def test_marks_do_not_go_in_a_column_that_canvas_would_ignore():
    Path("in.zip").write_bytes(zipped({"a": own("sa1")}))
    refusal = run("mark", "in.zip", "--class", CANVAS.gradebook, "--into", "Final Score").err
    assert "No column for marks is headed “Final Score”" in refusal


PDF = b"%PDF-1.7" + random.Random(1).randbytes(3_000_000)
PROGRAMS = {"One": "x = 1\nprint(x)", "Two": "y = 2"}
TYPED = "".join(f"<p>{html.escape(line)}</p>" for line in own("sa1").splitlines())
ARRIVALS = {
    "signed": {"a": f"Hello,\n\n{own('sa1')}\nBest wishes,\nA = me\n"},
    "signed under programs": {"a": own("sa1", programs=PROGRAMS) + '-- \n"Be kind"'},
    "curly quotes": {"a": re.sub(r'"(.*)"', r"“\1”", own("sa1")).replace("'", "’")},
    "curly quotes of its own": {"a": own("sa1", guess="a “good” one") + "Thanks"},
    "beside a PDF": {"a.zip": zipped({"a.pdf": PDF, "hand-in.txt": own("sa1")})},
    "zipped twice": {"a.zip": zipped({"b.zip": zipped({"hand-in.txt": own("sa1")})})},
    "under a dot": {".A_5501_assignsubmission_file/hand-in.txt": own("sa1")},
    "an odd section": {"a.html": f"<![foo]>{TYPED}"},
    "in a receipt": {f"L_sa1{ATTEMPT}.txt": RECEIPT.format(own("sa1"))},
    "in a receipt as HTML": {f"L_sa1{ATTEMPT}.txt": RECEIPT.format(TYPED)},
}


@pytest.mark.parametrize("arrival", ARRIVALS)
@pytest.mark.parametrize("is_zipped", [True, False])
def test_a_hand_in_is_marked_however_it_arrives(arrival, is_zipped):
    files = ARRIVALS[arrival] | {"z": own("sb2")}
    for name, content in {} if is_zipped else files.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(content if isinstance(content, bytes) else content.encode())
    assert points(mark(files if is_zipped else "in", CANVAS.gradebook)) == [RIGHT, RIGHT, ""]


def test_two_hand_ins_in_one_file_are_both_marked():
    files = {"both.txt": f"{own('sa1')}\nAnd mine:\n{own('sb2', median='1')}"}
    assert points(mark(files, CANVAS.gradebook)) == [RIGHT, ONE_WRONG, ""]
    assert "several hand-ins" in run("check", "-", stdin=files["both.txt"]).err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", zipped({"word/document.xml": ""}), "a formatted document"),
        ("a.pdf", PDF, "a formatted document"),
        ("a.zip", b"PK\x03\x04 cut", "nor a whole zip"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({})})}), "only 3 deep"),
        ("a.txt", own("sa1", programs=PROGRAMS)[:-4], "cut short"),
        ("a.txt", own("sa1").partition("median")[0] + 'median = "3', "cut short"),
        ("a.txt", re.sub(r'"(.*)"', r"“\1”", own("sa1", guess='"')).replace("\\", ""), "curly"),
    ],
    ids=lambda value: value if len(value) < 25 and isinstance(value, str) else "",
)
@pytest.mark.parametrize("is_alone", [True, False])
def test_a_file_that_cannot_be_marked_is_named_with_its_cause(name, content, cause, is_alone):
    files = {CANVAS.file("A", name): content} | ({} if is_alone else {CANVAS.file("A"): own("sa1")})
    result = mark(files, CANVAS.gradebook)
    assert points(result)[0] == ("" if is_alone else RIGHT)
    assert re.search(f"{CANVAS.file('A', name)}.*{cause}", result.err)


@pytest.mark.parametrize(("module", "step"), [(submission, "text_of"), (gradebook, "mark_work")])
def test_a_fault_of_ours_in_one_file_stops_no_other(module, step, monkeypatch):
    sound = getattr(module, step)
    monkeypatch.setattr(
        module, step, lambda x, *rest: [][0] if "sa1" in repr(x) else sound(x, *rest)
    )
    result = mark({CANVAS.file("A"): own("sa1"), "b": own("sb2")}, CANVAS.gradebook)
    assert points(result) == ["", RIGHT, ""]
    assert "IndexError" in result.err


@pytest.mark.parametrize("hand_ins", ["in", "odd.zip"])
def test_a_name_that_is_not_utf_8_spoils_no_output(hand_ins):
    cut = own("sa1", code="\ufffe")[:-30]
    Path("odd.zip").write_bytes(
        zipped({"é": cut, "b": own("sb2")}).replace("é".encode(), b"\xe9\xe9")
    )
    Path("in").mkdir()
    Path("in/b").write_text(own("sb2"))
    try:
        Path("in", os.fsdecode(b"\xe9\x01")).write_text(cut)
    except (OSError, UnicodeError):
        pytest.skip("This disk refuses such a name.")
    mark(hand_ins, CANVAS.gradebook, "--out", "out.xlsx", "--report", "report.html")
    rows = list(load_workbook("out.xlsx").active.values)
    assert [row[8] for row in rows[3:5]] == ["unreadable", "valid"]


@pytest.mark.parametrize("flag", ["--out", "--report"])
def test_nothing_is_written_over_a_file_that_a_hand_in_links_to(flag):
    Path("in").mkdir()
    Path("a.txt").write_text(own("sa1"))
    Path("in/a.txt").symlink_to("../a.txt")
    Path("in/gone.txt").symlink_to("../gone.txt")
    assert run("mark", "in", "--class", CANVAS.gradebook, flag, "a.txt").status == 2
    result = mark("in", CANVAS.gradebook)
    assert points(result)[0] == RIGHT
    assert "“gone.txt”. It is a broken link" in result.err


def filled(platform, data, *flags):
    """The gradebook after B has earned 5.5 of 10."""
    files = {platform.file("B"): own("sb2", median="<b>")}
    mark(files, data, "--out-of", 10, "--out", "out.xls", *(flags or ("--into", platform.column)))
    return Path("out.xls").read_bytes()


@pytest.mark.parametrize(
    ("platform", "before", "after"),
    [
        (CANVAS, "sb2,STAT 101,", "sb2,STAT 101,5.5"),
        (BRIGHTSPACE, "B,Student,", "B,Student,5.5"),
        (
            BLACKBOARD,
            '"sb2","","2026-03-01 10:00:00","Yes","',
            '"sb2","","2026-03-01 10:00:00","Yes","5.5',
        ),
    ],
    ids=lambda each: each[0],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("delimiter", ",\t")
def test_a_gradebook_goes_back_byte_for_byte(platform, before, after, encoding, delimiter):
    text = platform.gradebook.read_bytes().decode()
    text = (
        text if encoding == "utf-8" else "\ufeff" * (encoding != "utf-16") + text.lstrip("\ufeff")
    )
    given, wanted = (t.replace(",", delimiter) for t in (text, text.replace(before, after)))
    if delimiter == "\t":
        given, wanted = (t.replace("\t Test", ", Test") for t in (given, wanted))
    assert (
        filled(platform, given.encode(encoding))
        == wanted.encode(encoding)
        != given.encode(encoding)
    )


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        (
            "Marks\r\n\r\nid;x;y\r\nsa1;7\r\n\r\nsb2\r\n",
            "Marks\r\n\r\nid;x;y\r\nsa1;7\r\n\r\nsb2;5,5\r\n",
        ),
        ('note,id,x\n"é\n""a"", b",sb2,"2,5"', 'note,id,x\n"é\n""a"", b",sb2,"5,5"'),
        ("sep=|\rid|x\rsb2| 1.25 \r", "sep=|\rid|x\rsb2|5.5\r"),
        ("Nom,Identifiant,x\nLee,sa1,\nLee,sb2,\n", "Nom,Identifiant,x\nLee,sa1,\nLee,sb2,5.5\n"),
    ],
)
def test_a_table_of_ones_own_keeps_its_habits(given, wanted):
    assert filled(CANVAS, given.encode("cp1252"), "--into", "x", "--replace") == wanted.encode(
        "cp1252"
    )


def test_moodle_gets_feedback_too_as_text():
    given = MOODLE.gradebook.read_bytes()
    before, after = given.splitlines(), filled(MOODLE, given).splitlines()
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, True]
    start, feedback = after[2].split(b',"5.5 of 10 points.')
    assert start + b"," == before[2].replace(b",,10.00", b",5.5,10.00")
    assert b"&lt;b&gt;" in feedback


@pytest.mark.parametrize("platform", [CANVAS, BRIGHTSPACE, BLACKBOARD], ids=lambda each: each.name)
def test_a_column_out_of_another_number_is_pointed_out(platform):
    result = mark({"a": own("sa1")}, platform.gradebook, "--into", platform.column)
    assert "out of 20, and the column of 10" in result.err
    assert any(RIGHT in row.cells for row in read_sheet(result.out).rows)


def test_the_report_holds_everyones_work_as_text_and_needs_no_other_file():
    attack = "</pre></dd><script src=x></script>"
    files = {
        CANVAS.file("A", "<img>.txt"): own(
            "sa1", guess=f"Early {attack}", programs={attack: f"one\n{attack}"}
        ),
        CANVAS.file("B"): own("sb2", comparison="Quicker", median=attack),
    }
    mark(files, CANVAS.gradebook, "--report", "report.html")
    page = Path("report.html").read_text("utf-8")
    assert not re.search(r"<(script|img|link)|url\(", page)
    text = html.unescape(page)
    for words in (f"Early {attack}", f"one\n{attack}", "Quicker", "mean 11.5", "11 of 20 points"):
        assert words in text
    assert re.search(r"Median<td>.*?50%\s", page)
    assert [login for login in LOGINS if f"({login}, Student)" not in text] == []
