"""An answer that is a row or a matrix. It is typed in cells, and kept as 1/2 | 1/2 ; 0 | 1."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from ladders.errors import GameError
from ladders.formats.numbers import nearest_reading
from ladders.page.templating import render
from ladders.prose.values import Grid, grid_of
from ladders.questions.question import Question
from ladders.words import first_few

Numbers = list[list[float]]


class Comparison(NamedTuple):
    share: float
    """Of the points: that of the rows that are right."""
    off: list[tuple[int, int]]
    sentence: str


def fields_for(name: str, answer: object) -> Markup:
    """The empty cells. They tell only the answer's shape and states."""
    grid = grid_of(answer)
    names = [[name_of(grid, i, j) for j in range(len(row))] for i, row in enumerate(grid.cells)]
    return render("parts/cells.html", name=name, grid=grid, names=names)


def name_of(grid: Grid, row: int, column: int) -> str:
    """What a sentence calls a cell."""
    if len(grid.cells) == 1 and not len(grid.rows):
        return str(grid.columns[column]) if len(grid.columns) else f"entry {column + 1}"
    if len(grid.rows):
        return f"{grid.rows[row]} → {grid.columns[column]}"
    return f"row {row + 1}, column {column + 1}"


def cells_in(typed: str) -> list[list[str]]:
    """An empty cell is 0."""
    return [[cell.strip() or "0" for cell in row.split("|")] for row in typed.split(";")]


def compare(question: Question, typed: str, truth: Grid) -> Comparison:
    """It raises only if the cells are not those that were asked for."""
    cells, wanted = cells_in(typed), truth.cells
    if list(map(len, cells)) != list(map(len, wanted)):
        raise GameError(f"It should have {len(wanted)} by {len(wanted[0])} cells.")
    numbers = [list(map(_number, *rows)) for rows in zip(cells, wanted, strict=True)]
    if not (off := _off(question, numbers, wanted)):
        return Comparison(1, [], "")
    share = 1 - len({row for row, _ in off}) / len(wanted)
    across = [list(column) for column in zip(*numbers, strict=True)]
    if len(across) == len(wanted) and not _off(question, across, wanted):
        return Comparison(share, off, "This is the transpose. Rows are “from”, and columns “to”.")
    named = first_few([name_of(truth, *cell) for cell in off], str, "; ")
    sentences = [f"Check the {'entry' if len(off) == 1 else 'entries'} for {named.rstrip('.')}."]
    sentences += list(_on_rows(numbers, cells, truth, off))[:2]
    return Comparison(share, off, " ".join(sentences).replace("….", "…"))


def _number(cell: str, truth: float) -> float:
    try:
        return nearest_reading(cell, truth)
    except GameError:
        return math.nan


def _off(question: Question, numbers: Numbers, wanted: Numbers) -> list[tuple[int, int]]:
    cells = ((i, j) for i, row in enumerate(wanted) for j in range(len(row)))
    return [(i, j) for i, j in cells if not question.is_near(numbers[i][j], wanted[i][j])]


def _on_rows(
    numbers: Numbers, cells: list[list[str]], truth: Grid, off: list[tuple[int, int]]
) -> Iterator[str]:
    are_chances = all(min(row) >= 0 and math.isclose(sum(row), 1) for row in truth.cells)
    for i in sorted({row for row, _ in off}):
        row = f"Row {truth.rows[i] if len(truth.rows) else i + 1}" if len(cells) > 1 else "The row"
        if unread := [x for x, n in zip(cells[i], numbers[i], strict=True) if math.isnan(n)]:
            yield f"“{unread[0][:40]}” cannot be read as a number."
        elif are_chances and abs(sum(numbers[i]) - 1) > 0.005 * len(numbers[i]):
            yield f"{row} adds up to {sum(numbers[i]):.4g}, not 1."
