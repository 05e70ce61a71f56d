"""Where a crowd of players is after n turns: the start's row of Pⁿ, painted on the board."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from markupsafe import Markup

from ladders.analysis.answers import distribution
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.heatmap import Heatmap, Side, written
from ladders.drawing.numbers import compact_percent, percent, scientific, whole
from ladders.drawing.shading import shade
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.game.transitions import BySquare
from ladders.views.bins import horizon
from ladders.views.figure import Context, Figure, action
from ladders.views.templating import render
from ladders.words import counted

SCALE = Axis("or more", 0.0004, 0.1, compact_percent, log=True)
"""From one shade to the next, the share doubles."""
SNAPSHOTS = 1, 3, 10, 30, 100
MOST_STOPS = 150
SINGLE_TURNS = 30
"""However long the game, the slider stops at each of its first turns."""
LAST_TURN = 10**15


@dataclass
class Flow(Figure):
    title = "The crowd"
    pace = 160

    stop: int = field(default=5, metadata={"label": "The slider", "range": (0, MOST_STOPS)})
    """An index into `stops`, which is also the turn unless the game is very long."""
    view: str = "board"

    @property
    def stops(self) -> list[int]:
        return _stops(self.game)

    @property
    def turns(self) -> int:
        return self.stops[min(self.stop, len(self.stops) - 1)]

    def draw(self) -> Context:
        crowd = self._crowd()
        shares = list(map(_share, crowd.tolist()))
        return {
            "crowd": crowd,
            "shading": shade(crowd, SCALE),
            "shares": shares,
            "readout": [
                f"On {square}: {share} of the crowd." for square, share in enumerate(shares)
            ],
            "snapshots": _snapshots(self.game),
            "busiest": int(crowd[:-1].round(12).argmax()) if crowd[:-1].any() else None,
            "finishing": self._finishing(crowd[-1]),
            "power": self._power() if self.view == "matrix" else None,
            "explanation": chain(self.game).explanation,
        }

    def follow(self, previous: Settings) -> None:
        self.stop = min(self.stop, len(self.stops) - 1)

    @action
    def go(self, turns: str) -> None:
        """Move to the stop nearest a turn that was picked on the chart."""
        nearest = np.interp(float(turns), np.array(self.stops, float), range(len(self.stops)))
        self.stop, self.running = round(float(nearest)), False

    @action
    def start(self) -> None:
        """The first press plays from the very start, and so does one at the end."""
        if self.stop == Flow.stop or self.turns == self.stops[-1]:
            self.stop = 0
        self.running = True

    @action
    def pause(self) -> None:
        self.running = False
        self.announcement = self._summary(self._crowd()[-1])

    @action
    def tick(self) -> None:
        self.stop = min(self.stop + 1, len(self.stops) - 1)
        if self.turns == self.stops[-1]:
            self.pause()

    def _crowd(self) -> BySquare:
        alone = chain(self.game)
        if self.turns <= MOST_STOPS:
            return alone.after(self.turns)
        return alone.dense.leap(alone.only_on(alone.start), self.turns)

    def _summary(self, finished: float) -> str:
        return f"After {counted(self.turns, 'turn')}, {percent(finished)} have finished."

    def _finishing(self, finished: float) -> Chart:
        stops = self.stops
        shares = 1 - distribution(self.game).at(stops)[1]
        few_ticks = (0, stops[-1] / 2, stops[-1]) if stops[-1] > 1000 else None  # Long labels.
        turns = Axis("Turns", 0, stops[-1], whole=True, at=few_ticks)
        share = Axis("Share of the crowd", 0, 1, compact_percent, at=(0, 0.5, 1))
        chart = Chart("Finished", turns, share, self._summary(finished))
        so_far = stops.index(self.turns) + 1
        chart.line(stops, shares, "quiet", dashed=True)
        chart.band(stops[:so_far], 0, shares[:so_far], "exact")
        chart.line(stops[:so_far], shares[:so_far], "exact")
        chart.dots([self.turns], [finished], "exact", large=True)
        columns = {
            "Turns": list(map(whole, stops)),
            "Finished": list(map(percent, shares.tolist())),
        }
        chart.tabulate(stops, shares, columns)
        return chart

    def _power(self) -> Heatmap:
        alone = chain(self.game)
        power = alone.dense.leap(np.eye(len(alone.P)), self.turns)
        texts = written(100 * power, where=power >= 1e-5)
        summary = f"Each row is a crowd after {counted(self.turns, 'turn')}, by where it set out."
        return Heatmap(
            "A power of P",
            power,
            texts,
            range(len(power)),
            SCALE,
            summary,
            Side("exact", SCALE.label),
        )


@lru_cache(maxsize=2)
def _stops(game: Game) -> list[int]:
    """The turns that the slider offers, up to when nearly all who will finish have."""
    can_finish = chain(game).finish_probability > 0
    last = min(horizon(game, 0.99) if can_finish else 100, LAST_TURN)
    if last <= MOST_STOPS:
        return list(range(last + 1))
    stride = -(-last // 100)
    return sorted({*range(SINGLE_TURNS), *range(0, last, stride), last})


@lru_cache(maxsize=2)
def _snapshots(game: Game) -> Markup:
    """A few moments side by side, for a reader who does not press Play."""
    crowds = {turns: shade(chain(game).after(turns), SCALE) for turns in SNAPSHOTS}
    return render("parts/snapshots.html", size=game.board.size, crowds=crowds)


def _share(chance: float) -> str:
    return scientific(100 * chance, 1) + "%" if 0 < chance < 1e-4 else percent(chance, 2)
