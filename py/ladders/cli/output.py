"""How commands print. Results go to standard output, and all else to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Table

from ladders.game.board import Jump
from ladders.game.presets import describe
from ladders.game.rules import Game

MOST_JUMPS = 30

# With markup off, a user's text is only ever text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def say_error(sentence: str) -> None:
    err.print(f"Error: {_printable(sentence)}", style="red")


def say_warning(sentence: str) -> None:
    err.print(f"Warning: {_printable(sentence)}", style="yellow")


def print_json(data: Mapping[str, object]) -> None:
    """Strict JSON, one key to a line."""
    lines = (f"  {json.dumps(k)}: {json.dumps(v, allow_nan=False)}" for k, v in data.items())
    sys.stdout.write("{\n" + ",\n".join(lines) + "\n}\n")


def print_game(game: Game) -> None:
    """The board and rules that a result is for."""
    out.print(describe(game), style="bold")
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim")
    for name, jumps in [("Ladders", game.board.ladders), ("Chutes", game.board.chutes)]:
        if jumps:
            grid.add_row(name, _listed(jumps))
    out.print(grid, end="")


def print_table(title: str, rows: Iterable[tuple[str, str]]) -> None:
    """Labels and their values."""
    table = Table(title, "", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.columns[1].style = "cyan"
    for row in rows:
        table.add_row(*row)
    out.print()
    out.print(table)


def print_notes(notes: Iterable[str]) -> None:
    for note in filter(None, notes):
        out.print()
        out.print(note)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Callable[[float, str], None]]:
    """A bar on a terminal, gone when the work is. Yields `update(done, remark)`."""
    columns = TextColumn(label), BarColumn(), TimeElapsedColumn()
    remark = TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, remark, console=err, transient=True, disable=not err.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, text: bar.update(task, completed=done, description=text)


def _listed(jumps: tuple[Jump, ...]) -> str:
    more = f" and {len(jumps) - MOST_JUMPS:,} more" if len(jumps) > MOST_JUMPS else ""
    return " ".join(map(str, jumps[:MOST_JUMPS])) + more


def _printable(text: str) -> str:
    """A message may quote a file, whose control characters must not reach the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)
