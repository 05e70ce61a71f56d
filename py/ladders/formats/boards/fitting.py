"""Tells a file's jumps from its other pairs of numbers, such as a date in its title.

The statements vote on how a jump is written (3-22, 3 to 22, …). One that is written otherwise is
reported, and never becomes a jump.
"""

import re
from collections import Counter
from itertools import pairwise

from ladders.errors import quoted
from ladders.formats.boards.columns import lists_every_square
from ladders.formats.boards.counted import without_counts
from ladders.formats.boards.findings import Findings, Mention, Statement
from ladders.formats.boards.labels import label
from ladders.formats.text import error_at
from ladders.game.board import Board, Jump

_LABEL_THEM = "Label the rows or columns from and to, or write one jump on each line."
_TITLE_AND_YEAR = re.compile(r"\D+ 20\d\d\W*")


def accepted_jumps(statements: list[Statement], found: Findings) -> list[Mention]:
    """The jumps in the statements that fit together. The others are reported to `found`."""
    of_jumps = _without_record_of_play([said for said in statements if said.mentions])
    fitting = set(_under_another_name(of_jumps) or _alike(of_jumps))
    kept = []
    for said in sorted(statements, key=lambda said: said.line):
        if said in fitting or (said.count and said.subject != "other"):
            kept.append(said)
        elif not (said.count and _TITLE_AND_YEAR.fullmatch(said.text)):
            found.skip(said.text, said.line)
    kept = without_counts(_without_bounds(kept, found), found)
    _check_bare_rows(kept, found)
    for said in kept:
        for doubt in said.doubts:
            found.warn(said.line, doubt)
    return _without_plain_squares(_with_signed_moves(kept), found)


def _without_record_of_play(statements: list[Statement]) -> list[Statement]:
    """Drop a list called "moves" if another names jumps, since it then records a game."""
    others = [said for said in statements if not re.fullmatch(r"(?i)\W*moves\W*", said.lead)]
    return others if any(label(said.lead).names_jumps for said in others) else statements


def _alike(statements: list[Statement]) -> list[Statement]:
    """The statements that win the vote, in which each jump votes for its statement's shape.

    A shape also wins if it is used to name jumps, and so do the lines that continue a list.
    """
    ours = [said for said in statements if said.subject != "other"]
    named = {said.shape for said in ours if said.subject == "jumps"}
    votes = Counter(said.shape for said in ours for _ in said.mentions)
    # 10/12 is a date unless it has the most votes outright. One line cannot outvote named jumps.
    weights = {shape: count - (shape[0] == "/") / 2 for shape, count in votes.items()}
    most = max([*weights.values(), 2 if named else 0])
    usual = named | {
        shape for shape in votes if weights[shape] == most and not (named and shape[0] == "/")
    }
    usual |= {(" ", is_worded) for form, is_worded in usual if form == "flat"}
    lines = {said.line for said in ours}
    forms = {said.line: said.form for said in ours if said.shape in usual}
    for said in ours:
        beside = {forms.get(said.line + step) for step in (-1, 1)} - {None}
        is_within = {said.line - 1, said.line + 1} <= lines and said.form != "/"
        if said.form in beside or (beside and said.form == "to") or is_within:
            forms.setdefault(said.line, said.form)
    for above, said in pairwise(ours):  # "Ladders: 3-22" may open a list with blank rows in it.
        is_alike = above.form == said.form or (above.form, said.form) == ("three", " ")
        is_open = len(above.mentions) == 1 and above.line in forms
        if is_alike and is_open and said.line not in forms and not said.is_worded:
            forms[said.line] = said.form
            if above.is_worded:
                jump = said.mentions[0].jump
                said.doubts.append(f"{jump} was read as part of the list above it.")
    alike = [said for said in ours if said.line in forms]
    _doubt_the_odd_one(alike)
    return alike


def _doubt_the_odd_one(statements: list[Statement]) -> None:
    """Warn if just one jump has unknown words before it: "Fall 24-25" may be a title."""
    is_bare = sum(said.is_worded for said in statements) == 1 and len(statements) > 2
    odd = [
        said
        for said in statements
        if label(said.lead).has_unknown or (is_bare and said.is_worded and not said.subject)
    ]
    is_alone = [len(said.mentions) for said in odd] == [1]
    if is_alone and sum(len(said.mentions) for said in statements) > 2:
        odd[0].doubt_its_words()


