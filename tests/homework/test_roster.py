import json
from pathlib import Path

import pytest

from ladders.errors import GameError
from ladders.homework.roster import read_roster

CODES = ["ab1", "007", "zoë"]
SAMPLES = Path(__file__).with_name("samples") / "class-lists"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in EXPECTED if "codes" in EXPECTED[name]])
def test_a_sample_list_gives_its_students(name):
    roster = read_roster((SAMPLES / name).read_bytes(), EXPECTED[name].get("column"))
    assert roster.codes == EXPECTED[name]["codes"]
    if "warning_names" in EXPECTED[name]:
        assert EXPECTED[name]["warning_names"] in " ".join(roster.warnings)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error_names" in EXPECTED[name]])
def test_a_faulty_sample_list_is_refused(name):
    with pytest.raises(GameError, match=f"Line {EXPECTED[name]['error_names']}: A quotation"):
        read_roster((SAMPLES / name).read_bytes())


def test_the_instructors_own_rows_come_back_with_each_students_place():
    roster = read_roster("STAT 101\nName,ID\n  Points Possible,\nO’Neil,7\n\nLee,8")
    assert [row.cells for row in roster.rows[2:]] == [
        ["Points Possible", ""],
        ["O’Neil", "7"],
        ["Lee", "8"],
    ]
    assert (roster.header, roster.column, roster.students) == (1, 1, {"7": 3, "8": 4})


@pytest.mark.parametrize(
    ("text", "codes", "skipped"),
    [
        ("Matrikel\n1234\n56789", ["1234", "56789"], "Matrikel"),
        ("STAT 101, Spring\nKennung\nab123\ncd456", ["ab123", "cd456"], "Kennung"),
        ("ann\nno\ncy\ndi", ["cy", "di"], "ann"),
        ("Section 2\nAnn Lee\nBo Ray", ["Ann Lee", "Bo Ray"], "Section 2"),
        ("ID,Name\n7,A\n\nID,Name\n9,B", ["7", "9"], "ID"),
        ("```csv\nID,Name\n7,A\n9,B\n```", ["7", "9"], "```"),
        ("Name\n-------\nAnn Lee\nBo Ray", ["Ann Lee", "Bo Ray"], "-------"),
        ("Names, by course number\nID\n7\n9", ["7", "9"], "Names, by course number"),
        ("ID,Mark\n7,1\n#N/A,0\n9,2", ["7", "9"], "#N/A"),
        ("ID\n#7\n#REF!\n#ann", ["#7", "#ann"], "#REF!"),
        ("Sam Code\nab123\ncd456", ["ab123", "cd456"], "Sam Code"),
        ("Campus login\nalee\nbroy", ["alee", "broy"], "Campus login"),
        ("Sam Code,7\nAnn Lee,8", ["Ann Lee"], "Sam Code, 7"),
        ("Chance, spring\nAnn Lee\nBob Roy", ["Ann Lee", "Bob Roy"], "Chance, spring"),
        ("STAT 101\nDr Roy, Mondays\nalee\nb2", ["alee", "b2"], "Dr Roy, Mondays"),
        ("Chance, spring\nAl Li\nSam Code\nBo", ["Al Li", "Sam Code", "Bo"], "Chance, spring"),
        ("ID,Mark\n7,1\n9,2\nTotal,3", ["7", "9"], "Total"),
        ("Code,STAT101\nTerm,Spring\n\nID,Mark\n7,1\n9,2", ["7", "9"], "Code, STAT101"),
    ],
)
def test_a_row_that_is_no_student_is_skipped_and_named(text, codes, skipped):
    roster = read_roster(text)
    assert roster.codes == codes
    assert f"“{skipped}”" in roster.warnings[-1]


@pytest.mark.parametrize(
    "text",
    [
        "alice\nbob2\ncarl3",
        "Mary Ann Lee\nBo\nCy",
        "a b\nc d\ne1",
        "Ann Lee 2\nBo Ray\nCy Young",
        "Section A\nSection B\nSection C",
        "ann.lee@x.edu\nbr22@y.org\ncy@x.edu",
        "Ann Lee 1001\nBo Ray\nCy Young",
        "Ann Lee\nSam Code\nCy Young",
        "Sam Code\nAnn Lee\nBob Roy",
        "X9\nab123\ncd456",
        "AB123\nCD456\nEF789",
        "STAT101",
    ],
)
def test_an_unusual_first_code_is_still_a_student(text):
    roster = read_roster(text)
    assert (roster.codes, roster.warnings) == (text.split("\n"), [])


@pytest.mark.parametrize("odd", ["Ann Lee", "Ann van der Lee", "alee", "Ann Lee <ann@x.edu>"])
@pytest.mark.parametrize(("pattern", "line"), [("{}\nab123\ncd456", 1), ("ab123\ncd456\n{}", 3)])
def test_a_name_among_codes_is_kept_and_pointed_out(odd, pattern, line):
    roster = read_roster(pattern.format(odd))
    assert odd in roster.codes
    assert roster.warnings == [
        f"Line {line}: “{odd}” is unlike the other codes. If it is no student, delete it."
    ]


@pytest.mark.parametrize("title", ["STAT101", "CS101", "Math-240B", "Spring2026"])
@pytest.mark.parametrize("codes", ["ab123\ncd456", "1001\n1002", "alee\nbray", "A123456\nB654321"])
def test_what_may_be_the_courses_number_is_kept_and_pointed_out(title, codes):
    roster = read_roster(f"{title}\n{codes}")
    assert roster.codes[0] == title
    assert roster.warnings == [
        f"Line 1: “{title}” is unlike the other codes. If it is no student, delete it."
    ]


