"""A target that the reader draws, and the Metropolis walker that fills it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from ladders.drawing.axis import round_step, round_up
from ladders.drawing.numbers import number
from ladders.errors import GameError, quoted
from ladders.figures.shared.typed_matrix import as_text
from ladders.figures.target.line import Line
from ladders.figures.target.picture import TRACK, target_chart
from ladders.figures.target.walk import Walk, new_walk, sample_walk
from ladders.formats.numbers import cell_number
from ladders.page.figure import Context, Figure, action, view
from ladders.words import counted

MOST_STATES = 24
MOST_A_TICK = 25_000
LAP = 1_000_000
"""A run pauses after every so many steps."""
WATCHED = 12
"""A run takes so many steps one by one, ever more quickly, before it takes them in handfuls."""


@dataclass
class Target(Figure):
    title = "Your own target"
    own_game = "its own target"
    is_random = True

    weights: str = view("2,8,20,8,1,1,6,14,6,2", "The weights")
    reach: int = view(1, "The reach", within=(1, MOST_STATES))
    ceiling: float = 0
    """The top of the chart, once a bar has moved, so that the scale stays still under the hand."""
    walk: dict[str, Any] = field(default_factory=dict)
    walked: str = ""
    """The weights, reach and seed that the reader's walk belongs to."""

    shows_matrix = False  # For one drawing only.

    @property
    def line(self) -> Line:
        return _line(self.weights, self.reach)

    @property
    def names(self) -> list[str]:
        return [str(place + 1) for place in range(len(self.line.weights))]

    @property
    def pace(self) -> int:  # type: ignore[override]
        return max(20, 700 - 50 * self._own_walk().steps)

    @property
    def rules(self) -> str:
        return f"A line of {len(self.names)} states, reach {self.reach}, seed {self.settings.seed}"

    def draw(self) -> Context:
        line, is_sample = self.line, self.walked != self._key and not self.running
        walk = sample_walk(line, self.settings.seed) if is_sample else self._own_walk()
        return {
            "line": line,
            "names": self.names,
            "walk": walk,
            "shows_step": walk.steps and (walk.steps <= WATCHED or not self.running),
            "drawn": target_chart(line, self.names, walk, self._top, is_sample),
            "track": TRACK * self._top,
            "matrix": self._matrix() if self.shows_matrix else None,
            "most_states": MOST_STATES,
        }

    def follow_link(self) -> None:
        _ = self.line  # Bad weights are refused here.
        self.ceiling, self.walked, self.running = 0, "", False

    # The walker.

    @action
    def step(self) -> None:
        self.running, line, walk = False, self.line, self._advance(1)
        before, after = walk.trace[-2:]
        self.announcement = (
            f"Chance {number(line.chance(before, walk.proposal))}, toss {number(walk.toss)}: "
            f"it {'stays on' if after == before else 'moves to'} {self.names[after]}."
        )

    @action
    def tick(self) -> None:
        taken = self._own_walk().steps
        steps = min(1 if taken < WATCHED else taken // 5, MOST_A_TICK, LAP - taken % LAP)
        if self._advance(steps).steps % LAP == 0:
            self.pause()

    @action
    def pause(self) -> None:
        self.running, self.announcement = False, f"{counted(self._own_walk().steps, 'step')} taken."

    @action
    def clear(self) -> None:
        self.running, self.walk, self.walked = False, vars(new_walk(self.line)), self._key

    # The bars.

    @action
    def drag(self, to: tuple[int, float]) -> None:
        """Take a bar to a share of the chart's height. Only a pull past the floor makes it 0."""
        state, height = to
        stops = self._stops[height > -0.06 :]
        self._set(state, min(stops, key=lambda stop: abs(stop - height * self._top)))

    @action
    def nudge(self, to: tuple[int, int]) -> None:
        """Take a bar to the next stop, up (1) or down (−1)."""
        state, by = to
        weight = self.line.weights[state]
        further = [stop for stop in self._stops[::by] if (stop - weight) * by > 1e-9 * stop]
        self._set(state, further[0] if further else weight)

    @action
    def resize(self, by: str) -> None:
        """Add a bar like the last, or take the last away."""
        weights = self.line.weights
        self._show([*weights, weights[-1]] if int(by) > 0 else weights[:-1])

    @action
    def show_matrix(self) -> None:
        self.running, self.shows_matrix = False, True

    @property
    def _top(self) -> float:
        return self.ceiling or round_up(1.2 * max(self.line.weights))

    @property
    def _stops(self) -> list[float]:
        """Round weights, which crowd together near 0, where a little makes most difference."""
        unit = round_step(self._top / 40)
        return [unit * n for n in (0, 0.1, 0.2, 0.5, *range(1, round(self._top / unit) + 1))]

    def _set(self, state: int, weight: float) -> None:
        self._show([weight if i == state else old for i, old in enumerate(self.line.weights)])

    def _show(self, weights: Sequence[float]) -> None:
        self.ceiling, self.weights = self._top, ",".join(f"{w:g}" for w in weights)
        _ = self.line  # Bad weights are refused here.

    @property
    def _key(self) -> str:
        return f"{self.line} {self.settings.seed}"

    def _own_walk(self) -> Walk:
        return Walk(**self.walk) if self.walked == self._key else new_walk(self.line)

    def _advance(self, steps: int) -> Walk:
        walk = self._own_walk()
        walk.run(self.line, steps, Random(f"{self.settings.seed} {walk.steps}"))
        self.walk, self.walked = vars(walk), self._key
        return walk

    def _matrix(self) -> Context:
        """P as a table's columns, and as the text that `any-chain` takes."""
        names, rows = self.names, [list(map(_cell, row)) for row in self.line.chain.P.tolist()]
        table = [[name, *row] for name, row in zip(names, rows, strict=True)]
        columns = dict(zip(["From", *names], zip(*table, strict=True), strict=True))
        return {"columns": columns, "text": as_text(table)}


def _cell(chance: float) -> str:
    short = Fraction(chance).limit_denominator(10_000)
    return str(short) if abs(short - chance) <= 1e-12 * chance else f"{chance:.9g}"


@lru_cache(maxsize=4)
def _line(text: str, reach: int) -> Line:
    if not 2 <= len(cells := text.split(",")) <= MOST_STATES:
        raise GameError(f"A target has 2 to {MOST_STATES} weights, as in 2,8,20,8.")
    weights = tuple(map(_weight, cells))
    if not any(weights):
        raise GameError("The weights cannot all be 0: the walker needs somewhere to stand.")
    return Line(weights, reach)


def _weight(cell: str) -> float:
    weight = cell_number(cell)
    if weight is None or not (weight == 0 or 1e-50 <= float(weight) <= 1e50):
        raise GameError(f"A weight must be 0, or from 1e-50 to 1e50, not {quoted(cell)}.")
    return float(weight)
