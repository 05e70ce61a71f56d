"""Walks the nodes of a text and accounts for every number in it."""

from dataclasses import replace

from ladders.errors import quoted
from ladders.formats import shapes
from ladders.formats.findings import Findings
from ladders.formats.labels import Label, label, side
from ladders.formats.nodes import LINE, ROW, Node, error_at
from ladders.formats.pairing import Column, pair_columns, unpaired
from ladders.formats.rules import take_rules
from ladders.formats.runs import Runs


class Interpreter:
    """Reads lines into `found`. Columns that it cannot pair are handed back."""

    def __init__(self, found: Findings) -> None:
        self.found = found
        self.runs = Runs(found)
        self.doubtful: list[Node] = []
        """Lists and lines under unknown names. They are read only if nothing else holds a jump."""
        self.field_names: set[str] = set()
        """The names that lines have used for the ends of jumps."""

    def read(self, lines: list[Node]) -> list[Column]:
        columns = self._lines(lines)
        if not self.found.jumps and not columns:
            self._read_doubtful()
        first_row = next((line.line for line in lines if line.shape == ROW), 0)
        for node in self.doubtful:
            is_title = node.line < first_row and sum(leaf.is_number for leaf in node.leaves()) < 2
            if not is_title:
                self.found.skip(node)
        self.runs.check_counts()
        return columns

    def _lines(self, lines: list[Node]) -> list[Column]:
        columns: list[Column] = []
        heading, below = Label(), None
        for line in lines:
            if shapes.is_heading(line):
                heading, below = self._heading(line, heading), None
            elif side(heading.role) and all(item.is_bare or item.is_blank for item in line.items):
                if below is None:
                    below = Column(heading.role, heading.kind, heading.role, [], line.line)
                    columns.append(below)
                below.cells.extend(shapes.values(line))
            else:
                heading = Label(heading.kind)
                columns += self._list(line, heading.kind)
        return self._paired(columns, beside_jumps=bool(self.found.jumps or self.doubtful))

    def _heading(self, line: Node, current: Label) -> Label:
        """What a line of words says of the lines below it."""
        words = take_rules(line.leaves(), self.found)
        names = [item.name for item in line.items if item.shape]
        text = " ".join([*names, *map(str, words)]).strip()
        if any(map(shapes.is_remark, words)):
            self.found.skip(Node(line.line, text=text))
        each = [label(word) for word in text.split()]
        roles = [word.role for word in each if side(word.role)]
        if any(word.foreign for word in each):
            roles = []
        if roles == ["end", "start"]:
            raise error_at(line.line, f"The rows below do not match the header {quoted(text)}.")
        if not label(text).about_jumps:
            return Label(current.kind)
        return Label(label(text).kind, roles[0] if len(roles) == 1 else "")

    def _list(self, node: Node, kind: str) -> list[Column]:
        """Read one line, row or bracket."""
        if node.label.about_jumps:
            kind = node.label.kind or (kind if node.label.role else "")
        if column := shapes.as_column(node, kind):
            return [column]
        if shapes.is_doubtful(node):
            self.doubtful.append(node)
            return []
        if shapes.is_record(node):
            return self._record(node, shapes.kind_among(node.items) or kind)
        items, before = take_rules(node.items, self.found), len(self.found.jumps)
        kind = shapes.kind_among(items) or kind
        columns = [column for item in items if item.shape for column in self._list(item, kind)]
        beside_jumps = node.shape != LINE and any(item.shape for item in items)
        is_vague = not kind and shapes.opens_vaguely(items)
        numbers = shapes.squares_among(items)
        if any(number.is_bare for number in numbers):
            self.runs.read(numbers, node, kind)
        else:
            columns += shapes.fields([item for item in items if item.is_number], kind)
        columns = self._paired(columns, beside_jumps)
        if len(self.found.jumps) > before and node.shape == LINE:
            self.field_names.update(number.name for number in numbers)
            if is_vague:
                doubt = f"{self.found.jumps[before]} was read from words that may not mean a jump."
                self.found.warn(node.line, doubt)
        if beside_jumps:
            columns = self._without_strays(columns)
        if node.shape != LINE and not node.name:
            _refuse_halves(columns)
        self._check_remarks(items, before)
        return columns

    def _record(self, node: Node, kind: str) -> list[Column]:
        """A row or an object that names both ends of a jump. Its other fields are extras."""
        for item in node.items:
            if item.is_number and not item.name and node.shape != ROW:
                self.found.skip(item)
        columns = [shapes.as_column(item, kind) for item in node.items if item.shape]
        columns += shapes.fields([item for item in node.items if not item.shape], kind)
        left = self._paired([column for column in columns if column], beside_jumps=False)
        if any(side(column.role) for column in left):
            names = ", ".join(column.name for column in left)
            raise error_at(node.line, f"Which of {quoted(names)} are the start and the end?")
        return []

    def _paired(self, columns: list[Column], beside_jumps: bool) -> list[Column]:
        """Beside a list of jumps, a lone "start" and "end" speak of the board."""
        if not columns:
            return []
        lone = [c for c in columns if c.is_field and not c.kind and c.role in ("start", "end")]
        names = [label(column.name).setting or column.name.lower() for column in lone]
        if names in (["start"], ["start", "end"], ["start", "finish"]) and (
            beside_jumps or len(columns) > len(lone)
        ):
            for setting, column in zip(("start", "size"), lone, strict=False):
                self._set_square(setting, column)
            columns = [column for column in columns if column not in lone]
        return pair_columns(columns, self.found)

    def _without_strays(self, columns: list[Column]) -> list[Column]:
        """Beside a list of jumps, a lone "tail" or "length" is about something else."""
        kept = []
        for column in columns:
            if column.is_field and column.role not in ("start", "end"):
                self.found.skip(column.cells[0])
            else:
                kept.append(column)
        return kept

    def _set_square(self, setting: str, column: Column) -> None:
        cell = column.cells[0]
        self.found.set(setting, str(cell.whole()), cell.line)
        if column.name in self.field_names or setting == "size":
            self.found.warn(cell.line, f"{quoted(cell)} was read as the {setting} of the board.")

    def _check_remarks(self, items: list[Node], before: int) -> None:
        """Other numbers beside a jump may repeat its squares or its length."""
        remarks = [item for item in items if shapes.is_remark(item)]
        jumps = self.found.jumps[before:] if remarks else []
        repeats = {str(abs(number)) for jump in jumps for number in (*jump, jump.length)}
        for remark in remarks:
            if remark.text.lstrip("+-") not in repeats:
                self.found.skip(remark)

    def _read_doubtful(self) -> None:
        nodes, self.doubtful = self.doubtful, []
        names = {node.name or node.items[0].name for node in nodes}
        for node in nodes:
            before, numbers = len(self.found.jumps), [i for i in node.items if i.is_number]
            if node.shape == LINE and (len(numbers) < 2 or not numbers[1].is_bare):
                self.found.skip(node)
                continue
            is_sure = len(names) == 1 and (node.shape != LINE or "=" in numbers[1].gap)
            shown = quoted(node)
            if node.shape == LINE and len(numbers) % 2 == 0:
                numbers[0].name = ""
            _refuse_halves(self._list(replace(node, name="jumps"), ""))
            if len(self.found.jumps) > before and not is_sure:
                self.found.warn(node.line, f"{shown} was read as jumps.")
        if self.doubtful and not self.found.jumps:
            self._read_doubtful()


def _refuse_halves(columns: list[Column]) -> None:
    """Half of one record must not meet half of another."""
    for column in columns:
        if side(column.role) and column.is_field:
            raise unpaired(column.cells[0], column.role)