def test_a_title_and_a_footer_are_both_pointed_out():
    title, footer = read_roster("MATH 240\n1001\n1002\nPrinted on 3 March 2026").warnings
    assert title.startswith("Line 1: “MATH 240” was taken for a title")
    assert footer.startswith("Line 4: “Printed on 3 March 2026” is unlike")


def test_the_advice_about_a_title_keeps_its_row():
    assert "put it below the heading “code”" in read_roster("Cher\nab123\ncd456").warnings[0]
    assert read_roster("code\nCher\nab123\ncd456").codes == ["Cher", "ab123", "cd456"]


@pytest.mark.parametrize(
    ("data", "column"),
    [
        ("ab1\n007\nzoë", None),
        ("\n ab1 \r\n\r\n007\r\nzoë\r\n".encode("utf-16-le"), None),
        ("ab1, 007, zoë", None),
        ("Student Code\nab1\n007\nzoë".encode("utf-8-sig"), None),
        ('Class of 2026;;\n;;\nName;ID;Mark\nA, B;ab1;1,5\nC;"=""007""";2\nD;zoë;3', None),
        ("sep=|\nname|code\nA|ab1\nB|007\nC|zoë", None),
        ("Name\tUsername\nA, B\tab1\nC, D\t007\nE, F\tzoë".encode("utf-16"), None),
        (',code\n0,ab1\n1,007.0\n2,"zoë"', None),
        ('Student,ID,SIS Login ID\n"A, B",1,ab1\n"C\nD",2,007\nE,3,zoë', "sis login id"),
        ("Student,ID,Login\nA,1,ab1\nB,2,007\nC,3,zoë", "3"),
        ("Name,Role\nab1,Student\n007,Student\n\nzoë,Student", None),
        ("A,ab1\nB,007\nC,zoë", "2"),
    ],
)
def test_a_list_is_read_as_people_save_it(data, column):
    roster = read_roster(data, column)
    assert (roster.codes, roster.warnings) == (CODES, [])


def test_a_name_like_a_heading_may_be_on_the_only_line():
    assert read_roster("Sam Code, Ann Lee, Bob Roy").codes == ["Sam Code", "Ann Lee", "Bob Roy"]


@pytest.mark.parametrize(
    ("data", "spellings"),
    [
        ("“Al” Lee\nO’Neil", [['"Al" Lee', "Al Lee"], ["O'Neil"]]),
        ("Bo, “Al” Lee", [["Bo"], ['"Al" Lee', "Al Lee"]]),
        ('Mark,Name\n1,"“Al” Lee"', [['"Al" Lee', 'Al" Lee"']]),
        ("Šárka\nBo".encode("cp1250"), [["Šárka", "ä·rka"], ["Bo"]]),
        ("Šárka\nŤok".encode("cp1250"), [["Šárka", "ä·rka"], ["Ťok", "\ufffdok", "çok"]]),
    ],
)
def test_a_code_has_the_spelling_of_each_release(data, spellings):
    assert read_roster(data).spellings == {each[0]: each for each in spellings}


def test_an_encoding_that_may_misspell_a_code_is_named():
    text = "Šárka\nŤok"
    (warning,) = read_roster(text.encode("cp1250")).warnings
    assert ("1250" in warning, "Šárka" in warning) == (True, True)
    assert not read_roster(text.encode()).warnings
    assert not read_roster("ID,Name\n7,Šárka".encode("cp1250")).warnings


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("Student ID,Username\n1,a\n,b", "Username"),
        ("Student ID,Username\n1,a\n2,b\n,me_previewuser", "Student ID"),
        ("Identifier,ID number\nParticipant 1,7\nParticipant 2,8", "ID number"),
        ("Code,Email\n1,a@b\n,b@b", "Code"),
    ],
)
def test_a_column_that_leaves_nobody_out_is_preferred_unless_one_is_called_code(text, heading):
    assert read_roster(text).heading == heading


def test_a_row_without_a_code_and_a_repeated_code_are_pointed_out():
    roster = read_roster("Student,ID\nC,\nA,ab1\nB,AB1\nPoints Possible,")
    assert (roster.codes, roster.heading) == (["ab1"], "ID")
    assert roster.warnings == [
        "Line 2: This row has no code, and was skipped.",
        "Line 4: “AB1” is on line 3 too, and gets one board.",
    ]


@pytest.mark.parametrize(
    ("data", "column", "message"),
    [
        ("A,ab1\nB,cd2", None, "Line 1: Which of “A, ab1” is the code.*--column"),
        ("ID,Student number\n1,2", None, "Line 1: Which of “ID, Student number”"),
        ("code\nab1", "login", "No column is headed “login”"),
        ("code\n1.23457E+11", None, "Line 2: A spreadsheet has rounded the code"),
        ('"ab1\ncd2"\nef3', None, "Line 1: A code is one line"),
        ('ID,Name\n7,"A\n8,B\n9,"C"', None, "Line 2: A quotation mark opens a cell"),
        ('ID,Name\n7,A\n8,"B', None, "Line 3: A quotation mark opens a cell"),
        ("code\n", None, "The column “code” holds no codes"),
        pytest.param("\n".join(map(str, range(5_001))), None, "not 5,001", id="too many"),
    ],
)
def test_an_unclear_list_is_refused_with_its_cause(data, column, message):
    with pytest.raises(GameError, match=message):
        read_roster(data, column)
