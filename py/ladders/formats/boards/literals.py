"""Literals of JSON, Python, JavaScript and R, unfolded into records, columns and lines of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ladders.errors import quoted
from ladders.formats.boards.columns import Column, lists_every_square
from ladders.formats.boards.findings import Written
from ladders.formats.boards.labels import as_headings, label
from ladders.formats.boards.rules import rule_named
from ladders.formats.text import error_at

MAX_DEPTH = 20

# The # of "Ladder #2" starts no comment, nor does the // of an address.
COMMENT = r"(?<![^\W\d][ ])[#].*|[#](?!\d).*|(?<!:)//.*"
_TOKEN = re.compile(
    rf"""(?P<string>"(?:\\.|[^"\\\n])*+" | (?<!\w)'[^'\n]*+'(?!\w) | `[^`\n]++`)
    | (?P<comment>{COMMENT}) | (?P<comma>[,;\n])
    | (?P<open>[(\[{{]) | (?P<close>[)\]}}]) | (?P<key>(?<![\d ])\ *+<- | => | [:=])
    | (?P<text>(?<=\d)\ \([^(),\n]*+\) | [\w.]++ | \ ++ | .)""",
    re.VERBOSE,
)
_ID = re.compile("id|index|number|square|space|cell|tile|pos(?:ition)?", re.IGNORECASE)


@dataclass
class Bracket:
    """One node of a literal's tree: a pair of brackets, and what stands between them."""

    key: str
    """The words before it: "ladders dict" for `ladders = dict(…)`."""
    mark: str
    """The opening bracket, or "" for the root."""
    line: int
    values: list[tuple[str, Written]] = field(default_factory=list)
    """Its plain values, each after its key, which is "" in a list."""
    brackets: list["Bracket"] = field(default_factory=list)


class Record(NamedTuple):
    """Columns that make jumps among themselves, and the key that they stand under."""

    name: str
    columns: list[Column]


def parse(text: str, position: int, line: int) -> tuple[Bracket, int]:
    """The tree of the literal that starts at `position` on `line`, and the number of its last line.

    It reads on to the first line end at which every bracket is closed.
    """
    stack, key, value = [Bracket("", "", line)], "", ""
    for token in _TOKEN.finditer(text, position):
        kind, mark, top = token.lastgroup, token[0], stack[-1]
        if kind == "key" and _is_in_a_sentence(value[-200:], token):
            kind = "text"
        if kind == "text" or (kind == "string" and not _is_free_text(key, mark)):
            value += mark[1:-1] if kind == "string" and not rule_named(key) else mark
        elif kind in ("key", "open"):
            key, value = f"{key[-200:]} {value.strip()}".strip(), ""
        elif kind in ("close", "comma"):
            if value.strip() or (key and mark != "\n"):
                top.values.append((key, Written(value.strip(), line)))
                key = value = ""
            if mark == "\n" and not top.mark:
                break
            line += mark == "\n"
        if kind == "open":
            if len(stack) > MAX_DEPTH:
                raise error_at(line, f"Brackets can be nested at most {MAX_DEPTH} deep.")
            stack.append(Bracket(key, mark, line))
            top.brackets.append(stack[-1])
            key = ""
        elif kind == "close" and (top.mark or mark != ")"):
            if top.mark + mark not in ("()", "[]", "{}"):
                raise error_at(line, f"The bracket {quoted(mark)} matches no open one.")
            stack.pop()
    if len(stack) > 1:
        raise error_at(stack[-1].line, f"The bracket {quoted(stack[-1].mark)} is never closed.")
    return stack[0], line


def _is_in_a_sentence(before: str, mark: re.Match[str]) -> bool:
    """Whether this = or : is prose, and follows no key, as in "start=3 end=22"."""
    after = mark.string[mark.end() : mark.end() + 200]
    runs_on = re.match(r" *+(?:[a-z]++|\d++ [^\d\s,#]++) \d", after)
    return bool(runs_on or re.search(r"\b\d++\W++\w", before))


def _is_free_text(key: str, string: str) -> bool:
    """Whether this is a title or the like, whose numbers mean nothing."""
    is_known = rule_named(key) or key == "board" or Written(string[1:-1], 0).is_number
    return label(key).is_foreign and not is_known


