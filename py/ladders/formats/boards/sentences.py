"""One line of text, such as "3 22" or "A snake goes from 47 to 26", read as a statement."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ladders.errors import GameError, quoted
from ladders.formats.boards.columns import mention
from ladders.formats.boards.findings import Mention, Statement, Subject, Written, skipped
from ladders.formats.boards.labels import Label, as_headings, label
from ladders.formats.text import error_at

NUMBER = re.compile(
    r"""((?:(?<![\w)\]"'-])[+-])?  # A sign, unless it is the dash of 3-22.
    (?:(?<!\w)(?<!\d\.)\d++(?:\.\d++)?+ | (?<![\w.])\.\d++) (?:[eE][+-]?\d++)?+ L?+ (?!\w))""",
    re.VERBOSE,
)
_REMARK = re.compile(
    r"""(?<=\d)\ *+ (?!\([a-z]++\)\ \d++(?![-→]|\ to)) [(\[] [^()\[\]]*+ [)\]]  # 3 to 22 (+19)
    | (?<=[\w,])\ [+-]?\d++\ (?:squares|spaces)\b  # 3 to 22, 19 squares""",
    re.VERBOSE,
)
_WORD_OR_ARROW = re.compile(r"[^\W\d_]|[=<>←-⇿➔-➾⟵-⟿]")
_LINK = re.compile(r"[^\w,;|]*?[-–—:=<>←-⇿➔-➾⟵-⟿][^\w,;|]*+")
_POINTS_LEFT = re.compile(r"<[-=]+\s*$|[←⟵⇐]")
# "3 up 19" may give the end or the length, and "8 by 10" gives neither.
_HOW_FAR = re.compile(
    r"\b(?:up|down|back|ahead|you|by|of|(?:forward|advance|climb|drop|fall|slide)s?) *+$", re.I
)
_DENIAL = re.compile(r"\b(?:no (?:lad|chu|sna)|not\b|never|without|remov|delet)", re.I)
_LEGEND = re.compile(r"\((\w++), *+(\w++)\)")


class Number:
    """A number, and what to make of the text between it and the number before."""

    def __init__(self, value: Written, before: str) -> None:
        self.value, self.before, self.label = value, before, label(before)
        self.gap = before.replace(" ", "")
        self.is_linked = _LINK.fullmatch(before) is not None
        marks = re.sub(r"""[\s,;|"'()\[\]*]|(?<!\.)\. """, "", before)
        self.joint = "to" if _WORD_OR_ARROW.search(before) else re.sub("[-–—]+", "-", marks) or " "

    def after(self, other: "Number") -> "Number":
        """This number, once the one before it is taken out."""
        return Number(self.value, f"{other.before} {self.before}")


def statement(text: str, line: int, kind: str, is_numbered: bool) -> Statement:
    """What a line with numbers says. The lines above give its `kind`, and may be numbered."""
    numbers, tail, remarks = _numbers(text, line)
    said = Statement(text, line, [], lead=numbers[0].before.strip())
    said.subject = _subject(label(text), numbers, tail)
    if len(numbers) == 1:
        said.count = numbers[0].value
        return said
    numbers = _with_legends(_without_ordinals(numbers))
    try:
        if numbers[-1].label.role == "start" and re.match(r" to\b(?! \w\w)", tail):
            raise numbers[-1].value.unpaired()
        if len(numbers) == 3 and not numbers[0].label.role:
            numbers = _two_of_three(numbers, said, is_numbered)
        else:
            said.form = _form(numbers, said)
        kind_after = label(tail).kind if len(numbers) == 2 else ""
        said.mentions = list(_pairs(numbers, kind_after or kind))
    except GameError:
        if said.subject != "other":
            raise
    repeats = {str(abs(n)) for each in said.mentions for n in (*each.jump, each.jump.length)}
    said.doubts += [skipped(r) for r in remarks if set(re.findall(r"\w*\d\w*", r)) - repeats]
    return said


def _numbers(text: str, line: int) -> tuple[list[Number], str, list[str]]:
    """The numbers that may be squares, the text after the last, and the remarks among them."""
    second = list(NUMBER.finditer(text))[:2][-1].start()  # Remarks come after a whole jump.
    remarks = _REMARK.findall(text, second)
    *parts, tail = NUMBER.split(text[:second] + _REMARK.sub("", text[second:]))
    remarks += [gap for gap in (*parts[::2], tail) if re.search(r"\d", gap)]
    first, *rest = map(Number, (Written(digits, line) for digits in parts[1::2]), parts[::2])
    if rest and first.label.is_foreign and (rest[0].label.side < 0 or rest[0].label.kind):
        remarks.append(first.before + first.value.text)  # As in "Week 2, ladders: 3-22".
        first = rest.pop(0).after(first)
    numbers = [first]
    for number in rest:
        clause = label(re.split("[,;|]", number.before)[-1])
        if clause.is_foreign or (clause.role == "length" and len(rest) > 1):
            remarks.append(number.before + number.value.text)
        else:
            numbers.append(number)
    return numbers, tail, remarks


def _without_ordinals(numbers: list[Number]) -> list[Number]:
    """The 2 of "Ladder 2 goes from 3 to 22" is no square."""
    kept, rest = numbers[:0], numbers[::-1]
    while rest:
        number, roles = rest.pop(), {later.label.role for later in rest[-2:]}
        may_count = (not kept or number.label.kind) and not number.label.role
        is_ordinal = may_count and roles == {"start", "end"}
        kept.append(rest.pop().after(number) if is_ordinal else number)
    return kept


