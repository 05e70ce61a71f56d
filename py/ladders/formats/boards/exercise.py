"""The course exercise's way to write a board: two lists of starts, whose lengths are known."""

import re

from ladders.formats.boards.columns import Column
from ladders.formats.boards.findings import Findings, Mention, Written
from ladders.formats.boards.labels import label
from ladders.formats.text import error_at
from ladders.game.board import Board, Jump

KINDS = ("ladder", "chute")

# Numbers with nothing but separators between. A line may break after a comma, or at R's "[9]".
_LIST = re.compile(
    r"(?<![\w.])-?\d[\d.]*+(?:(?:[,;]\s*+|[ \t]++|\n *+\[\d++\] ++|and )++-?\d[\d.]*+)*+"
)


def in_order(board: Board, kind: str) -> list[Jump]:
    """The ladders or the chutes from shortest to longest, as the exercise lists them."""
    jumps = [jump for jump in board.jumps if jump.kind == kind]
    return sorted(jumps, key=lambda jump: abs(jump.length))


def bare_starts(text: str, board: Board) -> list[Column]:
    """The last lists in the text that are as long as the board's ladders and chutes, or nothing.

    A list called "ladders" or "chutes" may be a little off, so that `placed` can say so.
    """
    text = re.sub(r"np\.int\d+\((\d+)\)|\[1\]", r"\1", text)
    counts = {kind: len(in_order(board, kind)) for kind in KINDS}
    lists: dict[str, list[Written]] = {}
    line, done = 1, 0
    for run in _LIST.finditer(text):
        line += text.count("\n", done, run.end())
        said, done = label(text[done : run.start()].rstrip(" \n[(").rpartition("\n")[2]), run.end()
        cells = [Written(cell, line) for cell in re.findall(r"(?<![\[\d])-?\d[\d.]*", run[0])]
        if said.role == "end" and said.kind:
            return []
        if said.role == "length":
            continue
        if said.kind and abs(len(cells) - counts[said.kind]) < counts[said.kind] / 2:
            lists[said.kind] = cells
        elif not said.kind and len(cells) == len(board.jumps):
            lists = {"ladder": cells[: counts["ladder"]], "chute": cells[counts["ladder"] :]}
        elif fits := [kind for kind in KINDS if counts[kind] == len(cells) and not said.kind]:
            lists[min(fits, key=lists.__contains__)] = cells
    columns = [
        Column(f"{kind} start", cells, cells[0].line) for kind, cells in lists.items() if cells
    ]
    return columns if are_starts(columns) else []


def are_starts(columns: list[Column]) -> bool:
    """Whether these are one list of ladder starts and one of chute starts."""
    roles = sorted((column.kind, column.label.role) for column in columns)
    return roles == [("chute", "start"), ("ladder", "start")]


def placed(columns: list[Column], lengths_of: Board, found: Findings) -> list[Mention]:
    """Give each start the length at its place in the list."""
    mentions = []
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
            mentions.append(Mention(Jump(cell.whole(), cell.whole() + model.length), "", cell.line))
    found.are_starts = True
    found.settings.setdefault("board", Written("course", 0))
    return mentions
