"""The reader's own matrix: typed, pasted or picked, with a history to undo."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from ladders.errors import GameError
from ladders.figures.shared.chain_examples import MATRICES
from ladders.figures.shared.chain_table import chain_in, faults, table_of
from ladders.figures.shared.typed_matrix import (
    MOST_TYPED,
    TOO_LARGE,
    Table,
    as_table,
    as_text,
    names_in,
    on_rounding,
)
from ladders.formats.chains import CountsError, read_chain
from ladders.page.figure import Figure, action, view

MOST_UNDONE = 50
MOST_PASTED = 20_000


class Draft(NamedTuple):
    """The matrix after one edit."""

    typed: str
    """Whether or not it is a chain."""
    origins: list[str]
    """For each typed row, its name in `matrix`; empty if it is new."""
    matrix: str
    """The last that was a chain."""
    state: str


@dataclass
class MatrixEditor(Figure):
    """`matrix` is always a chain. What is typed on the way to the next one is in the `history`."""

    matrix: str = view(MATRICES["endless"], "The matrix")
    state: str = view("", "The start")
    """A state's name, or nothing for the chain's own start."""
    editing: bool = False
    history: list[Draft] = field(default_factory=list)
    place: int = 0
    """The present, in that history."""
    last_cell: list[int] = field(default_factory=list)

    counts: str = ""
    """A pasted text that is no matrix of chances, but could be one of counts."""

    note = ""  # For one drawing only.

    @property
    def draft(self) -> Draft:
        return Draft(*self.history[self.place]) if self.history else self._finished_draft()

    @property
    def table(self) -> Table:
        return as_table(self.draft.typed)

    def follow_link(self) -> None:
        """Undo brings back the chain that a link replaces."""
        if self.history and not self.draft.typed == self.draft.matrix == self.matrix:
            self._record(self.history[: self.place + 1], self._finished_draft())

    @action
    def edit(self, cell: tuple[int, int, str]) -> None:
        """Put text in a row and column. A run of typing in one cell is undone as one."""
        (row, column, text), table, origins = cell, self.table, self.draft.origins
        if row < len(table) and column <= len(table):  # Its state may just have been removed.
            table[row][column] = text
            if self.last_cell == [row, column]:
                self.place -= 1
            self._change(table, origins)
            self.last_cell = [row, column]

    @action
    def add_state(self) -> None:
        """The new state keeps whoever enters it, so that a good chain stays good."""
        table, names = self.table, names_in(self.table)
        if len(table) == MOST_TYPED:
            raise GameError(TOO_LARGE)
        name = next(str(number) for number in count(len(table)) if str(number) not in names)
        table = [*([*row, "0"] for row in table), [name, *["0"] * len(table), "1"]]
        self._change(table, [*self.draft.origins, ""])

    @action
    def remove_state(self, number: str) -> None:
        table, origins, gone = self.table, list(self.draft.origins), int(number)
        if len(table) > max(gone, 1):
            del table[gone], origins[gone]
            self._change([row[: gone + 1] + row[gone + 2 :] for row in table], origins)

    @action
    def paste(self, text: str) -> None:
        if len(text) > MOST_PASTED:
            raise GameError(f"That text is too long. {TOO_LARGE}")
        try:
            chain, warnings = read_chain(text)
        except CountsError:
            self.counts = text
            self.note = self.announcement = "These are not chances, but they could be counts."
        else:
            self._take(table_of(chain, decimals="/" not in text), warnings)

    @action
    def paste_counts(self) -> None:
        chain, warnings = read_chain(self.counts, counts=True)
        self._take(table_of(chain), ["Each row was divided by its total.", *warnings])

    @action
    def undo(self) -> None:
        self._go_to(self.place - 1, "Undone.")

    @action
    def redo(self) -> None:
        self._go_to(self.place + 1, "Redone.")

    def _take(self, table: Table, warnings: list[str]) -> None:
        self._change(table, [""] * len(table))
        self.note = " ".join(warnings)
        self.announcement = f"{self.announcement} {self.note}".strip()

    def _change(self, table: Table, origins: list[str], start: str = "") -> None:
        """Take a table as typed, and show it if it is a chain. The start stays with its row."""
        earlier = self.history[: self.place + 1] or [self._finished_draft()]
        typed = as_text(table)
        if wrong := faults(table):
            self._record(earlier, Draft(typed, origins, self.matrix, self.state))
            self.announcement = wrong[min(wrong)]
            return
        chain = chain_in(typed)
        if self.state and self.state in origins:
            start = chain.states[origins.index(self.state)]
        self.note = on_rounding(table)
        self.matrix, self.state, self.announcement = typed, start, chain.summary
        self._record(earlier, self._finished_draft())

    def _finished_draft(self) -> Draft:
        return Draft(self.matrix, names_in(as_table(self.matrix)), self.matrix, self.state)

    def _record(self, earlier: list[Draft], draft: Draft) -> None:
        self.history = [*earlier[-MOST_UNDONE:], draft]
        self.place, self.last_cell, self.counts = len(self.history) - 1, [], ""

    def _go_to(self, place: int, said: str) -> None:
        if 0 <= place < len(self.history):
            *_, self.matrix, self.state = self.history[place]
            self.place, self.last_cell, self.announcement = place, [], said
