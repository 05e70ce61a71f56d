"""A table in a board file: headings that name the parts of a jump, and the rows under them."""

import re
from dataclasses import dataclass, field

from ladders.errors import quoted
from ladders.formats.boards.columns import Column
from ladders.formats.boards.findings import Findings, Written
from ladders.formats.boards.labels import as_headings, label, sides_in
from ladders.formats.boards.rules import rule_named
from ladders.formats.sheets import split_rows
from ladders.formats.text import error_at

MAX_HEADER = 2_000
MAX_CELLS = 1_000_000

_DELIMITERS = ("\t", ";", "|", ",", "  ", " ")
_NOT_A_HEADER = re.compile(
    r"""[{=] | <- | ": | ^\W*\[ | ^[\W\d]*+$  # code, or no words
    | (?<![\w:])\d++\W++(?:to\W++)?\d++\b | (?:^|[,;\t|])\ *+\d++\ *+(?:[,;\t|]|$)  # data""",
    re.VERBOSE,
)
_NOT_A_ROW = re.compile(  # A total, or a comment. But a spreadsheet's #DIV/0! is a cell.
    r"\W*+(?i:(?:grand )?(?:totals?|sum|count|average|mean))\b|\s*+#(?![A-Z/0]{3})"
)
_SPACED_HEADING = re.compile(r'"[^"]*+"|(?:(?:ladder|chute|snake) )?\S++(?: square)?', re.I)


@dataclass
class Table:
    names: list[str]
    delimiter: str
    line: int
    rows: dict[str, list[list[Written]]] = field(default_factory=dict)
    """By the kind that a heading above them gives."""

    def take(self, text: str, line: int, kind: str) -> bool:
        """Add this row, unless it is a heading, a note, a rule or a total."""
        cells, width = [Written(cell, line) for cell in self.cells(text)], len(self.names)
        if not self.squares_in(text) or _NOT_A_ROW.match(text) or rule_named(cells[0].text):
            return False
        ends = [cell for name, cell in zip(self.names, cells, strict=False) if label(name).side]
        if any(re.fullmatch(r"\D+ \D+", cell.text) for cell in ends):
            return False  # A note with a comma in it.
        is_spaced = self.delimiter[0] == " "  # Then an empty cell would shift the rest.
        if any(cell.is_number for cell in cells[width:]) or (is_spaced and len(cells) != width):
            shown = quoted(text.strip())
            raise error_at(line, f"{shown} has {len(cells)} cells, where {width} are expected.")
        rows = self.rows.setdefault(kind, [])
        rows.append((cells + [Written("", line)] * width)[:width])
        if len(rows) * width > MAX_CELLS:
            raise error_at(line, f"A table can have at most {MAX_CELLS:,} cells.")
        return True

    def columns(self, kind: str) -> list[Column]:
        cells = zip(self.names, zip(*self.rows[kind], strict=True), strict=True)
        return [Column(name, list(column), self.line, kind) for name, column in cells]

    def squares_in(self, text: str) -> int:
        named = zip(self.names, self.cells(text), strict=False)
        return sum(_is_number(cell) for name, cell in named if label(name).role)

    def cells(self, text: str) -> list[str]:
        cells, width = _split(text, self.delimiter), len(self.names)
        if self.delimiter[0] == " " and len(cells) not in (width, width + 1):
            other = _split(text, " " if len(cells) < width else "  ")
            return other if len(other) in (width, width + 1) else cells
        return cells


def table_at(lines: list[str], index: int) -> Table | None:
    """The table, as yet without rows, whose headings are on this line."""
    line = lines[index]
    if len(line) > MAX_HEADER or _NOT_A_HEADER.search(line):
        return None
    for delimiter in (delimiter for delimiter in _DELIMITERS if delimiter in line):
        spaced = [name.strip('"') for name in _SPACED_HEADING.findall(line.strip().lstrip("#"))]
        names = spaced if delimiter == " " else _split(line, delimiter)
        if not as_headings(_with_moves(names, "+1")) or any(name.isdigit() for name in names):
            continue
        below = [row for row in lines[index + 1 : index + 50] if re.search(r"\b\d", row)]
        names = as_headings(_with_moves(names, "\n".join(below)))
        table = Table(_with_kinds(names, lines[index - 1] if index else ""), delimiter, index + 1)
        if _has_row_names(table, line, below[:3]):
            table.names.insert(0, "")
        if any(table.squares_in(row) >= 2 and _is_full(table, row) for row in below):
            return table
    return None


