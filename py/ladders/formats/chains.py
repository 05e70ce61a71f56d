"""A transition matrix, as R, pandas, NumPy, Markdown or a spreadsheet writes it.

The rows of the matrix are the lines that end in chances. Above them may stand a title, and the
names of the columns; before each, the name of its state.
"""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ladders.formats.sheets import Row, read_sheet
from ladders.formats.text import plain
from ladders.markov.chain import Chain
from ladders.markov.chances import as_fraction
from ladders.markov.matrix import chain_within

PRINTED_SLACK = 0.01
"""How far from 1 a row of rounded chances may add up to."""

_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,3})?) ?(%?)", re.ASCII)
_FRACTION = re.compile(r"([-+]?\d+) ?[/⁄] ?(0*[1-9]\d*)", re.ASCII)


class ChainReading(NamedTuple):
    chain: Chain
    warnings: list[str]


@lru_cache(maxsize=1024)
def read_chance(cell: str) -> Fraction | None:
    """The number in a cell: 0.25, 0,25, 1/4, 25%, or blank for 0. None if it is none of these."""
    text = plain(cell).strip()
    with suppress(ValueError):  # Too many digits.
        if found := _FRACTION.fullmatch(text):
            return Fraction(int(found[1]), int(found[2]))
        if found := _NUMBER.fullmatch(text):
            return as_fraction(float(found[1].replace(",", "."))) / (100 if found[2] else 1)
    return None if text else Fraction(0)


def read_chain(data: str | bytes, start: Any = None) -> ChainReading:
    """The chain in the text or bytes of a file."""
    rows = read_sheet(data).rows
    if all(len(row.cells) == 1 for row in rows):
        rows = [Row(row.line, row.cells[0].split()) for row in rows]
    rows = [row for row in rows if any(row.cells[1:])] or rows
    header = rows.pop(0).cells if rows and read_chance(rows[0].cells[-1]) is None else None
    named = bool(rows) and len(rows[0].cells) > len(rows)
    names = [row.cells[0] for row in rows] if named else header
    P = [[read_chance(cell) for cell in row.cells[named:]] for row in rows]
    return ChainReading(chain_within(PRINTED_SLACK, P, names, start), [])
