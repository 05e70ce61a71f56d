"""A Metropolis walker on the map of small boards, and its visits beside its target."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact_percent, number, percent
from ladders.figures.shared.walking import WalkerFigure, board_at, readout
from ladders.markov.arrays import ByState
from ladders.markov.mixing import total_variation
from ladders.page.figure import Context, action, view
from ladders.search.landscape import exact
from ladders.search.landscape.boards import (
    BOARDS,
    INDEX,
    Starts,
    means,
    nearby,
    ranking,
    valid_nearby,
)
from ladders.search.landscape.walker import Walker
from ladders.search.landscape.walks import EDGE, Walk
from ladders.search.metropolis import Step
from ladders.words import counted

VIEWS = {"visits": "Visits", "traffic": "Traffic", "lopsided": "Lopsided", "hastings": "Hastings"}
FIRST_BOARD = INDEX[6, 15]
"""Out in the open, where all eight moves are valid."""
SAMPLE_STEPS = 200_000
MOST_A_TICK = 8_000
LAP = 1_000_000
"""A run pauses after every so many steps."""
CHARTED = 15
LEAST_COUNTED = 100
"""A shorter walk has no shares worth reading."""


@dataclass
class Metropolis(WalkerFigure):
    title = "The Metropolis walker"
    pace = 20
    is_random = True

    show: str = view("visits", "What to show", choices=tuple(VIEWS))
    walks: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The reader's own: one for each temperature and proposal, so that a change loses none."""
    runs: int = 0
    linked: float | None = None
    """The temperature of the link that was last followed, until the reader walks."""

    @property
    def walker(self) -> Walker:
        moves = valid_nearby if self.show in ("lopsided", "hastings") else nearby
        return Walker(self.temperature, moves, hastings=self.show == "hastings")

    @property
    def view_in_words(self) -> str:
        proposals = {"lopsided": ", valid proposals only", "hastings": ", Metropolis–Hastings"}
        return super().view_in_words + proposals.get(self.show, "")

    def draw(self) -> Context:
        walker, target = self.walker, exact.boltzmann(self.temperature)
        is_sample = self._shows_sample
        walk = _sample(walker, self.settings.seed) if is_sample else self._own_walk()
        # Made as soon as a view is chosen, so that a drag through its temperature need not wait.
        _sample(replace(walker, temperature=self._sampled_temperature), self.settings.seed)
        step, is_long = walk.last_step(walker), walk.steps >= LEAST_COUNTED
        seen = np.array(walk.visits) / max(walk.steps, 1)
        return {
            "views": VIEWS,
            "walk": walk,
            "is_sample": is_sample,
            "is_long": is_long,
            "has_walked": self._own_walk().steps > 0,
            "here": BOARDS[walk.at],
            "step": step,
            "shows_step": step and not self.running and (walker.hastings or not is_sample),
            "coin": step and step.is_valid and _coin(step.change, self.temperature),
            "target": target,
            "piles": np.array(walk.visits) / max(walk.steps, LEAST_COUNTED),  # Young piles grow.
            "seen": seen,
            "best": exact.best(),
            "limit": self._limit(),
            "misplaced": total_variation(seen, target),
            "readout": readout(f"Its target is {percent(share)}." for share in target.tolist()),
            "shares": None if self.show == "traffic" else self._shares(seen, target),
            "ways": [
                {"mean": means()[a], "share": target[INDEX[a]], "chance": walker.chance(a, b)}
                for a, b in (EDGE, EDGE[::-1])
            ],
            "edge": EDGE,
        }

    def follow_link(self) -> None:
        self.linked, self.running = self.temperature, False

    @action
    def step(self) -> None:
        self.running = False
        step = self._advance(1).last_step(self.walker)
        if step and step.is_valid:
            self.announcement = (
                f"Change {number(step.change)}, chance {number(step.chance)}, "
                f"toss {number(step.toss)}: {'accepted' if step.accepted else 'refused'}."
            )
        else:
            self.announcement = "That board breaks a rule: refused."

    @action
    def tick(self) -> None:
        """Start slowly and gather speed, so that the first piles can be seen to grow."""
        taken = self._own_walk().steps
        if self._advance(min(1 + taken // 2, MOST_A_TICK, LAP - taken % LAP)).steps % LAP == 0:
            self.pause()

    @action
    def pause(self) -> None:
        self.running, walk = False, self._own_walk()
        share = percent(walk.visits[exact.best()] / max(walk.steps, 1))
        self.announcement = f"Of {counted(walk.steps, 'step')}, {share} ended on the best board."

    @action
    def carry(self, place: int) -> None:
        """Put the walker on another board, and keep its count."""
        self._keep(replace(self._own_walk(), at=INDEX[board_at(place)], latest=None))

    @action
    def clear(self) -> None:
        self.running = False
        self._keep(Walk(FIRST_BOARD))

    @property
    def _sampled_temperature(self) -> float:
        return self.linked or float(self.first_view.get("temperature", Metropolis.temperature))

    @property
    def _shows_sample(self) -> bool:
        """A link speaks of a long walk, so a short one of the reader's stands aside for it."""
        if self.temperature != self._sampled_temperature:
            return False
        return self._own_walk().steps < SAMPLE_STEPS if self.linked else self._key not in self.walks

    @property
    def _key(self) -> str:
        walker = self.walker
        return f"{walker.temperature:g} {walker.moves.__name__} {walker.hastings}"

    def _own_walk(self) -> Walk:
        return Walk(**self.walks.get(self._key, {"at": FIRST_BOARD}))

    def _advance(self, steps: int) -> Walk:
        walk = self._own_walk()
        self.runs += 1
        walk.run(self.walker, steps, Random(f"{self.settings.seed} {self.runs}"))
        self._keep(walk)
        return walk

    def _keep(self, walk: Walk) -> None:
        self.walks[self._key], self.linked = vars(walk), None

    def _limit(self) -> ByState | None:
        """Where the visits settle, if that is not the target."""
        return exact.walker_chain(self.walker).stationary if self.show == "lopsided" else None

    def _shares(self, seen: ByState, target: ByState) -> Chart:
        boards, ranks = ranking()[:CHARTED], range(1, CHARTED + 1)
        order = [INDEX[board] for board in boards]
        chart = Chart(
            f"The best {CHARTED}",
            Axis("Rank", 0.4, CHARTED + 0.6, at=(1, 5, 10, 15)),
            Axis("Share of steps", 0, min(round_up(1.1 * target.max()), 1), compact_percent),
            f"The best board has {percent(seen[order[0]])} of the visits, "
            f"and its target is {percent(target.max())}.",
        )
        chart.bars(ranks, seen[order], "simulated", "Visits")
        chart.faint_line(ranks, target[order], "exact")
        chart.dots(ranks, target[order], "exact", "Target")
        columns = {"Visits": seen, "Target": target}
        if (limit := self._limit()) is not None:
            columns["Limit"] = limit
            chart.line(ranks, limit[order], "ink", "Limit", dashed=True)
        chart.tabulate(
            ranks,
            target[order],
            {"Rank": ranks, "Turns": [number(means()[board]) for board in boards]}
            | {name: [percent(s, 2) for s in shares[order]] for name, shares in columns.items()},
        )
        return chart


def _coin(change: float, temperature: float) -> str:
    """exp(−Δ/τ), which a steep step downhill makes too long to write."""
    coin = math.exp(min(-change / temperature, 5))
    return number(coin) if coin < 100 else "over 100"


@lru_cache(maxsize=8)
def _sample(walker: Walker, seed: int) -> Walk:
    """A long run for a reader who presses nothing. It stops on a step uphill, to show one."""
    walk, rng = Walk(FIRST_BOARD), Random(seed)
    walk.run(walker, SAMPLE_STEPS, rng)
    while not _is_telling(walk.last_step(walker), walker):
        walk.run(walker, 1, rng)
    return walk


def _is_telling(step: Step[Starts] | None, walker: Walker) -> bool:
    """Whether a step went uphill on a toss, with a ratio other than 1 if its walker uses one."""
    if not (step and step.accepted and step.chance < 0.9 and step.change > 0):
        return False
    return not walker.hastings or len(walker.moves(step.board)) != len(walker.moves(step.proposal))
