import pytest

from ladders.errors import GameError
from ladders.homework.roster import read_roster

CODES = ["ab1", "007", "zoë"]


@pytest.mark.parametrize(
    ("data", "column"),
    [
        ("ab1\n007\nzoë", None),
        ("\n ab1 \r\n\r\n007\r\nzoë\r\n".encode("cp1252"), None),
        ("ab1, 007, zoë", None),
        ("Student Code\nab1\n007\nzoë".encode("utf-8-sig"), None),
        ('Class of 2026;;\n;;\nName;ID;Mark\nA, B;ab1;1,5\nC;"=""007""";2\nD;zoë;3', None),
        ("sep=|\nname|code\nA|ab1\nB|007\nC|zoë", None),
        ("Name\tUsername\nA, B\tab1\nC, D\t007\nE, F\tzoë".encode("utf-16"), None),
        (',code\n0,ab1\n1,007.0\n2,"zoë"', None),
        ('Student,ID,SIS Login ID\n"A, B",1,ab1\n"C\nD",2,007\nE,3,zoë', "sis login id"),
        ("Student,ID,Login\nA,1,ab1\nB,2,007\nC,3,zoë", "3"),
        ("A,ab1\nB,007\nC,zoë", "2"),
    ],
)
def test_a_list_is_read_as_people_save_it(data, column):
    roster = read_roster(data, column)
    assert (roster.codes, roster.warnings) == (CODES, [])


def test_a_row_without_a_code_and_a_repeated_code_are_pointed_out():
    roster = read_roster("Student,ID\nPoints Possible,\nA,ab1\nB,AB1")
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
        ('"ab1\ncd2\nef3', None, "A code is one line"),
        ("code\n", None, "from 1 to 5,000 codes, not 0"),
        pytest.param("\n".join(map(str, range(5_001))), None, "not 5,001", id="too many"),
    ],
)
def test_an_unclear_list_is_refused_with_its_cause(data, column, message):
    with pytest.raises(GameError, match=message):
        read_roster(data, column)
