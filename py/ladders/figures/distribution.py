"""The exact distribution of a game's length, over a simulation, and what a cut-off leaves out."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

import numpy as np

from ladders.analysis.answers import distribution, shortest_game
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact, compact_percent, number, percent, whole
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.markov.arrays import Curve
from ladders.markov.tally import Tally
from ladders.views.bins import Bins, horizon, sample
from ladders.views.figure import Context, Download, Figure, action

UNMOVED = -1
FEW_BINS = 45
QUARTERS = (0, 0.25, 0.5, 0.75, 1)


@dataclass
class Distribution(Figure):
    title = "The length of a game"
    is_random = True
    files: ClassVar = {"save_table": "The distribution (CSV)"}

    cut_off: float = field(default=UNMOVED, metadata={"label": "The cut-off", "range": (0, 1e300)})
    route_shown: bool = False

    def draw(self) -> Context:
        game, tally = self.game, sample(self.game, self.settings.seed)
        bins = Bins.up_to(horizon(game), tally)
        wanted = 2 * bins.count // 3 if self.cut_off == UNMOVED else int(self.cut_off / bins.width)
        last_bin = min(wanted, bins.count - 1)
        cut = bins.lasts[last_bin]
        return {
            "alone": chain(game),
            "tally": tally,
            "bins": bins,
            "last_bin": last_bin,
            "cut": cut,
            "cut_sum": cut_sum(game, cut),
            "left_out": distribution(game).at([cut])[1][0],
            "quickest": shortest_game(game),
            "chances": _chances(game, tally, bins),
            "cumulative": _cumulative(game, tally, bins),
        }

    def follow(self, previous: Settings) -> None:
        if previous.game != self.game:
            self.cut_off = UNMOVED

    @action
    def save_table(self) -> None:
        from ladders.analysis.tables import distribution_csv  # Kept off the start-up path.

        self.download = Download("distribution.csv", distribution_csv(self.game))


def cut_sum(game: Game, cut: int) -> float:
    """Σ n · P(T = n) for n up to `cut`: the mean, as a program that stops there would have it."""
    lengths, alone = distribution(game), chain(game)
    if cut <= lengths.cut or lengths.is_listed:
        listed = lengths.pmf[: cut + 1]
        return float(listed @ np.arange(len(listed)))
    # Too many terms to add. Each game left out has had `cut` turns, and has its own still to come.
    where = alone.dense.leap(alone.only_on(alone.start), cut)
    left_out = where @ (float(cut) * alone.finishing_ever + alone.turns_to_finish)
    return max(float(alone.turns_to_finish[alone.start] - left_out), 0)


# The charts do not depend on the cut-off, so dragging it draws neither again.


@lru_cache(maxsize=1)
def _chances(game: Game, tally: Tally, bins: Bins) -> Chart:
    exact, simulated = bins.chances(game), bins.counts(tally) / max(tally.games, 1)
    top = 1.4 * max(exact.max(), simulated.max()) or 1  # With room for the landmarks' labels.
    chance = Axis(bins.per_bar("Chance"), 0, top, compact_percent, at=None if top < 1 else QUARTERS)
    chart = Chart("The chance of each length", bins.axis(), chance)
    columns = {"Turns": bins.labels, "Exact": _percents(exact, 3)}
    if tally.games:
        label = f"{tally.games:,} simulated games"
        chart.bars(bins.centres, simulated, "simulated", label, width=0.84 * bins.width)
        columns["Simulated"] = _percents(simulated, 2)
    chart.line(bins.centres, exact, "exact", "Exact")
    if bins.count <= FEW_BINS:
        chart.dots(bins.centres, exact, "exact")
    _add_landmarks(chart, game)
    chart.tabulate(bins.centres, exact, columns)
    return chart


def _add_landmarks(chart: Chart, game: Game) -> None:
    lengths, quickest, mean = distribution(game), shortest_game(game), chain(game).mean
    turns = {
        "shortest": quickest.turns if quickest else None,
        "mode": lengths.mode,
        "median": lengths.median,
    }
    known = {name: turn for name, turn in turns.items() if turn is not None}
    for name, turn in known.items():
        chart.landmark(turn, f"{name} {_brief(turn)}")
    if chain(game).ends:
        chart.landmark(mean, f"mean {_brief(mean, 2)}", "mean")
    told = [f"{name} {whole(turn)}" for name, turn in known.items()]
    chart.summary = f"In turns: {', '.join([*told, f'mean {number(mean)}'])}."


@lru_cache(maxsize=1)
def _cumulative(game: Game, tally: Tally, bins: Bins) -> Chart:
    exact, turns = bins.finished(game), np.array(bins.lasts, float)
    chance = Axis("Chance", 0, 1, compact_percent, at=QUARTERS)
    chart = Chart("The chance of being home by then", bins.axis(), chance)
    chart.summary = f"By turn {whole(turns[-1])}, {percent(exact[-1])} of games are over."
    columns = {"By turn": list(map(whole, bins.lasts)), "Exact": _percents(exact, 2)}
    if tally.games:
        simulated = bins.counts(tally).cumsum() / tally.games
        chart.band(turns, 0, simulated, "simulated")
        columns["Simulated"] = _percents(simulated, 2)
    chart.line(turns, exact, "exact")
    if (median := distribution(game).median) is not None:
        chart.landmark(median, f"median {_brief(median)}")
    chart.tabulate(turns, exact, columns)
    return chart


def _brief(turns: float, digits: int = 0) -> str:
    """Short enough for a landmark: 39.23, or 1.23B."""
    return number(turns, digits) if turns < 10_000 else compact(float(f"{turns:.3g}"))


def _percents(chances: Curve, digits: int) -> list[str]:
    return [percent(chance, digits) for chance in chances.tolist()]
