"""What one cell of a class list is: a student's code, a title, or a platform's own words."""

import re

from ladders.errors import quoted
from ladders.formats.text import error_at, plain
from ladders.game.students import canonical

MAX_CODE = 200

_NOT_A_STUDENT = re.compile(
    r"points possible|(?:grand )?total\b[^@]*|average|\d+ students|[-=_*~]{3,}|```\w*"
    r"|#(?:n/[ad]|nv|[\w/]+[!?])"  # A formula's error, such as #N/A or #REF!.
)
_PLATFORMS_OWN_ROW = re.compile("points possible|manual posting|muted")
_TEST_STUDENT = re.compile(r"^student, test$|^studenttest_\d|_previewuser|\bzzstudent\b", re.I)
# What a title has and a name has not: a word of the classroom, or a course's number or year.
_TITLE = re.compile(
    r"\b(?:class|course|list|roster|section|semester|term|students|codes)\b|^\S+ \d{3,4}\b|:$", re.I
)
_COURSE_NUMBER = re.compile(r"[A-Z][A-Za-z]++[-_.]?\d{2,4}[A-Z]?")


def code_in(cell: str) -> str:
    """Undo what spreadsheets and pandas do to a code: ="007", '-x and 7.0."""
    code = re.sub(r'^="(.*)"$|^(\d+)\.0$', r"\1\2", plain(cell))
    return re.sub(r"""(^|;)'(?=[ "]*+[=+@-])""", r"\1", code)


def checked_code(cell: str, line: int) -> str:
    code = code_in(cell)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", code, re.IGNORECASE):
        raise error_at(
            line, f"A spreadsheet has rounded the code {quoted(code)}. Save that column as text."
        )
    # Persian and Indic names are spelled with the two joiners, which do not print.
    if len(code) > MAX_CODE or not re.sub("[\u200c\u200d]", "", code).isprintable():
        raise error_at(
            line, f"A code is one line of at most {MAX_CODE} characters, not {quoted(code)}."
        )
    return code


def is_test_student(cell_or_file: str) -> bool:
    """Whether it names the student that a platform makes for an instructor to try things as."""
    return _TEST_STUDENT.search(cell_or_file) is not None


def is_test_row(cells: list[str]) -> bool:
    """The same for a gradebook's row, where Canvas may give the surname a cell of its own."""
    return any(map(is_test_student, [", ".join(cells[:2]), *cells]))


def is_platforms_own(cells: list[str]) -> bool:
    return any(_PLATFORMS_OWN_ROW.fullmatch(cell.lower()) for cell in cells) or is_test_row(cells)


def is_no_code(code: str) -> bool:
    """Whether it is a total, a rule or a formula's error."""
    return _NOT_A_STUDENT.fullmatch(canonical(code)) is not None


def has_code(cells: list[str]) -> bool:
    return any(re.fullmatch(r"\S*[\d@]\S*", cell) for cell in cells)


def is_title(text: str) -> bool:
    return " " in text and "@" not in text and _TITLE.search(text) is not None


def stands_out(code: str, rest: list[str]) -> bool:
    """Whether it is words among codes, or a word among codes that all have one shape."""
    if len(rest) < 2 or not all(has_code([other]) for other in rest):
        return False
    return " " in code or (len(set(map(_shape, rest))) == 1 and not has_code([code]))


def may_name_the_course(code: str, rest: list[str]) -> bool:
    """Whether it is written as STAT101 or Spring2026 is, and no other code is."""
    looks_so = _COURSE_NUMBER.fullmatch
    alike = (other for other in rest if looks_so(other) and _shape(other) == _shape(code))
    return bool(rest and looks_so(code)) and not any(alike)


def _shape(code: str) -> str:
    """ab123 is aa999. All numbers are alike, and so are all email addresses."""
    if code.isdigit() or "@" in code:
        return "@" if "@" in code else "9"
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]", "a", code))