def _under_another_name(statements: list[Statement]) -> list[Statement]:
    """Jumps under names that we do not know, such as `my_board`, if they outnumber the rest."""
    others = [said for said in statements if said.subject == "other"]
    votes = Counter((said.lead, said.form) for said in others for _ in said.mentions)
    (lead, form), most = max(votes.items(), key=lambda vote: vote[1], default=(("", ""), 0))
    rest = [said for said in statements if said.subject != "other"]
    if most <= sum(len(said.mentions) for said in rest) or any(said.subject for said in rest):
        return []
    alike = [said for said in others if (said.form, ":" in said.lead) == (form, ":" in lead)]
    alike = [said for said in alike if votes[said.lead, form] >= min(most, 2) or "->" in said.text]
    for said in alike:
        if said.lead != lead or not lead.endswith((":", "=", "(")) or form not in ("to", " "):
            said.doubt_its_words()
    return alike


def _without_bounds(statements: list[Statement], found: Findings) -> list[Statement]:
    """Take a lone "start: 1, end: 64" among other jumps for the board's start and size."""
    bounds = [said for said in statements if re.match(r"(?i)\W*start", said.lead) and said.mentions]
    if [len(said.mentions) for said in bounds] == [1] and len(statements) > 1:
        (start, size), kind, line = bounds[0].mentions[0]
        if start <= 1 and not kind:
            found.set("start", str(start), line)
            found.set("size", str(size), line)
            found.warn(line, f"{start} and {size} were read as the start and size of the board.")
            statements.remove(bounds[0])
    return statements


def _check_bare_rows(statements: list[Statement], found: Findings) -> None:
    """Refuse unlabelled rows that could be read two ways.

    Of three numbers, the first must count the rows. Two flat lists could be starts and their ends.
    """
    row_numbers, flat_kinds = {-1, 0}, set()
    for said in statements:
        shown = quoted(said.text.strip())
        if said.row is not None:
            if said.row - 1 not in row_numbers:
                doubt = "has three numbers, and a jump has two."
                raise error_at(said.line, f"{shown} {doubt} {_LABEL_THEM}")
            row_numbers.add(said.row)
        if said.form == "flat":
            if said.mentions[0].kind in flat_kinds:
                doubt = "could be pairs, or the ends of the starts before it."
                raise error_at(said.line, f"{shown} {doubt} {_LABEL_THEM}")
            flat_kinds.add(said.mentions[0].kind)
    widths = {said.form: said.line for said in reversed(statements) if said.form in (" ", "three")}
    if len(widths) == 2:
        found.warn(max(widths.values()), "Some rows have three numbers, and some do not.")


def _with_signed_moves(statements: list[Statement]) -> list[Mention]:
    """The jumps. If every line has a sign and some have +, read "47 -26" as 47 to 21."""
    mentions = [mention for said in statements for mention in said.mentions]
    signs = ["".join(re.findall(r"[ ,:;\t]([+-])\d", said.text)) for said in statements]
    if not all(signs) or "+" not in "".join(signs):
        return mentions
    return [Mention(Jump(a, a + b if b < 0 else b), kind, line) for (a, b), kind, line in mentions]


def _without_plain_squares(mentions: list[Mention], found: Findings) -> list[Mention]:
    """From a list of every square, drop those with no jump: they lead to themselves, 0 or -1."""
    if not lists_every_square([str(mention.jump.start) for mention in mentions]):
        return mentions
    ((commonest, count),) = Counter(mention.jump.end for mention in mentions).most_common(1)
    nowhere = commonest if commonest <= 0 and count > len(mentions) / 2 else None
    jumps = [mention for mention in mentions if mention.jump.length and mention.jump.end != nowhere]
    last, _, line = mentions[-1]
    if len(jumps) < len(mentions) and last.start != Board().size and "size" not in found.settings:
        found.warn(line, f"The list ends at square {last.start}. If the board does, give its size.")
    return jumps
