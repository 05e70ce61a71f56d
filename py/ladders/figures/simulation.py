"""Many games, played by the rules: their histogram, and their running mean."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ladders.analysis.answers import play_on
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import number, whole
from ladders.errors import MAX_SEED, whole_number
from ladders.figures.shared.bins import Bins, horizon, sample
from ladders.game.presets import describe
from ladders.game.settings import Settings
from ladders.markov.arrays import Curve
from ladders.markov.tally import Tally
from ladders.page.figure import Context, Figure, action
from ladders.words import counted

MOST_GAMES = 10_000_000
SLICE_SECONDS = 0.035


@dataclass
class Simulation(Figure):
    title = "Many games"

    played: dict[str, Any] | None = None
    """The reader's tally. Until there is one, the figure shows a sample."""
    target: int = 0
    latest: int | None = None
    """The length of a game that was played by itself."""
    cleared: int = 0
    """How many piles came before this one."""

    @property
    def seed(self) -> int:
        """Each pile takes the next, since the same seed would play the same games."""
        return (self.settings.seed + self.cleared) % (MAX_SEED + 1)

    @property
    def rules(self) -> str:
        return f"{describe(self.game)}, seed {self.seed}"

    @property
    def tally(self) -> Tally:
        if self.played is None:
            return sample(self.game, self.seed)
        return Tally.from_data(self.played)

    def draw(self) -> Context:
        tally = self.tally
        bins = Bins.up_to(horizon(self.game), tally)
        return {
            "tally": tally,
            "solved": chain(self.game),
            "histogram": self._histogram(tally, bins),
            "settling": self._settling(tally),
            "edge": bins.lasts[-1],
            "beyond": tally.finished - int(bins.counts(tally).sum()),
            "most": MOST_GAMES,
        }

    def follow(self, previous: Settings) -> None:
        if not self.settings.spins_like(previous):
            self.running, self.played, self.target, self.latest = False, None, 0, None
            self.cleared = 0

    @action
    def play(self, games: str) -> None:
        """Add so many games to the reader's pile, after any that are still to be played."""
        more = whole_number(games, "The number of games", 1, MOST_GAMES)
        self.played = self.played or Tally(self.seed).to_data()
        ordered = self.target if self.running else self.tally.games
        self.target = min(ordered + more, MOST_GAMES)
        self.tick()

    @action
    def tick(self) -> None:
        before = self.tally
        tally = play_on(self.game, before, self.target, SLICE_SECONDS)
        self.played = tally.to_data()
        single = tally.games - before.games == 1 == tally.finished - before.finished
        self.latest = tally.total - before.total if single else None
        self.running = tally.games < self.target and not tally.stopped
        if not self.running:
            self.announcement = tally.stopped or self._result(tally)

    @action
    def pause(self) -> None:
        self.running, self.announcement = False, f"Stopped. {self._result(self.tally)}"

    @action
    def clear(self) -> None:
        self.cleared += 1
        self.running, self.target, self.latest = False, 0, None
        self.played = Tally(self.seed).to_data()
        self.announcement = f"Cleared. The next pile has seed {self.seed}."

    def _result(self, tally: Tally) -> str:
        latest = f"That game took {counted(self.latest, 'turn')}. " if self.latest else ""
        stuck = f", {tally.stuck:,} cut off" if tally.stuck else ""
        average = f", averaging {number(tally.mean)} turns" if tally.finished else ""
        return f"{latest}{counted(tally.games, 'game')} played{stuck}{average}."

    def _histogram(self, tally: Tally, bins: Bins) -> Chart:
        counts = bins.counts(tally)
        # The top is not a round number, so that the heap holds still while games stream in.
        games = Axis(bins.per_bar("Games"), 0, max(5, 1.15 * counts.max()), whole=True)
        chart = Chart("How long each game took", bins.axis(), games, self._result(tally))
        chart.bars(bins.centres, counts, "simulated", width=0.84 * bins.width)
        if tally.finished:
            chart.summary += f" They took from {tally.shortest:,} to {tally.longest:,} turns."
        if self.latest and self.latest <= bins.lasts[-1]:
            bar = self.latest // bins.width
            chart.bars([bins.centres[bar]], [counts[bar]], "ink", width=0.84 * bins.width)
            chart.note(bins.centres[bar], counts[bar], counted(self.latest, "turn"))
        columns = {"Turns": bins.labels, "Games": [f"{count:,.0f}" for count in counts.tolist()]}
        chart.tabulate(bins.centres, counts, columns)
        return chart

    def _settling(self, tally: Tally) -> Chart:
        games, means = _running_mean(tally)
        mean, deviation = self._aim(tally)
        most = 10 ** math.ceil(math.log10(max(self.target, tally.games, 100)))
        reach = deviation or 1
        turns = Axis(
            "Average turns",
            max(0, means.min(initial=mean - reach) - reach / 10),
            means.max(initial=mean + reach) + reach / 10,
        )
        chart = Chart("The average so far", Axis("Games", 1, most, log=True), turns)
        chart.summary = "No game has finished, so there is no average."
        if mean:
            grid = np.geomspace(1, most, 50)
            errors = 2 * deviation / np.sqrt(grid)
            chart.band(grid, mean - errors, mean + errors, "mean", "± 2 standard errors")
            chart.line([1, most], mean, "mean", dashed=True)
            exact = "exact" if chain(self.game).ends else "exact, among finished games"
            chart.note(most, mean, f"{exact}: {number(mean)}", "mean")
        if tally.finished:
            chart.line(games, means, "simulated")
            chart.dots(games[-1:], means[-1:], "simulated", large=True)
            chart.summary = (
                f"It has reached {number(tally.mean)}; finished games average {number(mean)}."
            )
        columns = {
            "Games": list(map(whole, games.tolist())),
            "Average": [number(average, 3) for average in means.tolist()],
            "Standard error": [number(error, 3) for error in (deviation / games**0.5).tolist()],
        }
        chart.tabulate(games, means, columns)
        return chart

    def _aim(self, tally: Tally) -> tuple[float, float]:
        """The mean and standard deviation of the games that end; zeros if none does."""
        solved = chain(self.game)
        if solved.ends:
            return solved.mean, solved.standard_deviation
        if not solved.finish_probability:
            return 0, 0
        return solved.mean_if_finished, math.sqrt(tally.variance) if tally.finished > 1 else 0


def _running_mean(tally: Tally) -> tuple[Curve, Curve]:
    points = dict(tally.trace) | ({tally.finished: tally.mean} if tally.finished else {})
    return np.array(list(points), float), np.array(list(points.values()), float)
