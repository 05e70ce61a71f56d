"""A transition matrix, as a table in any dialect, as a list of arrows, or in `brackets`.

The rows of the matrix are the lines that end in chances. Above them may stand a title, and the
names of the columns; before each, the name of its state. Nothing that could change the meaning is
skipped: it is honoured, or a message names it.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote, unquote_plus

from ladders.errors import GameError, quoted
from ladders.formats.brackets import unbracketed
from ladders.formats.numbers import Number, read_chance
from ladders.formats.sheets import Row, read_sheet, split_rows
from ladders.formats.text import at, error_at, is_zip, plain, text_of
from ladders.markov.chain import Chain
from ladders.markov.chances import PRINTED_SLACK, as_fraction, misses_one
from ladders.markov.matrix import MAX_ROWS, chain_within
from ladders.markov.wording import never_left
from ladders.words import counted, shown

_TIDIED = {
    r"\[,(\d+)\]|\[(\d+),\]": r"\1\2",  # R's numbers for columns and rows.
    r"(?m)^(?=.*(?:--|==))[-|:+= ]++$|^ *(?:#+>? |\|)|\| *$|\*\*(\w[^*\n]*)\*\*": r"\1",
    r" (?<=\d ) *(?:(/) *(?=\d)|(%))": r"\1\2",
}
_TO_FROM = re.compile(r"(?i)(?:to|next|target|tomorrow)\b.*\b(?:from|current|now|source|today)\b")
_TOTAL = re.compile(r"(?i)(?:row |grand )?(?:totals?|sums?|all|Σ)")


class ChainReading(NamedTuple):
    chain: Chain
    warnings: list[str]


class CountsError(GameError):
    """The table would be a chain, if it were read as counts."""


class _Table(NamedTuple):
    states: list[Any]
    rows: list[list[Number]]
    warnings: list[str]
    has_header: bool


def read_chain(data: str | bytes, *, start: Any = None, counts: bool = False) -> ChainReading:
    """The chain in the text or bytes of a file, whose numbers are chances, or else `counts`."""
    if isinstance(data, bytes) and is_zip(data):
        sheet = read_sheet(data)
        states, P, warnings, _ = _table(sheet.rows, "")
        warnings += sheet.warnings
    else:
        states, P, warnings, _ = _in_text(normalize("NFC", plain(text_of(data))), counts)
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in states):
        states = [int(name) for name in states] or list(range(len(P)))
    start = next((state for state in states if str(state) == str(start)), start)
    totals = [math.fsum(row) for row in P]
    if counts or not any(misses_one(total / 100, PRINTED_SLACK) for total in totals):
        warnings += ["Each row adds up to 100, so they were read as per cents."] * (not counts)
        warnings += never_left([s for s, total in zip(states, totals, strict=True) if not total])
        P, totals = [_shares(row, place) for place, row in enumerate(P)], [1] * len(P)
    elif max(totals) > 1 and all(x >= 0 and x % 1 == 0 for row in P for x in row):
        raise CountsError("These look like counts, and not chances. Ask to read them as counts.")
    chain = chain_within(PRINTED_SLACK, P, states, start)
    if rounded := [pair for pair in zip(states, totals, strict=True) if misses_one(pair[1], 0)]:
        (state, total), others = rounded[0], len(rounded) - 1
        warnings.append(
            f"From state {shown(state)}, the chances add up to {total:.12g}. They were rescaled."
            + f" The same was done in {counted(others, 'more row')}." * bool(others)
        )
    return ChainReading(chain, warnings)


def _shares(counts: list[Number], place: int) -> list[Number]:
    exact = [Fraction(int(x)) if x % 1 == 0 else as_fraction(x) for x in counts]
    total = sum(map(abs, exact))
    return [x / total if total else Fraction(n == place) for n, x in enumerate(exact)]


def _in_text(text: str, counts: bool) -> _Table:
    """The best reading among the ways to part cells: one that works, has a header, skips least."""
    if link := re.search(r"\.matrix=([^&#\s]*)", text):
        text = unquote_plus(link[1])
    for written, tidy in _TIDIED.items():
        text = re.sub(written, tidy, text)
    if len(re.findall(r"\d[^][\n]*", text)) > 2 * MAX_ROWS:
        raise GameError(f"The file has too many lines: a matrix has at most {MAX_ROWS:,} rows.")
    if code := unbracketed(text):
        return _table([Row(0, cells) for cells in code[0]], "", is_turned=code[1])
    tables, errors = [], []
    for rows in _partings(text):
        if counts:  # Nobody counts in thousandths.
            rows = [Row(n, [re.sub(r",(?=\d{3}\b)", "", x) for x in cells]) for n, cells in rows]
        try:
            tables.append(_table(rows, text))
        except GameError as error:
            errors.append(error)
    if not tables:
        raise errors[0]
    return max(tables, key=lambda table: (len(table.rows), table.has_header, -len(table.warnings)))


def _partings(text: str) -> list[list[Row]]:
    """The likely ways to part a text's cells, from that with most numbers and fewest words."""
    is_link = "\n" not in text.strip()
    lines = text.split(";" if is_link else "\n")
    spaced = [re.sub(r"\||:(?= )|->|→", " ", line.expandtabs()).strip() for line in lines]
    ways = [([re.sub("->|→", mark, x) for x in lines], mark) for mark in "\t;,|" if mark in text]
    ways += [(spaced, " "), ([re.sub("  +", "\t", line) for line in spaced], "\t")]
    found, errors = [], []
    for way in ways:
        try:
            rows = [row for row in split_rows(*way) if any(row.cells)]
        except GameError as error:
            errors.append(error)
            continue
        rows = [Row(n, [*map(unquote, cells)]) for n, cells in rows] if is_link else rows
        sample = rows[:: len(rows) // 20 + 1]
        numbers = sum(map(_numbers, sample))
        found.append((2 * numbers - sum(len(_filled(row)) for row in sample), numbers, rows))
    most = max((numbers for _, numbers, _ in found), default=0)
    if errors and not most:
        raise errors[0]
    found.sort(key=lambda each: -each[0])
    return [rows for _, numbers, rows in found if 2 * numbers >= most]


def _table(rows: list[Row], text: str, is_turned: bool = False) -> _Table:
    above, body, below = _parts(rows)
    above, body = _from_arrows(above, body)
    header = next((row for row in reversed(above) if " " in " ".join(_filled(row))), None)
    if _names_columns(body[0], len(body) - 1) or (body[2:] and _heads(body[0], body[1:])):
        header, body = body[0], body[1:]  # The names are numbers.
    missing: list[str] = []
    if header and _heads(header, body):
        strays = [row for row in below if _filled(row)[0] in header.cells]
        header, body, missing = _squared(header, body + strays)
    size, words = len(body), _filled(header) if header else []
    names, P = _cells(body, words[-size:])
    columns = _order_in(" ".join(words), names) if {*names} - {*words} else []
    if not (
        columns or len(words) - size in (0, bool(names)) or sorted(names) == sorted(words[-size:])
    ):
        header, words = None, []  # It is a title.
    columns, warnings = columns or words[-size:], never_left(missing)
    if header and not names:
        _judge_bare_header(header, text, warnings)
    states, order = _matched(names, columns, warnings) if columns else (names, range(size))
    P = [[row[column] for column in order] for row in P]
    between = [row for row in above if header and row.line > header.line]
    corner = " ".join([*(word for row in between for word in _filled(row)), *words[:-size]])
    if _TO_FROM.match(corner):
        warnings.append(f"{quoted(corner)} says that columns are “from”, so it was transposed.")
        is_turned = not is_turned
    for row in [*above, *below]:
        line = " ".join(_filled(row))
        may_be_header = not header and (
            _numbers(row) or any(f" {x} ".casefold() in f" {line} ".casefold() for x in names)
        )
        if row != header and (
            row in below or may_be_header or re.search("(?i)column|transpos", line)
        ):
            warnings.append(at(row.line, f"{quoted(line)} is not in the matrix, and was skipped."))
            break
    P = [[*column] for column in zip(*P, strict=True)] if is_turned else P
    return _Table(states, P, warnings, header is not None)


def _parts(rows: list[Row]) -> tuple[list[Row], list[Row], list[Row]]:
    """The rows above the longest run of rows of numbers, that run, and those below it."""
    numbers = [*map(_numbers, rows)]
    if not any(numbers):
        raise GameError("There is no matrix here. Give a line for each state, with its chances.")
    merits = [2 * count - len(_filled(row)) for count, row in zip(numbers, rows, strict=True)]
    best = max(range(len(rows)), key=lambda n: (numbers[n] > 0, merits[n], n))

    def belongs(n: int) -> bool:
        return numbers[n] > 0 and (len(rows[n].cells) == len(rows[best].cells) or merits[n] > 0)

    runs = ([*run] for is_in, run in groupby(range(len(rows)), belongs) if is_in)
    run = max(runs, key=lambda run: sum(numbers[n] for n in run))
    return rows[: run[0]], rows[run[0] : run[-1] + 1], rows[run[-1] + 1 :]


def _from_arrows(above: list[Row], body: list[Row]) -> tuple[list[Row], list[Row]]:
    """A list of from, to and chance, as a matrix. Any other table stays as it is."""
    if any(len(_filled(row)) != 3 for row in body):
        return above, body
    top = " ".join(_filled(above[-1])) if above else ""
    starts, ends, chances = zip(*map(_filled, body), strict=True)
    is_headed = re.fullmatch(r"(?i)(from to|to from|source target) \S+", top)
    if not (is_headed or ({*starts} & {*ends} and all(read_chance(end) is None for end in ends))):
        return above, body
    starts, ends = (ends, starts) if _TO_FROM.match(top) else (starts, ends)
    states, cells = [*dict.fromkeys(starts + ends)], {}
    for row, start, end, chance in zip(body, starts, ends, chances, strict=True):
        if (start, end) in cells or len(states) > MAX_ROWS:
            raise error_at(row.line, f"Give each arrow once, among at most {MAX_ROWS:,} states.")
        cells[start, end] = chance
    rows = [Row(0, [a, *(cells.get((a, b), "0") for b in states)]) for a in dict.fromkeys(starts)]
    return [Row(0, ["", *states])], rows


def _heads(row: Row, body: list[Row]) -> bool:
    """Whether a row names the columns, and among them the state of each row below."""
    names = [cells[0] for cells in map(_filled, body) if not _TOTAL.fullmatch(cells[0])]
    words, has_corner = _filled(row), not row.cells[0] or read_chance(row.cells[0]) is None
    are_distinct = len({*names}) == len(names) and len({*words}) == len(words) > 1
    return has_corner and are_distinct and {*names} <= {*words}


def _squared(header: Row, body: list[Row]) -> tuple[Row, list[Row], list[str]]:
    """The table without its totals, and with an absorbing row for each state that has none."""
    first = body[0].cells.index(_filled(body[0])[0])
    words, width = _filled(header), max(len(row.cells) for row in body) - first - 1
    width -= next((n for n, cell in enumerate(reversed(header.cells)) if cell), 0)
    if _TOTAL.fullmatch(words[-1]):
        sums = [
            [read_chance(x) or 0 for x in row.cells[first + 1 :][:width]] or [0] for row in body
        ]
        if all(math.isclose(sum(x[:-1]), x[-1], rel_tol=2 * PRINTED_SLACK) for x in sums):
            words, width = words[:-1], width - 1
            body = [Row(line, cells[: first + 1 + width]) for line, cells in body]
    if _TOTAL.fullmatch(last := body[-1].cell(first)) and last not in words:
        body = body[:-1]
    columns, names = words[-width:], {row.cell(first) for row in body}
    missing = [name for name in columns if name not in names and names <= {*columns}]
    stays = [Row(0, [*[""] * first, a, *(str(int(a == b)) for b in columns)]) for a in missing]
    return Row(header.line, words), body + stays, missing


def _order_in(line: str, names: list[str]) -> list[str]:
    """The names in the order in which a line ends with them, however it spaces them; or none."""
    order: list[str] = []
    while found := [x for x in names if x not in order and f" {line}".endswith(f" {x}")]:
        order.insert(0, max(found, key=len))
        line = line.removesuffix(order[0]).rstrip()
    return order if len(order) == len(names) else []


def _judge_bare_header(header: Row, text: str, warnings: list[str]) -> None:
    """Over rows without names, a header could also be a starting distribution, or a title."""
    names, said = _filled(header), quoted(" ".join(_filled(header)))
    if sorted(names) == ["0", "1"] != names:
        raise error_at(header.line, f"Is {said} a start, or the states' names? Delete it.")
    are_symbols = all(re.fullmatch(r"\w\d*", name) for name in names)
    if not are_symbols and any(gap.join(names) in text for gap in (" ", ", ")):
        doubt = f"{said} was taken for the names of the states. If it is a title, delete it."
        warnings.append(at(header.line, doubt))


def _names_columns(row: Row, size: int) -> bool:
    """Whether a row is `size` different names or whole numbers, after at most a corner's word."""
    cells = " \n".join(row.cells).strip().split(" \n")
    corner, names = cells[:-size], cells[-size:]
    is_whole = all((read_chance(name) or 0) % 1 == 0 and name for name in names)
    has_corner = len(corner) == 1 and read_chance(corner[0]) is None
    return size > 1 and len(set(names)) == size and is_whole and (has_corner or not corner)


def _cells(body: list[Row], columns: list[str]) -> tuple[list[Any], list[list[Number]]]:
    """The names of the rows, if they have them, and their chances."""
    size = len(body)
    used = {place for row in body for place, cell in enumerate(row.cells) if cell}
    names = [row.cell(min(used)) for row in body]
    are_words = 2 * sum(read_chance(name) is None for name in names) >= size
    could_be_labels = len(set(names)) == size and not any((read_chance(x) or 0) % 1 for x in names)
    is_wide = max(used) - min(used) >= size and all(names)
    match_columns = sorted(names) == sorted(columns) and len(body[0].cells) - min(used) > size
    is_named = are_words or match_columns or (is_wide and could_be_labels)
    first = min(used) + 1 if is_named else min(min(used), max(max(used) + 1 - size, 0))
    P = []
    for name, row in zip(names, body, strict=True):
        what, cells = f"The row of {quoted(name)}" if is_named else "This row", row.cells[first:]
        chances = [chance for chance in map(read_chance, cells) if chance is not None]
        if len(chances) < len(cells):
            word = next(cell for cell in cells if read_chance(cell) is None)
            raise error_at(row.line, f"{what} has {quoted(word)}, where a chance belongs.")
        if len(cells) < size or any(cells[size:]):
            raise error_at(
                row.line,
                f"{what} has {counted(len(cells), 'chance')}, and the matrix has "
                f"{counted(size, 'row')}. Each state needs one row and one column.",
            )
        if is_named and not name:
            raise error_at(row.line, "This row has no name, and the others have one.")
        P.append(chances[:size])
    return names if is_named else [], P


def _matched(
    names: list[str], columns: list[str], warnings: list[str]
) -> tuple[list[Any], Sequence[int]]:
    """The states, and the column of each."""
    size = len(columns)
    fold = str if sorted(names) == sorted(columns) else str.casefold
    places = {fold(name): place for place, name in enumerate(columns)}
    order = [places[fold(name)] for name in names if fold(name) in places]
    if len(set(order)) == size or len(set(names)) < len(names):  # The chain refuses a repeat.
        return names, order if len(order) == size else range(size)
    if columns == [f"V{n + 1}" for n in range(size)]:  # R's names for columns that have none.
        return names, range(size)
    counts = [[str(first + n) for n in range(size)] for first in (0, 1)]
    if not names or (names in counts and not order):
        return columns, range(size)
    if order:
        odd = next((name for name in names if fold(name) not in places), names[0])
        raise GameError(f"The row of {quoted(odd)} needs one column of that name.")
    warnings.append("The columns are not named as the rows are, and were taken in the rows' order.")
    return names, range(size)


def _filled(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def _numbers(row: Row) -> int:
    return sum(read_chance(cell) is not None for cell in _filled(row))
