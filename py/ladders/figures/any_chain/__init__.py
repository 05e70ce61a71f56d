"""Any small Markov chain: a crowd on its diagram, its matrix, and the answers that fit it."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import ClassVar

import numpy as np

from ladders.drawing.diagram import MOST_STATES
from ladders.errors import GameError
from ladders.figures.any_chain import answers
from ladders.figures.shared import chain_table
from ladders.figures.shared.chain_diagram import diagram_of, entries, marked_states
from ladders.figures.shared.chain_examples import MATRICES, STARTS
from ladders.figures.shared.chain_table import Table, as_table, as_text, chain_in, faults, names_in
from ladders.formats.chains import read_chain
from ladders.formats.sheets import as_csv
from ladders.markov.chain import Chain
from ladders.page.figure import Context, Download, Figure, action, view
from ladders.words import counted

EXAMPLES = {
    "endless": "Nine squares",
    "weather": "Weather",
    "ruin": "Gambler’s ruin",
    "tennis": "Tennis",
    "urn": "Ehrenfest’s urn",
}
LAST_STEP = 100
MOST_UNDONE = 50
MOST_PASTED = 20_000


@dataclass
class AnyChain(Figure):
    title = "Any chain"
    own_game = "its own chain"
    pace = 750
    files: ClassVar = {"save_matrix": "The matrix (CSV)"}

    matrix: str = view(MATRICES["endless"], "The matrix")
    state: str = view("", "The start")
    """Where the crowd sets out: a state's name, or nothing for the first."""
    step: int = view(20, "The step", within=(0, LAST_STEP))
    editing: bool = False
    history: list[list[str]] = field(default_factory=list)
    """After each edit: the table as typed, the last good matrix, and the start."""
    place: int = 0
    """The present, in that history."""
    last_cell: list[int] = field(default_factory=list)

    # For one drawing only.
    has_moved = False
    note = ""

    @property
    def chain(self) -> Chain:
        return chain_in(self.matrix, self.state)

    @property
    def table(self) -> Table:
        """As typed, whether or not it is a chain yet."""
        return as_table(self.history[self.place][0] if self.history else self.matrix)

    @property
    def rules(self) -> str:
        states = self.chain.states
        return f"A chain of {counted(len(states), 'state')}, from {states[self.chain.start]}"

    @property
    def view_in_words(self) -> str:
        return f"after {counted(self.step, 'step')}"

    def draw(self) -> Context:
        chain, table = self.chain, self.table
        crowd = chain.after(self.step)
        flows = chain.after(self.step - 1)[:, None] * chain.P if self.has_moved else None
        return _solved(self.matrix, self.state) | {
            "chain": chain,
            "crowd": crowd.tolist(),
            "shares": answers.decimals(crowd.tolist()),
            "flows": None if flows is None else {"step": self.step, "shares": flows.tolist()},
            "table": table,
            "faults": faults(table),
            "examples": {
                key: (name, MATRICES[key] == self.matrix) for key, name in EXAMPLES.items()
            },
            "last_step": LAST_STEP,
            "roomy": answers.ROOMY,
            "most_states": MOST_STATES,
            "most_letters": chain_table.MOST_LETTERS,
        }

    def follow_link(self) -> None:
        """Refuse a bad matrix or start. Undo brings back the chain that a link replaces."""
        names = chain_in(self.matrix).states
        if self.state == self.first_view.get("state") and self.state not in names:
            self.state = ""  # It belongs to the chapter's own chain.
        chain_in(self.matrix, self.state)
        self.running = False
        if self.history and self.history[self.place][:2] != [self.matrix] * 2:
            self._record(self.history[: self.place + 1], self.matrix)

    # The crowd.

    @action
    def start(self) -> None:
        """The first press plays from the very start, and so does one at the end."""
        if self.step == AnyChain.step or self._is_over():
            self.step = 0
        self.running = True

    @action
    def tick(self) -> None:
        self._move()
        self.running = not self._is_over()

    @action
    def next_step(self) -> None:
        self.running = False
        self._move()
        shares = answers.decimals(self.chain.after(self.step).tolist())
        named = (
            f"{share} on {name}" for name, share in zip(self.chain.states, shares, strict=True)
        )
        self.announcement = f"Step {self.step}: {', '.join(named)}."

    @action
    def set_out(self, name: str) -> None:
        if name in self.chain.states:
            self.state, self.step = "" if name == self.chain.states[0] else name, 0

    def _move(self) -> None:
        self.has_moved = self.step < LAST_STEP
        self.step = self.step + 1 if self.has_moved else 0

    def _is_over(self) -> bool:
        crowd = self.chain.after(self.step)
        return self.step == LAST_STEP or np.allclose(crowd @ self.chain.P, crowd, rtol=0, atol=5e-5)

    # Editing.

    @action
    def example(self, name: str) -> None:
        self._change(as_table(MATRICES[name]), STARTS.get(name, ""))
        self.step, self.running = AnyChain.step, False
        self.announcement = f"{EXAMPLES[name]}. {self.chain.summary}"

    @action
    def edit(self, cell: tuple[int, int, str]) -> None:
        """Put text in a row and column. A run of typing in one cell is undone as one."""
        (row, column, text), table = cell, self.table
        if row < len(table) and column <= len(table):  # Its state may just have been removed.
            table[row][column] = text
            if self.last_cell == [row, column]:
                self.place -= 1
            self._change(table)
            self.last_cell = [row, column]

    @action
    def add_state(self) -> None:
        """The new state keeps whoever enters it, so that a good chain stays good."""
        table, names = self.table, names_in(self.table)
        if len(table) == MOST_STATES:
            raise GameError(chain_table.TOO_LARGE)
        name = next(str(number) for number in count(len(table)) if str(number) not in names)
        self._change([*([*row, "0"] for row in table), [name, *["0"] * len(table), "1"]])

    @action
    def remove_state(self, number: str) -> None:
        table, gone = self.table, int(number)
        if len(table) > max(gone, 1):
            del table[gone]
            self._change([row[: gone + 1] + row[gone + 2 :] for row in table])

    @action
    def paste(self, text: str) -> None:
        if len(text) > MOST_PASTED:
            raise GameError(f"That text is too long. {chain_table.TOO_LARGE}")
        chain, warnings = read_chain(text)
        self._change(chain_table.table_of(chain, decimals="/" not in text), "")
        self.note = " ".join(warnings)
        self.announcement = f"{self.announcement} {self.note}".strip()

    @action
    def undo(self) -> None:
        self._go_to(self.place - 1, "Undone.")

    @action
    def redo(self) -> None:
        self._go_to(self.place + 1, "Redone.")

    @action
    def save_matrix(self) -> None:
        names = self.chain.states
        rows = ([name, *row] for name, row in zip(names, self.chain.P.tolist(), strict=True))
        self.download = Download("any-chain.csv", as_csv([["from", *names], *rows]))

    def _change(self, table: Table, start: str | None = None) -> None:
        """Take a table as typed, and show it if it is a chain."""
        earlier = self.history[: self.place + 1] or [[self.matrix, self.matrix, self.state]]
        typed, wrong = as_text(table), faults(table)
        if not wrong:
            self.state = self._start_among(names_in(table)) if start is None else start
            self.matrix = typed
        self._record(earlier, typed)
        self.announcement = wrong[min(wrong)] if wrong else self.chain.summary

    def _start_among(self, names: list[str]) -> str:
        """The start keeps its place when it is renamed, and is forgotten when it is removed."""
        before = names_in(as_table(self.matrix))
        if self.state and len(names) == len(before):
            return names[before.index(self.state)]
        return self.state if self.state in names else ""

    def _record(self, earlier: list[list[str]], typed: str) -> None:
        self.history = [*earlier[-MOST_UNDONE:], [typed, self.matrix, self.state]]
        self.place, self.last_cell = len(self.history) - 1, []

    def _go_to(self, place: int, said: str) -> None:
        if 0 <= place < len(self.history):
            _, self.matrix, self.state = self.history[place]
            self.place, self.last_cell, self.announcement = place, [], said


@lru_cache(maxsize=4)
def _solved(matrix: str, start: str) -> Context:
    """All that stays the same while the crowd moves."""
    chain = chain_in(matrix, start)
    texts = entries(chain, matrix)
    drawn = {"entries": texts, "drawn": diagram_of(chain, texts), "closed": marked_states(chain)}
    try:
        return drawn | {
            "description": answers.description(chain),
            "long_run": answers.long_run(chain),
            "endings": answers.endings(chain),
        }
    except GameError as limit:  # The cells must stay, so that the chain can be changed.
        return drawn | {"description": f"{chain.summary} {limit}", "long_run": {}, "endings": []}
