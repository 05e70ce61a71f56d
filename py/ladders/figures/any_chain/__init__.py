"""Any Markov chain: a crowd or one walk on its diagram, its matrix, and the answers that fit it."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from ladders.drawing.diagram import MOST_STATES
from ladders.errors import GameError
from ladders.figures.any_chain import answers, pictures
from ladders.figures.any_chain.answers import Answer, decimals
from ladders.figures.any_chain.editing import MatrixEditor
from ladders.figures.any_chain.walk import LEG, Walk, walk
from ladders.figures.shared.chain_diagram import diagram_of, entries, marked_states
from ladders.figures.shared.chain_examples import MATRICES, STARTS
from ladders.figures.shared.chain_table import chain_in, faults
from ladders.figures.shared.typed_matrix import MOST_LETTERS, MOST_TYPED, as_table
from ladders.formats.sheets import as_csv
from ladders.markov.arrays import ByState
from ladders.markov.chain import Chain
from ladders.page.figure import Context, Download, action, view
from ladders.words import counted, first_few, label, shown

EXAMPLES = {
    "endless": "Nine squares",
    "weather": "Weather",
    "ruin": "Gambler’s ruin",
    "tennis": "Tennis",
    "urn": "Ehrenfest’s urn",
}
MOST_GIVEN = 250
"""Of the states of a chapter's chain."""
LAST_STEP = 100
WALKS = [0, *(digit * 10**power for power in range(6) for digit in (1, 2, 5)), 10**6]
"""The lengths at which the walk's slider stops."""
WATCHED = 8
"""A running walk takes so many steps one by one, and then ever more at once."""


