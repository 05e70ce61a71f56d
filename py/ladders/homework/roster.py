"""Class lists: the students' codes in a plain list, or in one column of a table."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from ladders.errors import GameError, quoted
from ladders.formats.sheets import Row, read_sheet
from ladders.formats.text import CODE_PAGES, at, encoding_of, error_at, is_zip, plain, text_of
from ladders.game.students import canonical
from ladders.homework.codes import (
    checked_code,
    has_code,
    is_no_code,
    is_platforms_own,
    is_title,
    may_name_the_course,
    stands_out,
)

MAX_STUDENTS = 5_000
HEADER_ROWS = 10

# The headings that a column of codes may have, the likeliest first. A code decides a student's
# board, so a new heading goes last.
_HEADINGS = [
    re.compile(rf"(?:student|user)?[ _-]?(?:{words})s?")
    for words in (
        "code",
        "id|id number|number|no\\.?|identifier",
        "username|login|netid",
        "e-?mail(?: address)?",
        "student|name|full name",
        "[a-z ]+ (?:code|id|number|username|login|e-?mail)|orgdefinedid",
    )
]
_CODE_RANK, _NAME_RANK = 0, 4
_LATIN = ("cp1252", "cp1250", "mac_roman")


@dataclass
class Roster:
    rows: list[Row]
    """The whole list as it was read, but for blank rows."""
    warnings: list[str]
    header: int | None = None
    """Which of the rows holds the headings."""
    column: int = 0
    """Which column holds the codes, from 0."""
    students: dict[str, int] = field(default_factory=dict)
    """Which of the rows each code is on."""
    spellings: dict[str, list[str]] = field(default_factory=dict)
    """For each code, itself and any other way that it has been or may be read. Each has a board."""

    @property
    def codes(self) -> list[str]:
        return list(self.students)

    @property
    def heading(self) -> str:
        return "" if self.header is None else self.rows[self.header].cell(self.column)

    @property
    def headings(self) -> list[str]:
        return [] if self.header is None else self.rows[self.header].cells

    @property
    def code_columns(self) -> dict[int, int]:
        """The rank of each column that may hold the codes, by its index. The likeliest is 0."""
        return {n: rank for n, rank in enumerate(map(_rank, self.headings)) if rank is not None}


def read_roster(data: str | bytes, column: str | None = None) -> Roster:
    """The class list in `data`. `column` is the codes' heading, or their column's number from 1."""
    roster = Roster(*read_sheet(data))
    if column is None:
        _guess_column(roster)
    elif re.fullmatch(r"[1-9][0-9]{0,3}", column):
        roster.header, roster.column = _header(roster), int(column) - 1
    else:
        _find_column(roster, column)
    _take_students(roster, _titles(roster, column is None))
    if not roster.students:
        where = f"column {quoted(column or roster.heading)}" if column or roster.heading else "list"
        raise GameError(f"The {where} holds no codes.")
    if len(roster.students) > MAX_STUDENTS:
        raise GameError(f"Give from 1 to {MAX_STUDENTS:,} codes, not {len(roster.students):,}.")
    for code in (roster.codes[0], roster.codes[-1]):  # Where a title or a footer would be.
        rest = [other for other in roster.codes if other != code]
        if stands_out(code, rest) or may_name_the_course(code, rest):
            doubt = f"{quoted(code)} is unlike the other codes. If it is no student, delete it."
            roster.warnings.append(at(roster.rows[roster.students[code]].line, doubt))
    _add_spellings(roster, data)
    return roster


def _add_spellings(roster: Roster, data: str | bytes) -> None:
    """Fill in `spellings`, and warn if the codes' own spelling rests on a guessed code page.

    A board may have been made from a code as the student typed it, or as an earlier release read
    it: in one of three code pages, and with curly quotes made straight before cells were split.
    """
    roster.spellings = {code: [code] for code in roster.students}
    if isinstance(data, bytes) and is_zip(data):
        return
    texts = [data]
    if isinstance(data, bytes) and (code_page := encoding_of(data)) in CODE_PAGES:
        texts = [data.decode(each, errors="replace") for each in _LATIN]
        if accented := next((code for code in roster.codes if not code.isascii()), None):
            doubt = f"The list was read as {code_page}, which gives {quoted(accented)}."
            advice = "If that is misspelled, save the list as UTF-8 before you give out boards."
            roster.warnings.append(f"{doubt} {advice}")
    for text in texts:
        with suppress(GameError):  # A list that it refused gave no boards.
            rows = read_sheet(plain(text_of(text))).rows
            rows = _one_to_a_row(rows) if len(roster.rows) > 1 else rows
            for code, index in roster.students.items() if len(rows) == len(roster.rows) else ():
                other = checked_code(rows[index].cell(roster.column), rows[index].line)
                if other and canonical(other) not in map(canonical, roster.spellings[code]):
                    roster.spellings[code].append(other)


def _rank(cell: str) -> int | None:
    """The place in _HEADINGS of the heading that this is."""
    return next((n for n, heading in enumerate(_HEADINGS) if heading.fullmatch(_word(cell))), None)


def _word(cell: str) -> str:
    return canonical(plain(cell))


def _header(roster: Roster) -> int | None:
    """The index of the row of headings, or None if the list has none.

    Of the first rows, it has the most known headings, then a blank row above, then the best rank.
    """
    rows = roster.rows
    scores: dict[int, tuple[int, bool, int]] = {}
    for index, (line, cells) in enumerate(rows[:HEADER_ROWS]):
        # In a column of roles, "Student" is no heading: it stands above or below itself.
        beside = [row for row in rows[max(index - 1, 0) : index + 2] if row.line != line]
        lone = [c for n, c in enumerate(cells) if not (index and c in (r.cell(n) for r in beside))]
        ranks = {rank for rank in map(_rank, lone) if rank is not None}
        if ranks and not any(cells == rows[earlier].cells for earlier in scores):
            is_set_off = index > 1 and line > rows[index - 1].line + 1 and not has_code(cells)
            scores[index] = len(ranks), is_set_off, -min(ranks)
    if len(scores) > 1 and [n for n, row in enumerate(rows) if _is_wide(row)] == [min(scores)]:
        del scores[min(scores)]  # A title with a comma, above the heading of a single column.
    header = max(scores, key=scores.__getitem__, default=None)
    if header is None:
        return None
    is_plain = not any(map(_is_wide, rows[header:]))
    if scores[header][2] == 1 - len(_HEADINGS):  # Its heading only ends in a known word.
        below = [row.cells[0] for row in rows[header + 1 :]]
        is_among_names = not has_code(below) and (header or any(" " in name for name in below))
        if len(rows) == 1 or (is_plain and is_among_names):  # "Sam Code" is one more.
            return None
        _warn_of_title(roster, *rows[header], "a heading")
    for index, (line, cells) in enumerate(rows[:header]):
        if index in scores or (is_plain and not is_title(cells[0])):
            _warn_of_title(roster, line, cells)
    return header


def _warn_of_title(roster: Roster, line: int, cells: list[str], what: str = "a title") -> None:
    advice = "If it is a student, put it below the heading “code”."
    roster.warnings.append(at(line, f"{_shown(cells)} was taken for {what}. {advice}"))


def _is_wide(row: Row) -> bool:
    return any(row.cells[1:])


def _one_to_a_row(rows: list[Row]) -> list[Row]:
    """Codes that are all on one line, as a column. Any other list stays as it is."""
    return [Row(rows[0].line, [c]) for c in rows[0].cells if c] if len(rows) == 1 else rows


def _find_column(roster: Roster, heading: str) -> None:
    for index, row in enumerate(roster.rows[:HEADER_ROWS]):
        if columns := [n for n, cell in enumerate(row.cells) if _word(cell) == _word(heading)]:
            roster.header, roster.column = index, _only(columns, row)
            return
    raise GameError(f"No column is headed {quoted(heading)}.")


def _guess_column(roster: Roster) -> None:
    """Set `header` and `column`: the best-ranked heading among the columns that are fullest."""
    roster.header = _header(roster)
    if roster.header is None:
        roster.rows = _one_to_a_row(roster.rows)
        for row in filter(_is_wide, roster.rows[_titles(roster, is_guessed=True) :]):
            raise _which_column(row.line, row.cells)
        return
    header, *below = roster.rows[roster.header :]
    ranks = roster.code_columns
    ranks = {n: rank for n, rank in ranks.items() if any(row.cell(n) for row in below)} or ranks
    if min(ranks.values()) not in (_CODE_RANK, _NAME_RANK):
        ranks = _fullest({n: rank for n, rank in ranks.items() if rank != _NAME_RANK}, below)
    likeliest = [n for n in ranks if ranks[n] == min(ranks.values())]
    # Moodle has an Identifier of its own beside the students' ID number.
    known = [n for n in likeliest if _word(header.cells[n]) != "identifier"]
    roster.column = _only(known or likeliest, header)
    counts_rows = all(row.cell(roster.column) == str(n) for n, row in enumerate(below, 1))
    if counts_rows and any(header.cells[: roster.column] + header.cells[roster.column + 1 :]):
        doubt = f"The column {quoted(roster.heading)} may only number the rows."
        roster.warnings.append(f"{doubt} If another holds the codes, name it with --column.")


def _fullest(ranks: dict[int, int], rows: list[Row]) -> dict[int, int]:
    """The entries of `ranks` for the columns with the most different cells."""
    rows = [row for row in rows if not is_platforms_own(row.cells)]
    counts = {n: len({row.cell(n) for row in rows} - {""}) for n in ranks}
    return {n: rank for n, rank in ranks.items() if counts[n] == max(counts.values())}


def _only(columns: list[int], header: Row) -> int:
    if len(columns) > 1:
        raise _which_column(header.line, [header.cells[column] for column in columns])
    return columns[0]


def _which_column(line: int, cells: list[str]) -> GameError:
    advice = "Give its heading or its number with --column."
    return error_at(line, f"Which of {_shown(cells)} is the code? {advice}")


def _shown(cells: list[str]) -> str:
    return quoted(", ".join(filter(None, cells)))


def _titles(roster: Roster, is_guessed: bool) -> int:
    """How many rows to skip at the top of a list with no known heading, as titles."""
    codes = [row.cell(roster.column) for row in roster.rows]
    # Above a single column, the one row of several cells is a title with a comma in it.
    has_comma = is_guessed and sum(map(_is_wide, roster.rows)) == 1
    are_titles = (
        is_title(row.cell(roster.column)) or (has_comma and _is_wide(row)) for row in roster.rows
    )
    count = sum(takewhile(bool, are_titles))
    if count > min(HEADER_ROWS, len(codes) - 2) or any(map(is_title, codes[count:])):
        return 0
    first, *rest = codes[count:] or [""]
    is_heading = first.isalpha() and first[0].isupper() and stands_out(first, rest)
    return count + is_heading


def _take_students(roster: Roster, titles: int) -> None:
    first = titles if roster.header is None else roster.header + 1
    for line, cells in roster.rows[:first] if roster.header is None else []:
        _warn_of_title(roster, line, cells)
    lines: dict[str, int] = {}
    for index, row in enumerate(roster.rows[first:], first):
        code = checked_code(row.cell(roster.column), row.line)
        is_header = roster.header is not None and row.cells == roster.rows[roster.header].cells
        if not code and is_platforms_own(row.cells):
            continue
        if not code:
            doubt = "This row has no code, and was skipped."
        elif is_header or is_no_code(code):
            doubt = f"{quoted(code)} is not a student, and was skipped."
        elif canonical(code) in lines:
            doubt = f"{quoted(code)} is on line {lines[canonical(code)]} too, and gets one board."
        else:
            lines[canonical(code)], roster.students[code] = row.line, index
            continue
        roster.warnings.append(at(row.line, doubt))
