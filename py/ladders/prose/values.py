"""What a tag gives, as a sentence or a formula would write it and not as Python does."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from markupsafe import Markup, escape

from ladders.drawing.numbers import number, rough, whole
from ladders.errors import GameError, quoted
from ladders.game.board import Board
from ladders.game.presets import describe, describe_board
from ladders.game.rules import Game
from ladders.game.transitions import is_chain

if TYPE_CHECKING:
    from ladders.markov.chain import Chain

MOST_ROWS = 24


class Grid(NamedTuple):
    """A matrix or a row, with its states where they are known."""

    cells: list[list[Any]]
    rows: Sequence[object] = ()
    columns: Sequence[object] = ()

    def __html__(self) -> Markup:
        math = Markup('<span class="formula"><math display="block" alttext="{}">{}</math></span>')
        return math.format(in_latex(self), in_formula(self))


def has_fractions(chain: "Chain") -> bool:
    """Whether its author gave fractions, and so would have it printed in them."""
    return any(isinstance(chance, Fraction) for row in chain.moves.given for chance in row)


def grid_of(subject: Any, states: Sequence[object] = ()) -> Grid:
    """A chain's P; or a row or matrix, as a list, an array or a dict by state."""
    if isinstance(subject, Grid):
        return subject
    if is_chain(subject):
        P = subject.exact.P if has_fractions(subject) else subject.P
        return Grid(np.asarray(P).tolist(), subject.states, subject.states)
    if isinstance(subject, Mapping):
        rows = list(subject.values())
        if rows and all(isinstance(row, Mapping) for row in rows):
            columns = list(dict.fromkeys(state for row in rows for state in row))
            return Grid([[row.get(j, 0) for j in columns] for row in rows], list(subject), columns)
        return grid_of(rows, list(subject))
    cells = np.array(subject, dtype=object)
    if cells.ndim not in (1, 2) or not cells.size or any(map(np.ndim, cells.flat)):
        raise GameError(f"{quoted(subject)} is neither a row nor a matrix.")
    axes = [states] * cells.ndim if len(states) else getattr(subject, "labels", ()) or [(), ()]
    if len(states) and set(cells.shape) != {len(states)}:
        raise GameError(f"{len(states)} states cannot label numbers of the shape {cells.shape}.")
    return Grid(np.atleast_2d(cells).tolist(), axes[0] if cells.ndim == 2 else (), axes[-1])


def matrix(subject: object, states: Sequence[object] = ()) -> Grid:
    """The filter that prints a matrix."""
    if is_chain(subject) and len(subject.states) > MOST_ROWS:
        size = len(subject.states)
    else:
        grid = grid_of(subject, states)
        size = max(len(grid.cells), len(grid.cells[0]))
    if size > MOST_ROWS:
        raise GameError(f"A printed matrix has up to {MOST_ROWS} states, not {size:,}.")
    return grid


def in_prose(value: object) -> object:
    if hasattr(value, "__html__"):
        return value
    if isinstance(value, Game):
        return describe(value)
    if isinstance(value, Board):
        return describe_board(value)
    if isinstance(value, np.ndarray):
        return matrix(value) if value.ndim == 2 else in_prose(value.tolist())
    if isinstance(value, set | frozenset):
        return in_prose(in_order(value))
    if type(value) in (list, tuple) and isinstance(value, Sequence):
        return Markup(", ").join(escape(in_prose(each)) for each in value)
    if type(value) is dict:
        pair = Markup("{}: {}")
        return Markup(", ").join(pair.format(*map(in_prose, each)) for each in value.items())
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    return _decimal(float(value)) if isinstance(value, float | np.floating) else value


def in_order(states: Iterable[object]) -> list[object]:
    return sorted(states, key=lambda each: (0, each) if isinstance(each, Real) else (1, str(each)))


def _decimal(value: float) -> str:
    """In full if it is short, but for rounding dust. Only 0 is written as 0."""
    short = round(value, 6)
    if abs(value) < 1e12 and abs(short - value) <= 1e-14 * abs(value):
        return whole(short) if short.is_integer() else f"{short:f}".rstrip("0").replace("-", "−")
    return rough(value) if abs(value) < 0.01 else number(value)


def in_formula(value: object) -> Markup:
    """MathML, for a tag inside a formula."""
    if isinstance(value, Fraction) and value.denominator > 1:
        sign = Markup("<mo>−</mo>") * (value < 0)
        fraction = Markup("<mrow>{}<mfrac><mn>{}</mn><mn>{}</mn></mfrac></mrow>")
        return fraction.format(sign, abs(value.numerator), value.denominator)
    if grid := _as_grid(value):
        return _table(grid)
    text = escape(in_prose(value))
    element = "mn" if re.match(r"[−-]?[\d∞]", text.striptags()) else "mtext"
    return Markup(f"<{element}>{text}</{element}>")


def _table(grid: Grid) -> Markup:
    """The states stand outside the brackets, so the styles draw those round the inner cells."""

    def state(name: object) -> str:
        return f'<mtd class="state"><mtext>{escape(name)}</mtext></mtd>'

    rows = ["".join(f"<mtd>{in_formula(cell)}</mtd>" for cell in row) for row in grid.cells]
    rows = [state(name) + row for name, row in zip(grid.rows, rows, strict=False)] or rows
    if len(grid.columns):
        rows.insert(0, "".join(map(state, [""] * bool(len(grid.rows)) + [*grid.columns])))
    body = "".join(f"<mtr>{row}</mtr>" for row in rows)
    return Markup(f'<mtable class="matrix" displaystyle="false">{body}</mtable>')


def in_latex(value: object) -> str:
    """The same for a course platform, which sets formulas itself."""
    if isinstance(value, Fraction) and value.denominator > 1:
        return rf"{{{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}}}"
    if grid := _as_grid(value):
        rows = [list(map(in_latex, row)) for row in grid.cells]
        if not len(grid.columns):
            body = r" \\ ".join(map(" & ".join, rows))
            return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
        names = [in_latex(name) for name in grid.rows] or [""]
        body = r" \\ ".join(" & ".join([name, *row]) for name, row in zip(names, rows, strict=True))
        heading = " & ".join(["", *map(in_latex, grid.columns)])
        return (
            rf"\begin{{array}}{{r|{'c' * len(rows[0])}}} {heading} \\ \hline {body} \end{{array}}"
        )
    text = escape(in_prose(value)).striptags()
    if re.fullmatch(r"−?[\d,.]+%?", text):
        return "{" + text.replace("−", "-").replace(",", "{,}").replace("%", r"\%") + "}"
    return r"\text{" + re.sub(r"[{}$\\]", "", text) + "}"


def _as_grid(value: object) -> Grid | None:
    """In a formula, several numbers are a matrix. It shows its states if the filter made it."""
    if isinstance(value, Grid):
        return value
    is_several = type(value) in (list, tuple, dict) or isinstance(value, np.ndarray)
    return Grid(matrix(value).cells) if is_several or is_chain(value) else None
