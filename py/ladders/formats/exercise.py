"""The course exercise's way to write a board: two vectors of starts, whose lengths are known."""

import re

from ladders.formats.findings import Findings
from ladders.formats.nodes import error_at
from ladders.formats.pairing import Column
from ladders.game.board import Board, Jump

KINDS = ("ladder", "chute")


def in_order(board: Board, kind: str) -> list[Jump]:
    """The ladders or the chutes from shortest to longest, as the exercise lists them."""
    jumps = [jump for jump in board.jumps if jump.kind == kind]
    return sorted(jumps, key=lambda jump: abs(jump.length))


def labelled(text: str, board: Board) -> str:
    """The text as the exercise's vectors, if its two lists are as long as the board's."""
    lists = [re.findall(r"\d+", run) for run in re.findall(r"\d+(?:[, ]+\d+)+", text)]
    if [len(squares) for squares in lists] != [len(board.ladders), len(board.chutes)]:
        return text
    return "\n".join(f"{k}_start = c({','.join(s)})" for k, s in zip(KINDS, lists, strict=True))


def are_starts(columns: list[Column]) -> bool:
    """Whether these are one vector of ladder starts and one of chute starts."""
    roles = sorted((column.kind, column.role) for column in columns)
    return roles == [("chute", "start"), ("ladder", "start")]


def place(columns: list[Column], lengths_of: Board, found: Findings) -> None:
    """Give each start the length at its place in the list."""
    for column in columns:
        models = in_order(lengths_of, column.kind)
        starts = [cell for cell in column.cells if not cell.is_blank]
        if len(starts) != len(models):
            raise error_at(
                column.line,
                f"There are {len(starts)} {column.kind} starts and no ends. "
                f"Give the ends too, or the exercise's {len(models)} starts.",
            )
        for cell, model in zip(starts, models, strict=True):
            found.add(Jump(cell.whole(), cell.whole() + model.length), column.kind, cell.line)
