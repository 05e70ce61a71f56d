"""Several players: the round in which their game ends, and which seat wins."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ladders.analysis.answers import distribution, race
from ladders.analysis.chain import chain
from ladders.analysis.tempting import tempting_finishing_round, tempting_total
from ladders.drawing.axis import Axis, round_step
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import compact_percent, number, percent, signed
from ladders.figures.shared.bins import Bins, shared_horizon
from ladders.figures.shared.pinned import ComparingFigure
from ladders.game.rules import Game
from ladders.markov.arrays import Curve
from ladders.markov.races import still_playing
from ladders.page.figure import Context, view
from ladders.words import counted

FEW_SEATS = 8
"""So many seats each get a tick."""
MOST_LABELLED_SEATS = 4


@dataclass
class Players(ComparingFigure):
    title = "More players"
    shows_players = True

    tempting: bool = view(False, "Whether the wrong formula is shown")

    @property
    def view_in_words(self) -> str:
        return "with the tempting wrong formula" if self.tempting else ""

    def draw(self) -> Context:
        game, players, pin = self.game, self.settings.players, self.pin
        return {
            "solved": chain(game),
            "race": race(game, players),
            "pinned": race(pin.game, pin.players) if pin else None,
            "rounds": self._rounds(),
            "seats": self._seats(),
            "tempting_total": tempting_total(chain(game), players),
        }

    def _rounds(self) -> Chart:
        game, players, pin = self.game, self.settings.players, self.pin
        bins = Bins.up_to(shared_horizon(game, pin.game if pin else game, 0.95))
        curves = {counted(players, "player"): (ours := _last_round(game, players, bins))}
        curves |= {"1 player": _last_round(game, 1, bins)} if players > 1 else {}
        curves |= {"Pinned": _last_round(pin.game, pin.players, bins)} if pin else {}
        curves |= {"Tempting": _tempting(game, players, bins)} if self.tempting else {}
        top = min(1.15 * max(curve.max() for curve in curves.values()), 1) or 1
        label = bins.per_bar("Chance").replace("turns", "rounds")
        chart = Chart(
            "The round in which the game ends",
            bins.axis("Round"),
            Axis(label, 0, top, compact_percent),
        )
        if players > 1:
            chart.band(bins.centres, 0, curves["1 player"], "exact", "1 player")
        chart.line(bins.centres, ours, "exact", counted(players, "player"))
        if pin:
            chart.line(bins.centres, curves["Pinned"], "quiet", pin.label, dashed=True)
        if self.tempting:
            chart.line(bins.centres, curves["Tempting"], "ink", "Tempting")
        mean = race(game, players).mean_rounds
        chart.landmark(mean, "mean", "mean")
        chart.summary = f"The mean is {number(mean)} rounds, and {number(chain(game).mean)} alone."
        cells = {name: [percent(p, 2) for p in curve.tolist()] for name, curve in curves.items()}
        chart.tabulate(bins.centres, ours, {"Round": bins.labels} | cells)
        return chart

    def _seats(self) -> Chart:
        """Bars from an equal share, since the seats differ too little to tell apart from 0."""
        pin = self.pin
        wins = race(self.game, self.settings.players).win_probability
        pinned = race(pin.game, pin.players).win_probability if pin else ()
        edges, last = _edges(wins), max(len(wins), len(pinned))
        reach = 1.5 * max(abs(edge) for edge in [*edges, *_edges(pinned)]) or 1
        step = 1 if last <= FEW_SEATS else int(round_step(last / 5))
        chart = Chart(
            "Who wins",
            Axis("Seat", 0.4, last + 0.6, at=sorted({1, *range(step, last + 1, step)})),
            Axis("Percentage points above an equal share", -reach, reach),
            f"The first seat wins {percent(wins[0], 2)}, and the last {percent(wins[-1], 2)}.",
        )
        seats = range(1, last + 1)
        chart.bars(seats[: len(wins)], edges, "exact", width=0.6)
        columns = {
            "Seat": list(map(str, seats)),
            "Wins": _padded([percent(chance, 3) for chance in wins], last),
            "Points above equal": _padded([signed(edge, 3) for edge in edges], last),
        }
        if pin:
            beside = np.arange(len(pinned)) + 1.4
            chart.bars(beside, _edges(pinned), "quiet", "Pinned", width=0.16)
            columns["Pinned"] = _padded([percent(chance, 3) for chance in pinned], last)
        for seat in seats[: len(wins)] if last <= MOST_LABELLED_SEATS else {1, len(wins)}:
            chart.note(seat, max(edges[seat - 1], 0), percent(wins[seat - 1], 2), "exact")
        chart.tabulate(seats, edges + [0] * (last - len(wins)), columns)
        return chart


def _last_round(game: Game, players: int, bins: Bins) -> Curve:
    """The chance that the first player to get home does so in each bin."""
    _, survival = distribution(game).at(bins.lasts)
    return -np.diff(still_playing(survival, players), prepend=1).clip(max=0)


def _tempting(game: Game, players: int, bins: Bins) -> Curve:
    """The wrong formula for each bin, taken at its middle round."""
    middles = [first + bins.width // 2 for first in bins.firsts]
    return float(bins.width) * tempting_finishing_round(*distribution(game).at(middles), players)


def _edges(wins: Sequence[float]) -> list[float]:
    """Each seat's chance less an equal share, in percentage points."""
    return [round(100 * (chance - sum(wins) / len(wins)), 9) for chance in wins]


def _padded(cells: list[str], length: int) -> list[str]:
    return cells + ["—"] * (length - len(cells))
