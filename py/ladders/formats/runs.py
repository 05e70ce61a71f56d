"""Runs of numbers that only their order explains: pairs, counts, row numbers and lengths."""

import re
from collections import Counter

from ladders.errors import quoted
from ladders.formats.findings import Findings
from ladders.formats.labels import side
from ladders.formats.nodes import BLANK, LINE, Node, error_at
from ladders.formats.pairing import add_jump, unpaired

_POINTS_LEFT = re.compile(r"<[-=]+\s*$|[←⟵⇐]")
_HOW_FAR = re.compile(r"\b(?:up|down|(?:climb|drop|fall|slide)s?|you|by|of)$", re.IGNORECASE)


class Runs:
    """Reads each run in a text, and remembers what the later ones must agree with."""

    def __init__(self, found: Findings) -> None:
        self.found = found
        self.counts: list[tuple[Node, int]] = []
        """Each number that stands alone, with how many jumps came before it."""
        self.row_numbers: set[int] = set()
        self.widths: set[int] = set()
        self.flat_kinds: set[str] = set()

    def read(self, numbers: list[Node], parent: Node, kind: str) -> None:
        if len(numbers) == 1 and (parent.shape == LINE or numbers[0].label.about_jumps):
            self._alone(numbers[0], parent)
            return
        if not any(number.is_linked or number.label.role for number in numbers[1:]):
            self._check_width(len(numbers), parent)
        if len(numbers) == 3 and numbers[0].is_bare:
            numbers = self._two_of_three(numbers)
        self._pair(numbers, kind)
        if _is_flat(numbers):
            self._allow_flat(numbers, numbers[0].label.kind or kind)

    def check_counts(self) -> None:
        """A number that stands alone must count the jumps after it, or those of its kind."""
        kinds: Counter[str] = Counter(jump.kind for jump in self.found.jumps)
        marks = [before for _, before in self.counts] + [len(self.found.jumps)]
        for (count, before), after in zip(self.counts, marks[1:], strict=True):
            right = {after - before} if marks[0] == 0 else set()
            if count.label.about_jumps:
                right.add(kinds[count.label.kind] if count.label.kind else kinds.total())
            if count.whole() not in right:
                raise unpaired(count)
        if len(self.counts) == 1 and not self.counts[0][0].name:
            count = self.counts[0][0]
            self.found.warn(count.line, f"{quoted(count)} was read as the number of jumps.")

    def _alone(self, number: Node, parent: Node) -> None:
        last = parent.items[-1]
        words_follow = last.text[:1].isalpha() and not last.gap.strip()
        if words_follow and not self.found.jumps and not number.name:
            self.found.skip(parent)  # A title, such as "2026 edition".
        else:
            self.counts.append((number, len(self.found.jumps)))

    def _check_width(self, width: int, row: Node) -> None:
        """A row of two among rows of three has probably lost a number."""
        self.widths.add(width)
        if 3 in self.widths and len(self.widths) > 1:
            self.found.warn(row.line, "Some rows have three numbers, and some do not.")

    def _two_of_three(self, numbers: list[Node]) -> list[Node]:
        """Three numbers may be a row's number and a jump, or a jump and its length."""
        a, b, c = numbers
        if {b.label.role, c.label.role} == {"start", "end"}:
            return [b, c]
        is_length = abs(c.whole()) == abs(b.whole() - a.whole())
        if is_length and not (c.is_linked or c.name or self.row_numbers):
            return [a, b]
        counts_on = a.whole() in (0, 1) or a.whole() - 1 in self.row_numbers
        is_set_apart = not b.is_linked or b.gap.strip() == ":"
        if counts_on and is_set_apart and (b.gap == c.gap or not re.search(r"[,;\n]", c.gap)):
            self.row_numbers.add(a.whole())
            self.found.warn(a.line, "The first of three numbers was read as a row number.")
            return [b, c]
        if b.gap == c.gap and not (b.is_linked or b.name or c.name):
            raise error_at(
                a.line,
                f"{a.text}, {b.text} and {c.text} are three numbers, and a jump has two. "
                "Label the rows or columns from and to, or write one jump on each line.",
            )
        return numbers

    def _pair(self, numbers: list[Node], kind: str) -> None:
        """Take numbers two at a time, as long as the words and punctuation agree with that."""
        names_ends = any(number.label.role == "end" for number in numbers)
        for index in range(0, len(numbers), 2):
            a, b, c = [*numbers[index : index + 3], BLANK, BLANK][:3]
            sides = side(a.label.role), side(b.label.role)
            if b is BLANK or sides[0] == sides[1] != 0 or not _are_a_pair(a, b, c, numbers[1]):
                raise unpaired(a, a.label.role)
            if names_ends and a.label.role == "start" and not (b.label.role or b.is_linked):
                raise unpaired(a)  # "From 3, 5 to 22, 8" lists the starts first.
            if c.is_linked and not c.name and "\n" not in c.gap:
                raise error_at(
                    c.line, f"{a.text}, {b.text} and {c.text} run together. Write each jump apart."
                )
            kind = a.label.kind or b.label.kind or kind
            if sides[0] > sides[1] or _POINTS_LEFT.search(b.gap):
                a, b = b, a
            add_jump(a, b, (a.label.role, b.label.role), kind, self.found)

    def _allow_flat(self, numbers: list[Node], kind: str) -> None:
        shown = quoted(" ".join(number.text for number in numbers[:20]))
        line = numbers[0].line
        if kind in self.flat_kinds:
            raise error_at(
                line,
                f"{shown} could be pairs, or the ends of the starts before it. "
                "Label the rows or columns from and to, or write one jump on each line.",
            )
        self.flat_kinds.add(kind)
        self.found.warn(line, f"{shown} was read two at a time: start, end, start, end.")


def _are_a_pair(a: Node, b: Node, following: Node, first_end: Node) -> bool:
    if b.label.role == "end":
        return "from" not in b.name.split()  # "Ladder 1, from ? to 22" has lost its start.
    if _HOW_FAR.search(b.name):
        return False  # "3 up 19" may give the end or the length, and "8 by 10" gives neither.
    if b.name == "and" and a.name.endswith((" at", " on")):
        return False  # "Ladders at 3 and 5" gives two starts.
    if b.name and b.gap.startswith("."):
        return False  # Another sentence has begun.
    if b.is_linked or a.label.role:
        return True
    if following.label.role == "end" or (following.is_linked and not following.name):
        return False
    return bool(b.name) or _gap(b) == _gap(first_end)


def _is_flat(numbers: list[Node]) -> bool:
    """Whether nothing shows where one jump stops and the next begins."""
    return any(
        not end.name and not start.name and _gap(end) == _gap(start) and not end.is_linked
        for end, start in zip(numbers[1::2], numbers[2::2], strict=False)
    )


def _gap(node: Node) -> str:
    return node.gap.replace(" ", "")
