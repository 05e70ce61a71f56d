"""Rewrites the idioms of languages and libraries as plain pairs, columns and rows."""

import re
from dataclasses import replace
from itertools import pairwise

from ladders.formats.labels import side
from ladders.formats.nodes import LINE, Node, error_at
from ladders.formats.tables import is_header, named_row

# Calls that take one vector of starts and one of ends.
_COLUMNS_OF = {
    "cbind": ("from", "to"),
    "column_stack": ("from", "to"),
    "frame": ("from", "to"),
    "zip": ("from", "to"),
    "setNames": ("to", "from"),
    "structure": ("to", "from"),
}


def simplified(lines: list[Node]) -> list[Node]:
    """The lines, with every idiom in them rewritten."""
    lines = [_simplified(line) for line in lines]
    for before, line in pairwise(lines):
        if line.items[0].name == "names":  # R's names(x) <- c(3, 28)
            _name_columns([before.items[-1], line.items[-1]], ("to", "from"))
    return lines


def _simplified(node: Node) -> Node:
    if not node.shape:
        return node
    if node.shape == LINE:
        _mark_asides(node)
    node.items = [_simplified(item) for item in node.items]
    call = node.name.rpartition(" ")[2]
    if call == "matrix" and {"ncol", "nrow"} & {item.name for item in node.items[1:]}:
        node.items = _matrix(node)
    elif call in _COLUMNS_OF and len(node.items) == 2:
        _name_columns(node.items, _COLUMNS_OF[call])
    if any(item.shape for item in node.items):
        node.items = _with_header(_without_keys(node.items))
    return _unwrapped(node)


def _mark_asides(line: Node) -> None:
    """In "3 to 22 (+19)", what stands in the parentheses is a remark on the jump."""
    items: list[Node] = []
    numbers = 0
    for item in line.items:
        numbers += item.is_number
        leaves = item.leaves() if item.shape == "(" else []
        is_gain = len(leaves) == 1 and leaves[0].text.startswith(("+", "-"))
        if leaves and numbers >= (1 if is_gain else 2):
            items += [Node(leaf.line, "remark", leaf.text) for leaf in leaves]
        else:
            items.append(item)
    line.items = items


def _unwrapped(node: Node) -> Node:
    """`np.int64(3)` and `board[3]` are just 3, and `np.array([…])` is just its list."""
    if len(node.items) != 1 or node.shape == LINE:
        return node
    inner = node.items[0]
    if inner.label.about_jumps or inner.label.foreign or inner.label.setting:
        return node
    if inner.shape == LINE:
        inner = _unwrapped(replace(inner, shape='"', text=node.text))
    # A lone face, [3], is not a spinner of size 3, and a lone square is not a count.
    if node.label.setting == "spinner" and not inner.shape:
        return node
    return replace(inner, name=node.name, gap=node.gap)


def _name_columns(vectors: list[Node], names: tuple[str, str]) -> None:
    are_numbers = all(vector.items and vector.items[0].is_number for vector in vectors)
    if are_numbers and not any(side(vector.label.role) for vector in vectors):
        for vector, name in zip(vectors, names, strict=True):
            vector.name = name


def _matrix(call: Node) -> list[Node]:
    """R fills a matrix by column, unless it is told to go by row."""
    values, options = call.items[0].items, {item.name: item for item in call.items[1:]}
    half = len(values) // 2
    shapes = {"ncol": {2: True, half: half == 2}, "nrow": {2: False, half: True}}
    key = "ncol" if "ncol" in options else "nrow"
    two_columns = shapes[key].get(options[key].whole())
    if two_columns is None or len(values) % 2:
        raise error_at(call.line, "A matrix of jumps needs two full columns: give it ncol = 2.")
    by_row = "byrow" in options and options["byrow"].text in ("T", "TRUE")
    paired = by_row == two_columns
    starts, ends = (values[::2], values[1::2]) if paired else (values[:half], values[half:])
    return [
        Node(call.line, "from", shape="(", items=starts),
        Node(call.line, "to", shape="(", items=ends),
    ]


def _without_keys(items: list[Node]) -> list[Node]:
    """`3: {"to": 22}` is one jump, and `board[c(3, 28)] <- c(22, 84)` is two."""
    kept: list[Node] = []
    for item in items:
        key = kept[-1] if kept and item.shape and item.is_linked else None
        if key and key.is_bare and not item.name:
            kept.pop()
            if not any(side(inner.label.role) < 0 for inner in item.items):
                item.items.insert(0, key)
        elif key and item.name in ("", "c") and any(inner.is_number for inner in key.items):
            _name_columns([key, item], ("from", "to"))
        kept.append(item)
    return kept


def _with_header(items: list[Node]) -> list[Node]:
    """A list of names, such as pandas' "columns", heads the lists of numbers beside it."""
    header = next((item for item in items if _is_names(item)), None)
    if header is None or sum(bool(item.shape) for item in items) < 2:
        return items
    names, kept = [name.text for name in header.items], []
    for item in items:
        if item is header or item.name == "index":
            continue
        rows = item.items if item.items and all(row.shape for row in item.items) else [item]
        if all(len(row.items) == len(names) for row in rows):
            kept += [named_row(names, [cell.text for cell in row.items], row.line) for row in rows]
        elif item.shape and not item.label.foreign and not item.label.setting:
            raise error_at(item.line, f"Each row needs {len(names)} values: {', '.join(names)}.")
        else:
            kept.append(item)
    return kept


def _is_names(node: Node) -> bool:
    names = [item.text for item in node.items]
    return not any(re.match(r"\d|$", name) for name in names) and is_header(names)
