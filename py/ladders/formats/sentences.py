"""One line of text, such as "3 22" or "A snake goes from 47 to 26", read as a statement."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.columns import claim
from ladders.formats.findings import Claim, Statement, Subject, Written, skipped
from ladders.formats.labels import Label, label
from ladders.formats.text import error_at

NUMBER = re.compile(
    r"""((?:(?<![\w)\]"'-])[+-])? (?:(?<!\w)(?<!\d\.)\d++(?:\.\d++)?+ | (?<![\w.])\.\d++)
    (?:[eE][+-]?\d++)?+ L?+ (?!\w))""",
    re.VERBOSE,
)
# After a jump, as in "3 to 22 (+19)" and "3 to 22, 19 squares".
_REMARK = re.compile(
    r"(?<=\d) *+(?:\([^()]*+\)|\[[^\[\]]*+\])|(?<=[\w,]) [+-]?\d++ s(?:quar|pac)es\b"
)
_ARROW = re.compile(r"[=<>←-⇿➔-➾⟵-⟿]")
_POINTS_LEFT = re.compile(r"<[-=]+\s*$|[←⟵⇐]")
_HOW_FAR = re.compile(r"\b(?:up|down|back|(?:climb|drop|fall|slide)s?|you|by|of) *+$", re.I)


class Number(NamedTuple):
    value: Written
    before: str
    """All that stands between it and the number before."""

    @property
    def label(self) -> Label:
        return label(self.before)

    @property
    def joint(self) -> str:
        """What ties it to the number before: "to" for words and arrows, " " for any separator."""
        if re.search(r"[^\W\d_]", self.before) or _ARROW.search(self.before):
            return "to"
        marks = re.sub(r"""[\s,;|"'()\[\]*]|(?<!\.)\. """, "", self.before)
        return re.sub("[-–—]+", "-", marks) or " "

    @property
    def is_linked(self) -> bool:
        """Whether a dash, an arrow or the like ties it to the number before."""
        return self.joint != " " and not re.search(r"[^\W\d_]", self.before)

    @property
    def gap(self) -> str:
        return self.before.replace(" ", "")


def statement(text: str, line: int, kind: str) -> Statement:
    """What a line with numbers in it says. Under a heading, `kind` is the heading's."""
    numbers, tail, remarks = _numbers(text, line)
    said = Statement(text, line, [], lead=numbers[0].before.strip())
    said.subject = _subject(label(text), numbers, tail)
    if len(numbers) == 1:
        said.count = numbers[0].value
        return said
    try:
        said.form, numbers = _form(numbers, said)
        said.claims = list(_pairs(numbers, label(tail).kind if len(numbers) == 2 else "", kind))
    except GameError:
        if said.subject != "other":
            raise
    squares = {abs(n) for each in said.claims for n in (*each.jump, each.jump.length)}
    for remark in remarks:
        if set(re.findall(r"\w*\d\w*", remark)) - set(map(str, squares)):
            said.doubts.append(skipped(remark))
    return said


def _subject(words: Label, numbers: list[Number], tail: str) -> Subject:
    """Whether a line's words say that it gives jumps, say nothing, or speak of other things."""
    lead = numbers[0].label
    is_a_key = numbers[0].before.rstrip(" *").endswith((":", "=", "("))
    names_jumps = words.kind or words.names_the_game or (lead.names_jumps and is_a_key)
    unit = re.match(r" ([^\W\d_]+)", tail)
    has_unit = unit and (label(unit[1]).is_foreign or unit[1] in ("points", "squares", "spaces"))
    if len(numbers) == 1:  # A count, or else the number in "Week 5" or "N = 100".
        is_other = words.has_unknown or (is_a_key and not lead.names_jumps)
    else:  # "2-4 players" measures something else, and "Snakes and Ladders 1-30" is a title.
        is_range = has_unit and numbers[-1].joint != " " and (lead.has_unknown or not words.kind)
        is_other = is_range or (lead.has_unknown and not names_jumps)
    if is_other or (words.names_the_game and len(numbers) < 4):
        return "other"
    return "jumps" if words.names_jumps and (is_a_key or not lead.ends_unknown) else ""


def _numbers(text: str, line: int) -> tuple[list[Number], str, list[str]]:
    """The numbers that may be squares, the text after the last, and the remarks among them."""
    first_two = [number.end() for number in NUMBER.finditer(text)][:2]
    head, rest = text[: first_two[-1] - 1], text[first_two[-1] - 1 :]
    remarks = _REMARK.findall(rest)
    *parts, tail = NUMBER.split(head + _REMARK.sub("", rest))
    numbers = [
        Number(Written(n, line), gap) for gap, n in zip(parts[::2], parts[1::2], strict=True)
    ]
    remarks += [gap for gap in (*parts[::2], tail) if re.search(r"\d", gap)]
    kept: list[Number] = []
    for index, number in enumerate(numbers):
        is_length = number.label.role == "length" and len(numbers) > 2
        if index and (number.label.is_foreign or is_length):
            remarks.append(number.before + number.value.text)
            tail = number.before if len(kept) == 1 == len(numbers) - 1 else tail
        elif (
            index == 1 and kept[0].label.is_foreign and (number.label.side < 0 or number.label.kind)
        ):
            remarks.append(kept[0].before + kept[0].value.text)  # "Week 2, ladders: 3-22"
            kept = [number._replace(before=kept[0].before + number.before)]
        else:
            kept.append(number)
    return kept, tail, remarks


def _form(numbers: list[Number], said: Statement) -> tuple[str, list[Number]]:
    """The line's form, and its numbers less a row number or a length."""
    if len(numbers) == 3 and not numbers[0].label.role:
        numbers = _two_of_three(numbers, said)
        return "three" if numbers[1].joint == " " else numbers[1].joint, numbers
    if any(_run_on(end, start) for end, start in zip(numbers[1::2], numbers[2::2], strict=False)):
        values = [number.value.text for number in numbers]
        if _lists_squares(values):
            cause = "This is a list with one entry for each square, which may count from 0 or 1."
            raise error_at(said.line, f"{cause} Write each jump as two squares, as in 3 to 22.")
        said.doubts.append(
            f"{quoted(' '.join(values[:20]))} was read two at a time: start, end, start, end."
        )
        return "flat", numbers
    return "to" if numbers[1].value.text[0] in "+-" else numbers[1].joint, numbers


def _run_on(end: Number, start: Number) -> bool:
    """Whether nothing shows where one jump stops and the next begins."""
    return end.joint == start.joint == " " and end.gap == start.gap and end.value.text[0] != "+"


def _lists_squares(values: list[str]) -> bool:
    plain = sum(value in ("-1", "0", str(n), str(n + 1)) for n, value in enumerate(values))
    return len(values) >= 9 and plain > len(values) / 2


def _two_of_three(numbers: list[Number], said: Statement) -> list[Number]:
    """Three numbers may be a row's number and a jump, or a jump and its length."""
    a, b, c = numbers
    first, second, third = (number.value.whole() for number in numbers)
    if {b.label.role, c.label.role} == {"start", "end"}:
        return [b._replace(before=a.before + b.before), c]
    if abs(third) == abs(second - first) and c.joint == " ":
        return [a, b]
    is_set_apart = b.joint in (" ", ":") and (b.gap == c.gap or c.joint != " " or b.gap)
    if is_set_apart:
        said.row = first
        if not a.label.kind:
            said.doubts.append("The first of three numbers was read as a row number.")
        return [b._replace(before=a.before), c]
    return numbers


def _pairs(numbers: list[Number], kind_after: str, kind: str) -> Iterator[Claim]:
    """Take numbers two at a time, as long as the words and punctuation agree with that."""
    names_ends = any(number.label.role == "end" for number in numbers)
    for index in range(0, len(numbers), 2):
        a, b, c = [*numbers[index : index + 3], None, None][:3]
        assert a
        if not b or not _are_a_pair(a, b, c, numbers[1], names_ends):
            raise a.value.unpaired("a start" if a.label.side > 0 else "an end")
        if c and c.is_linked and c.joint != ".":
            squares = f"{a.value.text}, {b.value.text} and {c.value.text}"
            raise error_at(a.value.line, f"{squares} run together. Write each jump apart.")
        kind = a.label.kind or b.label.kind or kind_after or kind
        if b.label.role != "length" and (
            a.label.side > b.label.side or _POINTS_LEFT.search(b.before)
        ):
            a, b = b, a
        yield claim(a.value, b.value, (a.label.role, b.label.role), kind)


def _are_a_pair(
    a: Number, b: Number, c: Number | None, first_end: Number, names_ends: bool
) -> bool:
    if a.label.side == b.label.side != 0:
        return False
    if re.search(r"[,;].*[,;]|\([+-]", b.before + b.value.text) and not b.label.role:
        return False  # A cell or a square is missing between them.
    if b.label.role == "end":
        return (
            "from" not in b.before.split() and b.before[-1] != "("
        )  # "Ladder 1, from ? to 22" has lost its start.
    if _HOW_FAR.search(b.before):
        return False  # "3 up 19" may give the end or the length, and "8 by 10" gives neither.
    if b.before == " and " and a.before.endswith((" at ", " on ")):
        return False  # "Ladders at 3 and 5" gives two starts.
    if b.is_linked or b.label.role:
        return True
    if a.label.role:
        return not names_ends  # "From 3, 5 to 22, 8" lists the starts first.
    if c and (c.label.role == "end" or c.is_linked):
        return False
    return b.joint == "to" or b.gap == first_end.gap
