"""Finds the tables in a text, and names each of their cells after its column."""

import csv
import re
from typing import NamedTuple

from ladders.errors import quoted
from ladders.formats.findings import Findings
from ladders.formats.labels import label, side
from ladders.formats.nodes import NUMBER, ROW, Node, error_at

MAX_HEADER = 2_000
MAX_CELLS = 1_000_000

_SQUARE = re.compile(r"square|space|pos(?:ition)?|cell|tile|(?:if you )?land on", re.IGNORECASE)
_DELIMITERS = ("\t", ";", "|", ",", "  ", " ")
# What spreadsheets, pandas and R print around a table, column numbers included.
_FURNITURE = re.compile(
    r"""\s*+(?: "?sep=.*+ | ```.*+ | (?:Name:.*)?dtype:.*+ | \[\d++\ rows\ x.*+
    | (?:\[,\d++\]\s*+)++ | ,0
    | (?:(?:""|\w*+)[,;\t])? "?0"?[,;\s]++"?1"? (?:[,;\s]++"?2"? (?:[,;\s]++"?\d++"?)*+)? )\s*+""",
    re.VERBOSE,
)
_COMMENT = re.compile(r"\s*+#(?![A-Z/0]{3}).*\d")  # But not a spreadsheet's #DIV/0! or #N/A.
_CUT_SHORT = re.compile(r"(?:^|[,\[(]|\.\. ) *+(?:\.\.\.|…) *+(?:[,\]).]|$)|\d more rows?\b")
_TOTAL = re.compile(r"\W*+(?:grand )?(?:totals?|sum|count|average|mean)\b", re.IGNORECASE)
_NOT_A_HEADER = re.compile(
    r"""[{=] | <- | ": | ^\W*\[ | ^[\W\d]*+$  # code, or no words
    | (?<![\w:])\d++\W++(?:to\W++)?\d++\b | (?:^|[,;\t|])\ *+\d++\ *+(?:[,;\t|]|$)  # data""",
    re.VERBOSE,
)
_SPACED_HEADING = re.compile(r'"[^"]*+"|(?:(?:ladder|chute|snake) )?\S++(?: square)?', re.I)
_TWO_HEADINGS = re.compile(r"([^,;\t:=(\[{#\n]++)([,;\t])([^,;\t:=\n]++)\n *+\d++ *+\2 *+\d++ *+")


class Header(NamedTuple):
    names: list[str]
    delimiter: str

    @property
    def is_spaced(self) -> bool:
        """Whether only spaces part the cells, so that an empty one would shift the rest."""
        return self.delimiter[0] == " "


def take_tables(text: str, found: Findings) -> tuple[list[Node], str]:
    """The rows of every table, and the text with blank lines in their place."""
    lines = ["" if _FURNITURE.fullmatch(line) else line for line in text.split("\n")]
    _label_named_vectors(lines, found)
    rest, rows, header, cells = lines.copy(), [], None, 0
    for index, line in enumerate(lines):
        if _CUT_SHORT.search(line):
            found.warn(index + 1, "Some rows or values seem to have been left out here.")
        if not line.strip() or (header and _COMMENT.match(line)):
            continue
        span = _span(lines, index) if header else 1
        if new_header := _header(lines, index, found):
            header, rest[index] = new_header, ""
        elif header and (row := _row(header, " ".join(lines[index : index + span]), index + 1)):
            rows.append(row)
            rest[index : index + span] = lines[index : index + span] = [""] * span
            if (cells := cells + len(row.items)) > MAX_CELLS:
                raise error_at(row.line, f"A table can have at most {MAX_CELLS:,} cells.")
    return rows, "\n".join(rest)


def is_header(names: list[str]) -> bool:
    """Whether these headings name enough to make a jump: two ends, or a start and a length."""
    roles = {label(name).role for name in names}
    return {-1, 1} <= set(map(side, roles)) or {"start", "length"} <= roles


def named_row(names: list[str], cells: list[str], line: int) -> Node:
    """A row with each cell named after its column."""
    named = zip(names, [*cells, *[""] * len(names)], strict=False)
    return Node(line, shape=ROW, items=[Node(line, name, cell) for name, cell in named])


def _label_named_vectors(lines: list[str], found: Findings) -> None:
    """R prints a named vector as two lines of equal width, each ending in a space."""
    for index in range(len(lines) - 1):
        names, values = lines[index : index + 2]
        alike = names.endswith(" ") and len(names) == len(values)
        if alike and all(re.fullmatch(r"(?: *+\d++ ){3,}+", line) for line in (names, values)):
            lines[index : index + 2] = f"from {names}", f"to {values}"
            found.warn(index + 1, "Two rows of numbers were read as starts above their ends.")


def _span(lines: list[str], index: int) -> int:
    """How many lines a row takes: more than one if a quoted cell has line breaks in it."""
    if lines[index].count('"') % 2 and re.search(
        r'(?:^|[,;\t])"[^"]*+(?:""[^"]*+)*+$', lines[index]
    ):
        for extra, line in enumerate(lines[index + 1 : index + 20], 1):
            if line.count('"') % 2:
                return 1 + extra
    return 1