@dataclass
class AnyChain(MatrixEditor):
    title = "Any chain"
    own_game = "its own chain"
    takes_chain = True
    files: ClassVar = {"save_matrix": "The matrix (CSV)"}

    show: str = view("crowd", "What to show", choices=("crowd", "walk"))
    step: int = view(20, "The step", within=(0, LAST_STEP))
    walked: int = view(20, "The walk’s length", within=(0, WALKS[-1]))

    has_moved = False
    """Whether this drawing shows one step being made."""

    @property
    def chain(self) -> Chain:
        if self.of is not None and (size := len(self.of.states)) > MOST_GIVEN:
            raise GameError(f"This figure shows up to {MOST_GIVEN} states, and not {size:,}.")
        return chain_in(self.matrix) if self.of is None else self.of

    @property
    def names(self) -> list[str]:
        return list(map(label, self.chain.states))

    @property
    def origin(self) -> int:
        """The number of the state where the crowd or the walk sets out."""
        return self.names.index(self.state) if self.state in self.names else self._usual_origin

    @property
    def _usual_origin(self) -> int:
        """Nothing would happen from an absorbing state."""
        return self.chain.start if self.chain.has_start else int(self.chain.finished.argmin())

    @property
    def is_walk(self) -> bool:
        return self.show == "walk"

    @property
    def pace(self) -> int:  # type: ignore[override]
        return 750 if self.has_moved or not self.is_walk else 60 * (self.walked < LEG)

    @property
    def follows(self) -> tuple[str, ...]:
        return ("seed",) * self.is_walk

    @property
    def rules(self) -> str:
        names, seed = self.names, f", seed {self.settings.seed}" * self.is_walk
        return f"A chain of {counted(len(names), 'state')}, from {names[self.origin]}{seed}"

    @property
    def view_in_words(self) -> str:
        steps = counted(self.walked if self.is_walk else self.step, "step")
        return f"one walk of {steps}" if self.is_walk else f"after {steps}"

    def draw(self) -> Context:
        is_own, names = self.of is None, self.names
        drawn = _solved(self.chain, self.matrix if is_own else "", self.origin)
        drawn = drawn | (self._walk_drawn() if self.is_walk else self._crowd_drawn())
        if not drawn["drawn"]:
            drawn["chart"] = pictures.by_state(names, drawn["shares"], drawn["answers"])
        table = self.table if is_own else []
        return drawn | {
            "names": names,
            "origin": self.origin,
            "table": table,
            "faults": faults(table),
            "examples": {
                key: (name, MATRICES[key] == self.matrix) for key, name in EXAMPLES.items()
            },
            "is_own": is_own,
            "roomy": answers.ROOMY,
            "most_states": MOST_TYPED,
            "most_letters": MOST_LETTERS,
        }

    def follow_link(self) -> None:
        """Refuse a bad matrix or start."""
        if self.state == self.first_view.get("state") and self.state not in self.names:
            self.state = ""  # It belongs to the chapter's own chain.
        if self.state not in ("", *self.names):
            states = shown(tuple(self.names))
            raise GameError(f"The start, {shown(self.state)}, is not one of the states {states}.")
        self.running = False
        super().follow_link()

    @action
    def start(self) -> None:
        """The first press plays from the very start, and so does one at the end."""
        if self.is_walk and (self.walked == AnyChain.walked or self._is_over()):
            self.walked = 0
        elif not self.is_walk and (self.step == AnyChain.step or self._is_over()):
            self.step = 0
        self.running = True

    @action
    def tick(self) -> None:
        if self.is_walk and self.walked >= WATCHED:
            self.walked += min(self.walked // 5, LEG - self.walked % LEG, WALKS[-1] - self.walked)
            self.walked += -self.walked % LEG * (self.walked > LEG)
        else:
            self._move()
        self.running = not self._is_over()

    @action
    def next_step(self) -> None:
        self.running = False
        self._move()
        if self.is_walk:
            self.announcement = f"Step {self.walked}: on {self.names[self._walk.latest[-1]]}."
        else:
            shares = zip(decimals(self._crowd(self.step).tolist()), self.names, strict=True)
            named = [" on ".join(pair) for pair in shares]
            said = ", ".join(named) if len(named) <= MOST_STATES else first_few(named, str)
            self.announcement = f"Step {self.step}: {said}."

    @action
    def set_out(self, name: str) -> None:
        if name in self.names:
            self.state = "" if name == self.names[self._usual_origin] else name
            self.step, self.walked = (self.step, 0) if self.is_walk else (0, self.walked)

    @action
    def example(self, name: str) -> None:
        table = as_table(MATRICES[name])
        self._change(table, [""] * len(table), STARTS.get(name, ""))
        self.step, self.walked, self.running = AnyChain.step, AnyChain.walked, False
        self.announcement = f"{EXAMPLES[name]}. {self.chain.summary}"

    @action
    def save_matrix(self) -> None:
        rows = ([name, *row] for name, row in zip(self.names, self.chain.P.tolist(), strict=True))
        self.download = Download("any-chain.csv", as_csv([["from", *self.names], *rows]))

    def _move(self) -> None:
        if self.is_walk:
            self.walked = (self.walked + 1) % (WALKS[-1] + 1)
        else:
            self.step = (self.step + 1) % (LAST_STEP + 1)
        self.has_moved = bool(self.walked if self.is_walk else self.step)

    def _is_over(self) -> bool:
        if self.is_walk:
            return self.walked == WALKS[-1]
        crowd = self._crowd(self.step)
        return self.step == LAST_STEP or np.allclose(crowd @ self.chain.P, crowd, rtol=0, atol=5e-5)

    def _crowd(self, step: int) -> ByState:
        return np.asarray(self.chain.after(step, {self.chain.states[self.origin]: 1}))

    def _crowd_drawn(self) -> Context:
        crowd = self._crowd(self.step).tolist()
        moved = self._crowd(self.step - 1)[:, None] * self.chain.P if self.has_moved else None
        return {
            "shares": Answer(f"Step {self.step}", "exact", crowd, decimals(crowd)),
            "flows": None if moved is None else {"step": self.step, "shares": moved.tolist()},
            "last_step": LAST_STEP,
        }

    @property
    def _walk(self) -> Walk:
        return walk(self.chain, self.origin, self.settings.seed, self.walked)

    def _walk_drawn(self) -> Context:
        seen, names = self._walk, self.names
        shares, moved = seen.shares.tolist(), np.zeros(seen.counts.shape)
        moved[seen.latest[-2:][0], seen.latest[-1]] = 0.5
        is_small, what = len(names) <= MOST_STATES, "Endings" if seen.ends.any() else "Time"
        return {
            "walk": seen,
            "shares": Answer(what, "simulated", shares, decimals(shares)),
            "flows": {"step": self.walked, "shares": moved.tolist()} if self.has_moved else None,
            "counted_matrix": [decimals(row, 2) for row in seen.matrix.tolist()]
            if is_small
            else pictures.heat_map("Counted from the walk", seen.matrix, names, "simulated"),
            "walks": WALKS,
            "stop": bisect_right(WALKS, self.walked) - 1,
        }


@lru_cache(maxsize=8)
def _solved(chain: Chain, typed: str, origin: int) -> Context:
    """All that stays the same while the crowd or the walk moves."""
    drawn: Context = {"drawn": None, "walk": None, "closed": marked_states(chain)}
    if len(chain.states) <= MOST_STATES:
        texts = entries(chain, [row[1:] for row in as_table(typed)])
        drawn |= {"entries": texts, "drawn": diagram_of(chain, texts, origin)}
    else:
        drawn["heat_map"] = pictures.heat_map("The matrix", chain.P, [*map(label, chain.states)])
    try:
        long_run, endings = answers.long_run(chain), answers.endings(chain)
        description = answers.description(chain)
    except GameError as limit:  # The cells must stay, so that the chain can be changed.
        long_run, endings, description = [], [], f"{chain.summary} {limit}"
    is_under_way = bool(endings and endings[-1].values[origin])
    return drawn | {
        "description": description,
        "long_run": long_run,
        "answers": long_run + endings,
        "endings": [each for each in endings if is_under_way and each.values[origin]],
    }
