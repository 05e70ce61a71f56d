"""A transition matrix, as R, pandas, NumPy, Markdown or a spreadsheet writes it.

The rows of the matrix are the lines that end in chances. Above them may stand a title, and the
names of the columns; before each, the name of its state.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.numbers import cell_number
from ladders.formats.sheets import Row, Sheet, read_sheet, split_rows
from ladders.formats.text import at, error_at, is_zip, plain, text_of
from ladders.markov.chain import Chain
from ladders.markov.chances import as_fraction, misses_one
from ladders.markov.matrix import MAX_ROWS, chain_within
from ladders.words import counted, shown

PRINTED_SLACK = 0.01
"""How far from 1 a row of rounded chances may add up to."""

_R_INDEX = re.compile(r"\[,(\d+)\]|\[(\d+),\]")
_RULE = re.compile(r"^[-|:+= ]+$|^ *(?:#+ |\|)|\| *$", re.MULTILINE)
"""Markdown's borders, and the mark before the header that NumPy saves."""


class ChainReading(NamedTuple):
    chain: Chain
    warnings: list[str]


@lru_cache(maxsize=1024)
def read_chance(cell: str) -> Fraction | None:
    """The number in a cell: 0.25, 0,25, 1/4, 25%, or blank for 0. None if it is none of these."""
    if (number := cell_number(cell)) is None:
        return None if plain(cell).strip() else Fraction(0)
    return as_fraction(number if "/" in cell else float(number))  # 0.333333333333333 is 1/3.


def read_chain(data: str | bytes, *, start: Any = None) -> ChainReading:
    """The chain in the text or bytes of a file. It starts in its first state, or in `start`."""
    is_workbook = isinstance(data, bytes) and is_zip(data)
    text = "" if is_workbook else plain(text_of(data))
    rows, warnings = read_sheet(data) if is_workbook else _split(text)
    header, body = _table(rows)
    columns = _filled(header)[-len(body) :] if header else []
    names, P = _cells(body, columns)
    if header and not names and len(_filled(header)) > len(body):  # No corner, so it is a title.
        header, columns = None, []
    if header and not names and _reads_as_title(columns, text):
        doubt = f"{quoted(' '.join(columns))} was taken for the names of the states."
        warnings.append(at(header.line, f"{doubt} If it is a title, delete it."))
    warnings += _on_skipped(rows, (header or body[0]).line, body[-1].line, names)
    states, order = _matched(names, columns, warnings) if columns else (names, range(len(P)))
    if all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in states):
        states = [int(name) for name in states] or list(range(len(P)))
    P = [[row[column] for column in order] for row in P]
    start = next((state for state in states if str(state) == str(start)), start)
    chain = chain_within(PRINTED_SLACK, P, states, start)
    totals = zip(states, (math.fsum(filter(None, row)) for row in P), strict=True)
    if rounded := [(state, total) for state, total in totals if misses_one(total, 0)]:
        (state, total), others = rounded[0], len(rounded) - 1
        warnings.append(
            f"From state {shown(state)}, the chances add up to {total:.12g}. They were rescaled."
            + f" The same was done in {counted(others, 'more row')}." * bool(others)
        )
    return ChainReading(chain, warnings)


def _reads_as_title(names: list[str], text: str) -> bool:
    """Whether they are words, and are spaced as in a sentence and not as in a table."""
    are_symbols = all(re.fullmatch(r"\w\d*", name) for name in names)
    return not are_symbols and any(gap.join(names) in text for gap in (" ", ", "))


def _on_skipped(rows: list[Row], first: int, last: int, names: list[str]) -> list[str]:
    """A warning for the first row outside these lines that is not a mere title."""
    known = set(map(str.casefold, names))
    for row in rows:
        is_above = row.line < first and (_numbers(row) or known & {*map(str.casefold, row.cells)})
        if is_above or row.line > last:
            return [at(row.line, "This is not in the matrix, and was skipped.")]
    return []


def _split(text: str) -> Sheet:
    """A text's cells, parted in the way that gives the most numbers and the fewest words."""
    text = _RULE.sub("", _R_INDEX.sub(r"\1\2", text))
    if re.search(r"\[\s*\[", text):  # A list of lists, whose rows may share a line or span several.
        lists = re.findall(r"\[([^][]*)\]", text.replace("'", '"'))
        text = "\n".join(" ".join(row.replace(",", " ").split()) for row in lists)
    if len(re.findall(r"\d.*", text)) > 2 * MAX_ROWS:
        raise GameError(f"The file has too many lines: a matrix has at most {MAX_ROWS:,} rows.")
    lines = text.split("\n")
    spaced = [line.expandtabs().strip() for line in lines]
    ways = [(lines, mark) for mark in "\t;,|" if mark in text]
    ways += [(spaced, " "), ([re.sub("  +", "\t", line) for line in spaced], "\t")]
    tables, errors = [], []
    for way in ways:
        try:
            tables.append([row for row in split_rows(*way) if any(row.cells)])
        except GameError as error:
            errors.append(error)
    best = max(tables, key=lambda rows: sum(map(_numbers_less_words, rows)), default=[])
    if errors and not any(map(_numbers, best)):
        raise errors[0]
    return Sheet(best, [])


def _table(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The row that names the columns, if there is one, and the rows of chances."""
    width = max((len(row.cells) for row in rows if _numbers(row)), default=0)
    places = [
        place
        for place, row in enumerate(rows)
        if _numbers(row) and (len(row.cells) == width or _numbers_less_words(row) > 0)
    ]
    if not places:
        raise GameError("There is no matrix here. Give a line for each state, with its chances.")
    body = rows[places[0] : places[-1] + 1]
    if _names_columns(body[0], len(body) - 1):  # The names are numbers.
        return body[0], body[1:]
    above = [row for row in rows[: places[0]] if len(_filled(row)) > 1]
    if above and len(_filled(above[-1])) - len(body) in (0, 1):
        return above[-1], body
    return None, body


def _names_columns(row: Row, size: int) -> bool:
    """Whether a row is `size` different names or whole numbers, after at most a corner's word."""
    cells = " \n".join(row.cells).strip().split(" \n")
    corner, names = cells[:-size], cells[-size:]
    is_whole = all((read_chance(name) or 0) % 1 == 0 and name for name in names)
    has_corner = len(corner) == 1 and read_chance(corner[0]) is None
    return size > 1 and len(set(names)) == size and is_whole and (has_corner or not corner)


def _cells(body: list[Row], columns: list[str]) -> tuple[list[Any], list[list[Fraction]]]:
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


def _numbers_less_words(row: Row) -> int:
    return 2 * _numbers(row) - len(_filled(row))
