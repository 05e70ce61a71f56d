"""The exact distribution of a game's length, over a simulation, and what a cut-off leaves out."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from ladders.analysis.answers import distribution, shortest_game
from ladders.analysis.chain import chain
from ladders.analysis.cut_sum import cut_sum
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact_percent, number, percent, rough, whole
from ladders.figures.shared.bins import Bins, horizon, sample, shared_horizon
from ladders.figures.shared.pinned import ComparingFigure, PinnedGame
from ladders.game.rules import Game
from ladders.markov.arrays import Curve
from ladders.markov.chain import Chain
from ladders.markov.tally import Tally
from ladders.page.figure import Context, Download, action, view
from ladders.words import counted, label

UNMOVED = -1
LEAST_REACH = 300
"""In turns. The cut-off goes at least this far, and at least twice as far as the chart."""
FEW_BINS = 45
QUARTERS = (0, 0.25, 0.5, 0.75, 1)


@dataclass
class Distribution(ComparingFigure):
    is_random = True
    takes_chain = True
    files: ClassVar = {"save_table": "The distribution (CSV)"}

    cut: float = view(UNMOVED, "The cut-off", within=(0, 1e300))

    @property
    def subject(self) -> Game | Chain:
        return self.game if self.of is None else self.of

    @property
    def title(self) -> str:  # type: ignore[override]
        return "The length of a game" if self.of is None else "The time to absorption"

    @property
    def own_game(self) -> str:
        return "" if self.of is None else "its own chain"

    @property
    def rules(self) -> str:
        if self.of is None:
            return super().rules
        states = self.of.states
        return f"A chain of {counted(len(states), 'state')}, from {label(states[self.of.start])}"

    @property
    def pin(self) -> PinnedGame | None:
        return super().pin if self.of is None else None

    @property
    def charted_turns(self) -> int:
        return shared_horizon(self.subject, self.pin.game if self.pin else self.subject)

    @property
    def reach(self) -> int:
        return max(2 * self.charted_turns, LEAST_REACH)

    @property
    def last_counted(self) -> int:
        if self.cut == UNMOVED:
            return 2 * horizon(self.subject) // 3
        return min(int(self.cut), self.reach)

    @property
    def view_in_words(self) -> str:
        return f"the sum cut off after turn {whole(self.last_counted)}"

    def draw(self) -> Context:
        game, pin, tally = self.subject, self.pin, sample(self.subject, self.settings.seed)
        bins, cut = Bins.up_to(self.charted_turns, tally), self.last_counted
        return {
            "solved": chain(game),
            "tally": tally,
            "step": bins.width,
            "reach": self.reach,
            "cut": cut,
            "cut_sum": cut_sum(game, cut),
            "left_out": distribution(game).at([cut])[1][0],
            "quickest": shortest_game(game),
            "chances": _chances(game, tally, bins, pin),
        }

    @action
    def save_table(self) -> None:
        from ladders.analysis.tables import distribution_csv  # Kept off the start-up path.

        self.download = Download("distribution.csv", distribution_csv(self.subject))


@lru_cache(maxsize=1)  # Dragging the cut-off does not draw it again.
def _chances(game: Game | Chain, tally: Tally, bins: Bins, pin: PinnedGame | None) -> Chart:
    exact, simulated = bins.chances(game), bins.counts(tally) / max(tally.games, 1)
    pinned = bins.chances(pin.game) if pin else exact
    top = 1.4 * max(exact.max(), simulated.max(), pinned.max()) or 1  # With room for landmarks.
    chance = Axis(bins.per_bar("Chance"), 0, top, compact_percent, at=None if top < 1 else QUARTERS)
    chart = Chart("The chance of each length", bins.axis(), chance)
    columns = {"Turns": bins.labels, "Exact": _percents(exact, 3)}
    if tally.games:
        legend = f"{tally.games:,} simulated games"
        chart.bars(bins.centres, simulated, "simulated", legend, width=0.84 * bins.width)
        columns["Simulated"] = _percents(simulated, 2)
    chart.line(bins.centres, exact, "exact", "Exact")
    if bins.count <= FEW_BINS:
        chart.dots(bins.centres, exact, "exact")
    _add_landmarks(chart, game)
    if pin:
        chart.line(bins.centres, pinned, "quiet", pin.label, dashed=True)
        chart.landmark(mean := chain(pin.game).mean, f"pinned mean {_brief(mean, 2)}")
        columns["Pinned"] = _percents(pinned, 3)
    columns["Home by then"] = _percents(bins.finished(game), 1)
    chart.tabulate(bins.centres, exact, columns)
    return chart


def _add_landmarks(chart: Chart, game: Game | Chain) -> None:
    lengths, quickest, mean = distribution(game), shortest_game(game), chain(game).mean
    turns = {
        "shortest": quickest.turns if quickest else None,
        "mode": lengths.mode,
        "median": lengths.median,
    }
    known = {name: turn for name, turn in turns.items() if turn is not None}
    for name, turn in known.items():
        chart.landmark(turn, f"{name} {_brief(turn)}", "exact")
    chart.landmark(mean, f"mean {_brief(mean, 2)}", "mean")
    told = [f"{name} {whole(turn)}" for name, turn in known.items()]
    chart.summary = f"In turns: {', '.join([*told, f'mean {number(mean)}'])}."


def _brief(turns: float, digits: int = 0) -> str:
    """Short enough for a landmark: 39.23, or 1.23B."""
    return rough(turns, 3) if 1e4 <= turns < math.inf else number(turns, digits)


def _percents(chances: Curve, digits: int) -> list[str]:
    return [percent(chance, digits) for chance in chances.tolist()]
