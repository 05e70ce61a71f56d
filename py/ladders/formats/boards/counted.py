"""A counted list: perhaps a size, then each count above its jumps, then perhaps the players."""

from collections import Counter
from itertools import groupby

from ladders.errors import quoted
from ladders.formats.boards.findings import Findings, Statement, Written
from ladders.formats.text import error_at


def without_counts(statements: list[Statement], found: Findings) -> list[Statement]:
    """The statements of jumps. A number that stands alone must be explained by those."""
    _join_two_counts([said for said in statements if said.mentions])
    jumps = [mention.jump for said in statements for mention in said.mentions]
    totals = {len(jumps), *Counter(jump.kind for jump in jumps).values()}
    counts = {n: said.count for n, said in enumerate(statements) if said.count}
    for (n, count), stop in zip(counts.items(), [*counts, len(statements)][1:], strict=True):
        said, below = statements[n], sum(len(each.mentions) for each in statements[n:stop])
        is_counted = 0 in counts and len(counts) > 1 and jumps
        if count.whole() == below and (is_counted or said.subject):
            continue
        if said.subject and count.whole() in totals:
            continue
        if n == 0 and not below and len(counts) - 1 == 2 * count.whole() > 2:
            raise error_at(said.line, f"The file seems to hold {count.text} boards. Keep one.")
        if n == 0 and count.whole() == below:
            found.warn(said.line, f"{quoted(said.text.strip())} was read as the number of jumps.")
        elif is_counted and not below and n == 0 and count.whole() >= max(map(max, jumps)):
            found.set("size", str(count.whole()), said.line)
            found.warn(said.line, f"{quoted(count.text)} was read as the size of the board.")
        elif is_counted and not below and n in (0, len(statements) - 1):
            found.skip(said.text, said.line)  # It counts boards, or players.
        else:
            raise count.unpaired()
    return [said for said in statements if said.mentions]


def _join_two_counts(rows: list[Statement]) -> None:
    """Make one count of a first row such as the "2, 3" above two ladders and three chutes."""
    kinds = groupby(mention.jump.kind for said in rows[1:] for mention in said.mentions)
    runs = tuple(len(list(run)) for _, run in kinds)
    if not rows or rows[0].form != " " or rows[0].lead or rows[0].subject:
        return
    first, jumps = rows[0], [mention.jump for mention in rows[0].mentions]
    if jumps == [runs]:
        first.mentions, first.count = [], Written(str(sum(runs)), first.line)
    elif len(jumps) == 1 and jumps[0].end == sum(runs) > 2:
        first.doubts.append(f"{jumps[0]} was read as a jump, but it may be a size and a count.")