def _header(lines: list[str], index: int, found: Findings) -> Header | None:
    line = lines[index]
    if len(line) > MAX_HEADER or _NOT_A_HEADER.search(line):
        return None
    for delimiter in _DELIMITERS:
        names = _headings(line, delimiter) if delimiter in line else []
        if not is_header(names) or any(NUMBER.fullmatch(name) for name in names):
            continue
        near = range(index + 1, min(index + 12, len(lines)))
        rows = (" ".join(lines[at : at + _span(lines, at)]) for at in near)
        below = [row for row in rows if re.search(r"\b\d", row)][:3]
        header = Header(_with_kinds(names, lines[index - 1] if index else ""), delimiter)
        if _has_row_names(header, line, below):
            header = Header(["", *header.names], delimiter)
        if any(_fits(header, row) for row in below):
            return header
    _check_unknown_headings("\n".join(lines[index : index + 2]), index + 1, found)
    return None


def _check_unknown_headings(two_lines: str, line: int, found: Findings) -> None:
    """Pairs under other headings are taken in order, unless a heading speaks against it."""
    table = _TWO_HEADINGS.fullmatch(two_lines)
    if not table or label(table[1]).setting not in ("", "start"):
        return
    headings = quoted(two_lines.partition("\n")[0])
    if label(table[1]).role == "end" or label(table[3]).role == "start":
        raise error_at(line, f"Which of {headings} is the start? Call the columns from and to.")
    found.warn(line, f"Under {headings}, each row was read as a start and its end.")


def _headings(line: str, delimiter: str) -> list[str]:
    spaced = _SPACED_HEADING.findall(line.strip().removeprefix("#"))
    names = [name.strip('"') for name in spaced] if delimiter == " " else _split(line, delimiter)
    if is_header(names):
        return names
    # Beside "goes to", a column that is just called "square" holds the starts.
    return ["from" if _SQUARE.fullmatch(name) else name for name in names]


def _with_kinds(names: list[str], above: str) -> list[str]:
    """Side by side, "Ladders" and "Chutes" may stand in a row of their own above the headings."""
    kinds = [label(word).kind for word in re.findall(r"\w+", above[:MAX_HEADER])]
    ends = [column for column, name in enumerate(names) if side(label(name).role)]
    if len(ends) != 4 or sorted(kinds) != ["chute", "ladder"]:
        return names
    return [
        f"{kinds[ends.index(column) // 2]} {name}" if column in ends else name
        for column, name in enumerate(names)
    ]


def _has_row_names(header: Header, line: str, below: list[str]) -> bool:
    """R and pandas print each row's number first, under no heading."""
    rows = [_cells(header, row) for row in below]
    firsts = [row[0].strip("[,]:") for row in rows if len(row) == len(header.names) + 1 and row[-1]]
    counts = len(firsts) > 1 and " ".join(firsts) in ("0 1", "0 1 2", "1 2", "1 2 3")
    leaves_room = header.is_spaced and line.startswith((" ", '"'))
    return counts or (leaves_room and any(first.isdigit() for first in firsts))


def _fits(header: Header, line: str) -> bool:
    cells = _cells(header, line)
    row = named_row(header.names, cells, 0)
    squares = sum(cell.is_number and bool(cell.label.role) for cell in row.items)
    return squares >= 2 and not (header.is_spaced and len(cells) != len(header.names))


def _row(header: Header, line: str, number: int) -> Node | None:
    """The line as a row of the table, or None if it is a heading, a note or a total."""
    cells, width = _cells(header, line), len(header.names)
    named = zip(header.names, cells, strict=False)
    has_square = any(label(name).role and NUMBER.fullmatch(cell) for name, cell in named)
    if not has_square or _TOTAL.match(line) or label(cells[0]).setting:
        return None
    if any(map(NUMBER.fullmatch, cells[width:])) or (header.is_spaced and len(cells) != width):
        raise error_at(
            number, f"{quoted(line.strip())} has {len(cells)} cells, where {width} are expected."
        )
    return named_row(header.names, cells, number)


def _cells(header: Header, line: str) -> list[str]:
    cells, width = _split(line, header.delimiter), len(header.names)
    if header.is_spaced and len(cells) not in (width, width + 1):
        other = _split(line, " " if len(cells) < width else "  ")
        return other if len(other) in (width, width + 1) else cells
    return cells


def _split(line: str, delimiter: str) -> list[str]:
    """The cells of one line, without their padding and quotes."""
    if delimiter == "  ":
        cells = re.split(r"\s\s++", line.strip().removeprefix("#").strip())
    elif delimiter == " ":
        cells = re.findall(r'"[^"]*+"|\S++', line)
    else:
        line = line.strip().removeprefix("|") if delimiter == "|" else line
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            cells = line.split(delimiter)
    return [cell.strip().removeprefix('="').strip("\"'*`").strip() for cell in cells]
