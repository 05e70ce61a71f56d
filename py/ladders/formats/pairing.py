"""Matches starts with ends, column against column, and makes each pair a jump."""

from itertools import zip_longest
from typing import NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.findings import Findings
from ladders.formats.labels import label, side
from ladders.formats.nodes import BLANK, Node, error_at
from ladders.game.board import Jump


class Column(NamedTuple):
    """Values that play one role, such as the starts of ladders."""

    name: str
    kind: str
    role: str
    cells: list[Node]
    line: int

    @property
    def is_field(self) -> bool:
        """Whether it is a single named value, such as `from: 3`."""
        return len(self.cells) == 1 and bool(self.cells[0].name)


def pair_columns(columns: list[Column], found: Findings) -> list[Column]:
    """Pair each column of starts with a column of ends. Returns the columns left over."""
    by_kind = all(column.kind for column in columns if side(column.role))
    families: dict[str, list[Column]] = {}
    for column in columns:
        families.setdefault(column.kind if by_kind else "", []).append(column)
    return [column for family in families.values() for column in _pair_family(family, found)]


def add_jump(a: Node, b: Node, roles: tuple[str, str], kind: str, found: Findings) -> Jump:
    """Note the jump that two numbers make in these roles."""
    jump = Jump(a.whole(), b.whole())
    if roles[1] == "length" or (b.text.startswith("+") and not roles[1]):
        falls = kind == "chute" and not b.text.startswith("+")
        jump = Jump(jump.start, jump.start + (-abs(jump.end) if falls else jump.end))
    elif any(roles) and not {"start", "end"} & set(roles):
        jump = _from_top_and_bottom(jump, roles, kind, a.line, found)
    found.add(jump, kind, a.line)
    return jump


def unpaired(node: Node, role: str = "") -> GameError:
    missing = "a start" if side(role) > 0 else "an end"
    return error_at(
        node.line, f"{quoted(node.text)} lacks {missing}. A jump needs two squares, as in 3 to 22."
    )


def _pair_family(columns: list[Column], found: Findings) -> list[Column]:
    starts, ends = ([c for c in columns if side(c.role) == which] for which in (-1, 1))
    lengths, kinds = ([c for c in columns if c.role == role] for role in ("length", "kind"))
    if not ends and all(start.role == "start" for start in starts):
        ends, lengths = lengths, []
    if not starts or len(starts) != len(ends):
        return columns
    # With several pairs of columns, a column of kinds or of lengths belongs to none for sure.
    notes = [some[0].cells if len(some) == len(starts) == 1 else [] for some in (kinds, lengths)]
    for first, second in zip(starts, ends, strict=True):
        _zip(first, second, notes, found)
    return []


def _zip(first: Column, second: Column, notes: list[list[Node]], found: Findings) -> None:
    if len(first.cells) != len(second.cells):
        raise error_at(
            second.line,
            f"{quoted(first.name)} has {len(first.cells)} values, but {quoted(second.name)} has "
            f"{len(second.cells)}. Each start needs an end.",
        )
    for a, b, called, length in zip_longest(first.cells, second.cells, *notes, fillvalue=BLANK):
        if a.is_blank != b.is_blank:
            raise unpaired(b, second.role) if a.is_blank else unpaired(a, first.role)
        if a.is_blank:
            continue
        kind = label(called.text).kind or label(second.name).kind or first.kind
        jump = add_jump(a, b, (first.role, second.role), kind, found)
        if length.is_number and abs(length.value()) != abs(jump.length):
            found.warn(length.line, f"The length of {jump} is {jump.length:+}, not {length.text}.")


def _from_top_and_bottom(
    ends: Jump, roles: tuple[str, str], kind: str, line: int, found: Findings
) -> Jump:
    """Here only the kind can give the direction. Without one, a snake starts at its head."""
    if not kind and {"head", "tail"} & set(roles):
        return ends
    if not kind:
        raise error_at(
            line,
            f"Is there a ladder or a chute between {min(ends)} and {max(ends)}? "
            "Say which, or call the squares from and to.",
        )
    jump = Jump(*sorted(ends, reverse=kind == "chute"))
    if ends.start < ends.end:
        found.warn(line, f"The {kind}'s top, {ends.start}, is below its bottom. Read as {jump}.")
    return jump