def unfold(outer: Bracket, name: str = "") -> Iterator[Written | Column | Record]:
    """Flatten a tree into lines such as "ladders: 3 -> 22", columns of squares, and records.

    `name` is the nearest enclosing key that says what the values are, such as "ladders".
    """
    if bare := [value for key, value in outer.values if not key]:
        rows = groupby(bare, lambda value: value.line)
        text = "; ".join(", ".join(value.text for value in row) for _, row in rows)
        yield _named(name, Written(text, bare[0].line))
    for key, value in outer.values:
        if key[:1].isdigit():
            yield _named(name, Written(f"{key} -> {value.text}", value.line))
        elif key and (value.text or label(key).side):
            yield _named(_inner_name(name, key), value)
    if table := _table(outer):
        yield Record(name, table)
        return
    if lines := _by_square(outer.brackets):
        yield from lines
        return
    for inner in outer.brackets:
        keys, cells = [key for key, _ in inner.values], [value for _, value in inner.values]
        is_vector = not inner.brackets and not any(key[:1].isalpha() for key in keys)
        if rule_named(inner.key) == "spinner":
            faces = ", ".join(f"{key}:{value.text}".lstrip(":") for key, value in inner.values)
            is_size = len(keys) == 1 and rule_named(keys[0])  # As in {"sides": 8}.
            yield Written(faces if is_size else f"spinner: [{faces}]", inner.line)
        elif label(inner.key).role and is_vector:
            if any(keys) and inner.mark != "{":
                raise error_at(inner.line, f"List the squares one by one, in {quoted(inner.key)}.")
            # Beside a column of starts, keys are pandas' row numbers. Alone, they are the starts.
            if any(keys) and not any(label(other.key).side < 0 for other in outer.brackets):
                yield from unfold(inner, "jumps")
            else:
                cells = [Written(word, cell.line) for cell in cells for word in cell.text.split()]
                yield Column(inner.key, cells, inner.line, label(name).kind)
        elif fields := _fields(inner, is_listed=outer.mark != "" and not inner.key):
            yield Record(_inner_name(name, inner.key), fields)
        elif inner.key[:1].isdigit() and keys == [""]:
            yield _named(name, Written(f"{inner.key} -> {cells[0].text}", inner.line))
        else:
            yield from unfold(inner, _inner_name(name, inner.key))


def _by_square(records: list[Bracket]) -> list[Written]:
    """Lines for the size and the jumps, if there is a record such as {id: 3, to: 22} per square."""
    ids = [cell for each in records for key, cell in each.values if _ID.fullmatch(key)]
    if len(ids) != len(records) or not lists_every_square([cell.text for cell in ids]):
        return []
    cells = [(n, *leaf) for n, each in zip(ids, records, strict=True) for leaf in _leaves(each)]
    nowhere = ("0", "-1") if sum(c.text in ("0", "-1") for *_, c in cells) > len(ids) / 2 else ()
    lines = [_named("size", ids[-1])] if ids[0].text == "1" else []
    for square, key, cell in cells:
        if cell.is_number and cell.text not in (square.text, *nowhere):
            if label(key).role not in ("", "end") or not key:
                return []  # The records are numbered jumps.
            jump = Written(f"{square.text} -> {cell.text}", cell.line)
            lines.append(jump if label(key).role or label(key).names_jumps else _named(key, cell))
    return lines


def _leaves(record: Bracket) -> list[tuple[str, Written]]:
    return record.values + [leaf for inner in record.brackets for leaf in _leaves(inner)]


def _fields(record: Bracket, is_listed: bool) -> list[Column]:
    """The fields of an object such as {"from": 3, "to": 22}, or of 3: {"to": 22}."""
    fields = [
        (key, value) for key, value in record.values if value.is_number or not rule_named(key)
    ]
    keys = [key for key, _ in fields]
    has_jumps = any(label(key).names_jumps and not label(key).role for key in keys)
    holds_records = not is_listed and (record.brackets or has_jumps)
    if holds_records or not any(label(key).side for key in keys):
        return []
    if (square := re.match(r"\d\S*(?: \d+)*", record.key)) and not as_headings(keys):
        keys, fields = [*keys, "from"], [*fields, ("", Written(square[0], record.line))]
    keys = as_headings(keys) or (keys if is_listed else [])  # Half a record is an error.
    return [Column(key, [cell], cell.line) for key, (_, cell) in zip(keys, fields, strict=False)]


def _table(outer: Bracket) -> list[Column]:
    """The columns of a table such as {columns: ["from", "to"], data: [[3, 22]]}, or else none."""
    for header in outer.brackets:
        words = [cell.text for key, cell in header.values if not key and cell.text[:1].isalpha()]
        are_names = len(words) == len(header.values) and not re.search(r"\b\d", " ".join(words))
        if are_names and (names := as_headings(words)):
            lists = [each for each in outer.brackets if each is not header and each.key != "index"]
            rows = [row for each in lists for row in each.brackets or [each]]
            for row in (row for row in rows if len(row.values) != len(names)):
                raise error_at(row.line, f"Each row needs {len(names)} values: {', '.join(words)}.")
            cells = [[row.values[n][1] for row in rows] for n in range(len(names))]
            return [Column(*column, header.line) for column in zip(names, cells, strict=True)]
    return []


def _inner_name(outer: str, key: str) -> str:
    """The name for the values under `key`: "ladder from" for "from" within "ladders".

    A key that names a rule, jumps or something else stands alone, and an unknown one is ignored.
    """
    if rule_named(key) or label(key).names_jumps or label(key).is_foreign:
        return key
    return f"{label(outer).kind} {key}".strip() if label(key).role else outer


def _named(name: str, value: Written) -> Written:
    return Written(f"{re.sub(r'[0-9]', '', name)}: {value.text}", value.line) if name else value