def _with_legends(numbers: list[Number]) -> list[Number]:
    """A legend such as "(tail, head)" gives their roles to the pairs after it."""
    names: list[str] = []
    for index, number in enumerate(numbers):
        if legend := _LEGEND.search(number.before):
            names = as_headings([legend[1], legend[2]])
        if names and (legend or not number.label.role):
            number.label = label(f"{number.label.kind} {names[index % 2]}")
    return numbers


def _subject(words: Label, numbers: list[Number], tail: str) -> Subject:
    """Whether a line's words say that it gives jumps, say nothing, or speak of other things."""
    lead = numbers[0].label
    is_a_key = numbers[0].before.rstrip(" *").endswith((":", "=", "("))
    names_jumps = words.kind or words.names_the_game or (lead.names_jumps and is_a_key)
    is_one_more = numbers[0].before.endswith((" one from ", "nother from "))
    unit = re.match(r" ([^\W\d_]+)", tail)
    has_unit = unit and (label(unit[1]).is_foreign or unit[1] in ("points", "squares", "spaces"))
    if len(numbers) == 1:  # A count, or else the number in "Week 5" or "N = 100".
        is_other = words.has_unknown or (is_a_key and not lead.names_jumps)
    else:  # "2-4 players" measures something else, and "Snakes and Ladders 1-30" is a title.
        is_range = has_unit and numbers[-1].joint != " " and (lead.has_unknown or not words.kind)
        is_other = is_range or (lead.has_unknown and not names_jumps and not is_one_more)
    if is_other or _DENIAL.search(numbers[0].before) or (words.names_the_game and len(numbers) < 4):
        return "other"
    return "jumps" if words.names_jumps and (is_a_key or not lead.ends_unknown) else ""


def _form(numbers: list[Number], said: Statement) -> str:
    """What joins the line's pairs, or "flat" if nothing shows where each one stops."""
    values = [number.value.text for number in numbers]
    gaps = zip(numbers[1::2], numbers[2::2], strict=False)
    if values[1][0] == "+" or not any(a.joint == " " and a.gap == b.gap for a, b in gaps):
        return "to" if values[1][0] in "+-" else numbers[1].joint
    plain = sum(value in ("-1", "0", str(n), str(n + 1)) for n, value in enumerate(values))
    if plain > max(4, len(values) / 2):
        cause = "This is a list with one entry for each square, which may count from 0 or 1."
        raise error_at(said.line, f"{cause} Write each jump as two squares, as in 3 to 22.")
    shown = quoted(" ".join(values[:20]))
    said.doubts.append(f"{shown} was read two at a time: start, end, start, end.")
    return "flat"


def _two_of_three(numbers: list[Number], said: Statement, is_numbered: bool) -> list[Number]:
    """Three numbers may be a jump and its length, or a row's number and a jump."""
    a, b, c = numbers
    first, second, third = (number.value.whole() for number in numbers)
    if abs(third) == abs(second - first) and c.joint == " " and not is_numbered:
        numbers = [a, b]
    elif b.joint in (" ", ":") and (b.gap or b.gap == c.gap or c.joint != " "):
        numbers, said.row = [b.after(a), c], first
        if not a.label.kind:
            said.doubts.append("The first of three numbers was read as a row number.")
    said.form = "three" if numbers[1].joint == " " else numbers[1].joint
    return numbers


def _pairs(numbers: list[Number], kind: str) -> Iterator[Mention]:
    """Take numbers two at a time, as long as the words and punctuation agree with that."""
    names_ends = any(number.label.role == "end" for number in numbers)
    for a, b, c in zip_longest(numbers[::2], numbers[1::2], numbers[2::2]):
        if not b or not _are_a_pair(a, b, c, numbers[1].gap, names_ends):
            raise a.value.unpaired("a start" if a.label.side > 0 else "an end")
        if c and c.is_linked:
            squares = f"{a.value.text}, {b.value.text} and {c.value.text}"
            raise error_at(a.value.line, f"{squares} run together. Write each jump apart.")
        kind = a.label.kind or b.label.kind or kind
        is_backwards = a.label.side > b.label.side or _POINTS_LEFT.search(b.before)
        if "length" in (a.label.role, b.label.role):
            is_backwards = a.label.role == "length"
        start, end = (b, a) if is_backwards else (a, b)
        yield mention(start.value, end.value, (start.label.role, end.label.role), kind)


def _are_a_pair(a: Number, b: Number, c: Number | None, usual_gap: str, names_ends: bool) -> bool:
    if a.label.side == b.label.side != 0 or b.before.endswith("("):
        return False
    if b.label.role:  # "1, from ? to 22" has lost its start, and "3 to ?, ladder 2" its end.
        return b.label.role != "end" or not re.search(r"\bfrom\b|\bto\b.{0,20}[,;]", b.before)
    if _HOW_FAR.search(b.before) or re.search("[,;].*[,;]", b.before):
        return False
    if b.before == " and " and a.before.endswith((" at ", " on ")):
        return False  # "Ladders at 3 and 5" gives two starts.
    if b.is_linked:
        return True
    if a.label.role:
        return not names_ends  # "From 3, 5 to 22, 8" lists the starts first.
    is_claimed = c is not None and (c.label.role == "end" or c.is_linked)
    return not is_claimed and (b.joint == "to" or b.gap == usual_gap)
