"""Tells from its shape what a node is: a heading, a record, a column, or none of our business."""

import re
from dataclasses import replace

from ladders.errors import quoted
from ladders.formats.labels import label, side
from ladders.formats.nodes import LINE, ROW, Node, error_at
from ladders.formats.pairing import Column

_HARMLESS = ("version", "seed", "players")
_RULE_WORD = re.compile(r"exact|overshoot|bounc|again\b|\bdice\b", re.IGNORECASE)


def is_heading(line: Node) -> bool:
    """Whether a line has no numbers, and is neither a row of kinds nor an empty list."""
    if line.shape != LINE or any(leaf.is_number for leaf in line.leaves()):
        return False
    first = line.items[0]
    is_kinds = label(first.name or first.text).role == "kind"
    return not is_kinds and not (first.shape and first.name and not first.items)


def is_record(node: Node) -> bool:
    """Whether it names both ends of a jump, and holds no list of other jumps."""
    if node.shape in (ROW, LINE):
        return node.shape == ROW
    fields = [item for item in node.items if not item.shape]
    has_both_ends = {-1, 1} <= {side(field.label.role) for field in fields}
    return has_both_ends and not any(_speaks(item) for item in node.items if item.shape)


def is_doubtful(node: Node) -> bool:
    """Whether it goes by an unknown name, and says nothing of jumps or rules."""
    if not node.items or any(item.label.setting for item in node.items):
        return False
    first = node.items[0]
    named = first if node.shape == LINE and first.is_number and not node.name else node
    return named.label.foreign and not _speaks(node)


def is_remark(item: Node) -> bool:
    """Whether it has digits in it or speaks of a rule, and yet was not understood."""
    if item.shape or item.name.lower() in _HARMLESS:
        return False
    if item.is_number:
        return item.label.foreign
    has_digits = re.search(r"\d", item.text) is not None and not item.label.foreign
    return has_digits or _RULE_WORD.search(str(item)) is not None


def opens_vaguely(items: list[Node]) -> bool:
    """Whether unknown words lead up to the first number, as in "Roll 1 to 6"."""
    numbers = [item.label for item in items if item.is_number]
    is_unknown = any(first.vague or first.foreign for first in numbers[:1])
    return is_unknown and not any(number.kind for number in numbers)


def squares_among(items: list[Node]) -> list[Node]:
    """The numbers that may be the ends of jumps."""
    numbers = [item for item in items if item.is_number]
    if len(numbers) > 1 and numbers[0].label.foreign:
        leads_on = numbers[1].label.role == "end" and not numbers[1].gap.strip()
        if leads_on:  # As in "landing on 3 takes you to 22".
            numbers[0].name = ""
    return [number for number in numbers if not number.label.foreign and not _is_note(number)]


def kind_among(items: list[Node]) -> str:
    """The kind that a value names, as in `"type": "snake"` or `3, 22, ladder`."""
    words = [item for item in items if not item.shape and item.text.isalpha()]
    typed = [word for word in words if word.label.role == "kind"]
    kinds = {label(word.text).kind for word in typed or words} - {""}
    return kinds.pop() if len(kinds) == 1 else ""


def fields(items: list[Node], kind: str) -> list[Column]:
    """Each value that is named as part of a jump. "Ladder from 3 to 22" names its kind once."""
    columns = []
    for item in items:
        if item.label.role and item.label.role != "kind":
            kind = item.label.kind or kind
            columns.append(Column(item.name, kind, item.label.role, [item], item.line))
    return columns


def as_column(node: Node, kind: str) -> Column | None:
    """The node as a column, if it is like `ends = [22, 84]` or the line `to,22,84`."""
    if node.shape == LINE:
        first, *rest = node.items
        if first.shape or not rest or any(i.shape or i.name or i.is_linked for i in rest):
            return None
        node = replace(
            node, name=first.name or first.text, items=node.items if first.name else rest
        )
        if node.label.role != "kind" and not any(item.is_number for item in rest):
            return None
    elif any(item.shape or item.label.about_jumps or item.label.foreign for item in node.items):
        return None
    if not node.label.role:
        return None
    return Column(node.name, node.label.kind or kind, node.label.role, values(node), node.line)


def values(vector: Node) -> list[Node]:
    """The cells of a column. pandas writes each after its row number, as in {"0": 3, "1": 28}."""
    items = vector.items
    if vector.shape == "{" and len(items) % 2 == 0 and all(item.is_linked for item in items[1::2]):
        return items[1::2]
    for item in items[1:]:
        if item.is_linked and "\n" not in item.gap:
            raise error_at(item.line, f"List the squares one by one, near {quoted(item.text)}.")
    return items


def _speaks(node: Node) -> bool:
    return node.label.about_jumps or any(map(_speaks, node.items))


def _is_note(number: Node) -> bool:
    return number.label.role in ("length", "kind")
