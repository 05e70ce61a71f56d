"""How long a walker must walk: to forget where it started, and to find the best board."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact, compact_percent, number, rough, whole
from ladders.drawing.shading import shade
from ladders.errors import whole_number
from ladders.figures.shared.walking import TEMPERATURES, WalkerFigure, board_at, readout
from ladders.markov.mixing import MIXED, total_variation
from ladders.page.figure import Context, action, view
from ladders.search.landscape import exact
from ladders.search.landscape.boards import BOARDS, INDEX
from ladders.search.landscape.walker import Walker
from ladders.words import counted

VIEWS = {"burn-in": "Forgetting the start", "hitting": "Finding the best"}
STEPS = (*range(10), *(n * 10**k for k in range(4) for n in (10, 15, 20, 30, 40, 50, 70)), 100_000)
"""The slider's stops."""
SHARES = Axis("or more", 0.0004, 0.1, compact_percent, log=True)


@dataclass
class Mixing(WalkerFigure):
    title = "How long it takes"
    pace = 1000
    """A reader who pauses for less is still moving the slider, and would wait behind a tick."""

    show: str = view("burn-in", "What to show", choices=tuple(VIEWS))
    steps: int = view(30, "The number of steps", within=(0, STEPS[-1]))
    origin: int = view(len(BOARDS), "The starting board", within=(1, len(BOARDS)))
    """Boards are numbered along the map's rows, from its bottom left."""

    @property
    def view_in_words(self) -> str:
        crowd = f", {counted(self.steps, 'step')} from board {self.origin}"
        return super().view_in_words + crowd * (self.show == "burn-in")

    def draw(self) -> Context:
        solved = exact.walker_chain(Walker(self.temperature))
        shown = self._burn_in() if self.show == "burn-in" else self._hitting(solved)
        return {"views": VIEWS, "stops": STEPS, "hitting_time": solved.hitting_time} | shown

    @action
    def heat(self, stop: str) -> None:
        """The mixing time is slow to find, so it waits for a tick, when the slider has rested."""
        super().heat(stop)
        self.running = self.show == "burn-in"

    @action
    def scrub(self, stop: str) -> None:
        self.steps = STEPS[whole_number(stop, "The stop", 0, len(STEPS) - 1)]

    @action
    def set_out(self, place: int) -> None:
        self.origin = 1 + INDEX[board_at(place)]

    def _burn_in(self) -> Context:
        origin, stops = BOARDS[self.origin - 1], tuple(sorted({*STEPS, self.steps}))
        crowds, target = _crowds(self.temperature, origin, stops), exact.boltzmann(self.temperature)
        distances = [total_variation(crowd, target) for crowd in crowds]
        now = stops.index(self.steps)
        chart = Chart(
            "Distance from the target",
            Axis("Steps", 1, STEPS[-1], log=True),
            Axis("Total variation", 0, 1, compact_percent, at=(0, MIXED, 0.5, 0.75, 1)),
            f"It falls from {_percent(distances[0])}, and is now {_percent(distances[now])}.",
        )
        chart.line((1, STEPS[-1]), MIXED, "quiet", dashed=True)
        chart.note(1, MIXED - 0.16, "mixed", "quiet")
        chart.line(stops, distances, "exact")
        chart.dots([self.steps], [distances[now]], "exact", large=True)
        columns = {"Steps": [*map(whole, stops)], "Distance": [*map(_percent, distances)]}
        chart.tabulate(stops, distances, columns)
        return {
            "curve": chart,
            "shading": shade(crowds[now].round(4), SHARES),
            "readout": readout(f"{_percent(share)} are here." for share in crowds[now].tolist()),
            "origin": origin,
            "mixing_time": None if self.running else _mixing_time(self.temperature),
            "distance": _percent(distances[now]),
        }

    def _hitting(self, solved: exact.WalkerChain) -> Context:
        stops = sorted({*TEMPERATURES, self.temperature})
        times = [exact.walker_chain(Walker(stop)).hitting_time for stop in stops]
        least = int(np.argmin(times))
        chart = Chart(
            "Time to the best board",
            Axis("Temperature", stops[0], stops[-1], log=True, at=(0.05, 0.2, 1, 5)),
            Axis("Mean steps", 200, 10_000, log=True, at=(200, 500, 1000, 2000, 5000)),
            f"It is least, {whole(times[least])} steps, near {compact(stops[least])}.",
        )
        chart.line(stops, times, "exact")
        chart.landmark(stops[least], f"quickest: {compact(stops[least])}")
        chart.dots([self.temperature], [solved.hitting_time], "exact", large=True)
        columns = {"Temperature": [*map(compact, stops)], "Steps": [*map(number, times)]}
        chart.tabulate(stops, times, columns)
        left = solved.steps_to_best
        return {
            "curve": chart,
            "shading": shade(left, Axis("steps", 0, left.max(), rough)),
            "readout": readout(f"The best is {whole(n)} steps away." for n in left.tolist()),
            "origin": None,
        }


_crowds = lru_cache(maxsize=len(TEMPERATURES))(exact.crowds)


@lru_cache(maxsize=len(TEMPERATURES))
def _mixing_time(temperature: float) -> int:
    return exact.walker_chain(Walker(temperature)).mixing_time()


def _percent(share: float) -> str:
    """Plainly rounded, since these shares are not exact enough to tell tiny from impossible."""
    return number(100 * share, 1) + "%"