def _is_full(table: Table, row: str) -> bool:
    return table.delimiter[0] != " " or len(table.cells(row)) == len(table.names)


def _with_moves(names: list[str], rows: str) -> list[str]:
    """A column called "move" holds lengths if its numbers are signed."""
    is_signed = re.search(r"(?<![\w-])[+-]\d", rows) and not as_headings(names)
    moves = ("move", "moves", "jump", "steps") if is_signed else ()
    return ["length" if name.lower() in moves else name for name in names]


def _with_kinds(names: list[str], above: str) -> list[str]:
    """Side by side, "Ladders" and "Chutes" may stand in a row of their own above the headings."""
    kinds = [label(word).kind for word in re.findall(r"\w+", above[:MAX_HEADER])]
    ends = [column for column, name in enumerate(names) if label(name).side]
    if len(ends) != 4 or sorted(kinds) != ["chute", "ladder"]:
        return names
    return [f"{kinds[ends.index(n) // 2]} {x}" if n in ends else x for n, x in enumerate(names)]


def _has_row_names(table: Table, line: str, below: list[str]) -> bool:
    """R and pandas print each row's number first, under no heading."""
    rows = [table.cells(row) for row in below]
    firsts = [row[0].strip("[,]:") for row in rows if len(row) == len(table.names) + 1 and row[-1]]
    leaves_room = table.delimiter[0] == " " and line.startswith((" ", '"'))
    counts = " ".join(firsts) in ("0 1", "0 1 2", "1 2", "1 2 3")
    return counts or (leaves_room and any(first.isdigit() for first in firsts))


def is_other_table(lines: list[str], index: int) -> bool:
    """Whether this line stands apart, and heads a table of something else, such as results."""
    names = _unknown_headings(lines, index)
    is_foreign = bool(names) and all(label(name).is_foreign for name in names)
    return is_foreign and not re.search(r"\d", lines[index - 1])


def check_other_headings(lines: list[str], index: int, found: Findings) -> None:
    """Pairs that are in no table are taken in order, unless a heading speaks against it."""
    line, names = lines[index], _unknown_headings(lines, index)
    shown = quoted(line.strip())
    if not re.search(r"\d", line) and sides_in(line) == ["end", "start"]:
        raise error_at(index + 1, f"The rows below do not match the header {shown}.")
    if len(names) == 2 and not rule_named(names[0]):
        if label(names[0]).role == "end" or label(names[1]).role == "start":
            advice = "Call the columns from and to."
            raise error_at(index + 1, f"Which of {shown} is the start? {advice}")
        found.warn(index + 1, f"Under {shown}, each row was read as a start and its end.")


def _unknown_headings(lines: list[str], index: int) -> list[str]:
    """The cells of this line, if they are words above a row of as many numbers."""
    line = lines[index]
    if len(line) > MAX_HEADER or _NOT_A_HEADER.search(line) or re.search(r"[:(\[#]", line):
        return []
    row = next((row for row in lines[index + 1 : index + 3] if row.strip("|-: ")), "")
    for delimiter in "\t;|,":
        names, cells = (_split(each.rstrip(" |"), delimiter) for each in (line, row))
        if len(names) == len(cells) > 1 and all(names) and all(map(_is_number, cells)):
            return names
    return []


def _is_number(cell: str) -> bool:
    return Written(cell, 0).is_number


def _split(text: str, delimiter: str) -> list[str]:
    """The cells of one row, without their padding and quotes."""
    if delimiter == "  ":
        cells = re.split(r"\s\s++", text.strip().removeprefix("#").strip())
    elif delimiter == " ":
        cells = re.findall(r'"[^"]*+"|\S++', text)
    else:
        row = text.strip().removeprefix("|") if delimiter == "|" else text
        is_quoted = '"' in row and row.count('"') % 2 == 0
        cells = next(split_rows([row], delimiter)).cells if is_quoted else row.split(delimiter)
    return [cell.strip().removeprefix('="').strip("\"'*`").strip() for cell in cells]
