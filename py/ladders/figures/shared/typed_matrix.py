"""A small transition matrix as it is typed, and as a link holds it: sun,0.9,0.1;rain,1/2,1/2."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import quote, unquote

from ladders.errors import GameError, quoted
from ladders.formats.numbers import read_chance
from ladders.markov.chances import PRINTED_SLACK, misses_one
from ladders.words import counted

Table = list[list[str]]
"""Each row is a state's name, and then its chances."""

MOST_TYPED = 24
"""Of states."""
MOST_LETTERS = 40
"""Of a name or a chance."""
TOO_LARGE = (
    f"This figure takes a matrix of up to {MOST_TYPED} states. "
    "For a larger chain, use read_chain or matrix_chain in the console."
)
_QUOTED = str.maketrans({mark: quote(mark) for mark in ",;%"})


def as_text(table: Iterable[Iterable[str]]) -> str:
    """A comma, semicolon or per cent sign inside a cell is written as in an address."""
    return ";".join(",".join([cell.translate(_QUOTED) for cell in row]) for row in table)


def as_table(text: str) -> Table:
    rows = [row.split(",") for row in text.split(";") if row.strip()]
    return [list(map(unquote, row)) for row in rows] if "%" in text else rows


def names_in(table: Table) -> list[str]:
    return [" ".join(row[0].split()) for row in table]


def chances_in(table: Table) -> list[list[float]]:
    return [list(map(_chance, row[1:])) for row in table]


def row_faults(table: Table) -> dict[int, str]:
    """What is wrong with each row that cannot be part of a chain."""
    names, found = names_in(table), {}
    for index, (name, row) in enumerate(zip(names, table, strict=True)):
        if fault := _name_fault(name, names[:index]) or _row_fault(tuple(row[1:]), len(table)):
            found[index] = f"Row {index + 1}{f', {quoted(name)},' if name else ''} {fault}."
    return found


def on_rounding(table: Table) -> str:
    """A note, if a row only nearly adds up to 1."""
    rounded = any(misses_one(sum(row)) for row in chances_in(table))
    return "A row that nearly adds up to 1 is rescaled." * rounded


def _name_fault(name: str, earlier: Sequence[str]) -> str:
    if not name:
        return "needs a name"
    if len(name) > MOST_LETTERS or re.search("[\0-\x1f\ud800-\udfff\ufffe\uffff]", name):
        return f"needs a name of at most {MOST_LETTERS} letters that can be printed"
    return "has the name of an earlier row" if name in earlier else ""


@lru_cache(maxsize=64)
def _row_fault(cells: tuple[str, ...], size: int) -> str:
    if len(cells) != size:
        return f"needs a name and then {counted(size, 'chance')}, but has {len(cells)}"
    for cell in cells:
        if math.isnan(_chance(cell)):
            return f"has {quoted(cell)}, which is not a chance such as 0.25 or 1/4"
    total = sum(map(_chance, cells))
    return f"adds up to {total:.7g}, not 1" if misses_one(total, PRINTED_SLACK) else ""


@lru_cache(maxsize=512)
def _chance(cell: str) -> float:
    """Not a number unless it is a chance. A chain is made far sooner from floats than fractions."""
    chance = read_chance(cell) if len(cell) <= MOST_LETTERS else None
    return float(chance) if chance is not None and 0 <= chance <= 1 else math.nan


def sound_table(text: str) -> Table:
    """The table that a link holds, or a GameError that says which row is wrong."""
    if text.strip("; ").count(";") >= MOST_TYPED:
        raise GameError(TOO_LARGE)
    if not (table := as_table(text)):
        raise GameError("A matrix has a row for each state, as in sun,0.9,0.1;rain,1/2,1/2.")
    if wrong := row_faults(table):
        raise GameError(wrong[min(wrong)])
    return table
