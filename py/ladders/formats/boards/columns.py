"""Columns of starts, ends, lengths and kinds, from a table, a record or vectors, made jumps."""

from itertools import zip_longest
from typing import NamedTuple

from ladders.errors import quoted
from ladders.formats.boards.findings import Findings, Mention, Written
from ladders.formats.boards.labels import Label, label
from ladders.formats.text import error_at
from ladders.game.board import Jump

_BLANK = Written("", 0)


class Column(NamedTuple):
    name: str
    cells: list[Written]
    line: int
    context: str = ""
    """The kind that a heading or an outer key gives it."""

    @property
    def label(self) -> Label:
        return label(self.name)

    @property
    def kind(self) -> str:
        return self.label.kind or self.context


def mention(a: Written, b: Written, roles: tuple[str, str], kind: str) -> Mention:
    """The jump that two numbers make in these roles."""
    start, end = a.whole(), b.whole()
    if roles[1] == "length" or (b.text.startswith("+") and not roles[1]):
        if roles[0] in ("end", "tail", "bottom" if kind == "chute" else "top"):
            raise a.unpaired("a start")
        end = start + (-abs(end) if kind == "chute" and not b.text.startswith("+") else end)
    elif any(roles) and not {"start", "end"} & set(roles):  # A top and a bottom.
        if not kind and not {"head", "tail"} & set(roles):
            raise error_at(
                a.line,
                f"Is there a ladder or a chute between {min(start, end)} and {max(start, end)}? "
                "Say which, or call the squares from and to.",
            )
        if kind:  # Without one, a snake starts at its head.
            start, end = sorted((start, end), reverse=kind == "chute")
    return Mention(Jump(start, end), kind, a.line)


def paired(columns: list[Column], found: Findings) -> list[Mention]:
    """The jumps that the first column of starts makes with the first of ends, and so on."""
    by_kind = all(column.kind for column in columns if column.label.side)
    families: dict[str, list[Column]] = {}
    for column in columns:
        if column.name.lower() in ("board", "game") and len({c.text for c in column.cells}) > 1:
            found.warn(column.line, f"Every {quoted(column.name)} was read into one board.")
        families.setdefault(column.kind if by_kind else "", []).append(column)
    return [each for family in families.values() for each in _paired_family(family, found)]


def _paired_family(columns: list[Column], found: Findings) -> list[Mention]:
    starts, ends = ([c for c in columns if c.label.side == side] for side in (-1, 1))
    lengths, kinds = ([c for c in columns if c.label.role == role] for role in ("length", "kind"))
    if not ends and all(start.label.role == "start" for start in starts):
        ends, lengths = lengths, []
    if len(starts) != len(ends):
        _refuse_odd_one(starts, ends, found)
        return []
    # With several pairs of columns, a column of kinds or of lengths belongs to none for sure.
    notes = [some[0].cells if len(some) == len(starts) == 1 else [] for some in (kinds, lengths)]
    return [c for pair in zip(starts, ends, strict=True) for c in _zipped(*pair, notes, found)]


def _refuse_odd_one(starts: list[Column], ends: list[Column], found: Findings) -> None:
    if starts and ends:
        names = quoted(", ".join(column.name for column in (*starts, *ends)))
        cell = next((cell for column in starts for cell in column.cells), starts[0])
        raise error_at(cell.line, f"Which of {names} are the start and the end?")
    for column in starts or ends:
        for cell in (cell for cell in column.cells if not cell.is_blank):
            if column.label.role != "length":
                raise cell.unpaired("an end" if starts else "a start")
            found.skip(f"{column.name} {cell.text}", cell.line)


def _zipped(
    starts: Column, ends: Column, notes: list[list[Written]], found: Findings
) -> list[Mention]:
    if len(starts.cells) != len(ends.cells):
        raise error_at(
            ends.line,
            f"{quoted(starts.name)} has {len(starts.cells)} values, but {quoted(ends.name)} has "
            f"{len(ends.cells)}. Each start needs an end.",
        )
    roles, mentions = (starts.label.role, ends.label.role), []
    has_every_square = lists_every_square([cell.text for cell in starts.cells])
    for a, b, called, length in zip_longest(starts.cells, ends.cells, *notes, fillvalue=_BLANK):
        if b.is_blank and has_every_square:
            mentions.append(mention(a, a, ("start", "end"), ""))
        elif a.is_blank != b.is_blank:
            raise b.unpaired("a start") if a.is_blank else a.unpaired()
        elif not a.is_blank:
            kind = label(called.text).kind or starts.kind or ends.kind
            mentions.append(mention(a, b, roles, kind))
            jump = mentions[-1].jump
            if length.is_number and abs(length.whole()) != abs(jump.length):
                found.warn(a.line, f"{jump} is {jump.length:+}, not {length.text}.")
    return mentions


def lists_every_square(starts: list[str]) -> bool:
    """Whether these count through a whole board, from square 0 or 1."""
    firsts = (0, 1) if len(starts) >= 9 else ()
    return any(all(s == str(n) for n, s in enumerate(starts, first)) for first in firsts)
