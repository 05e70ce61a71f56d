"""Several players: how long they take, which seat wins, who is ahead, and a wrong formula."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from ladders.analysis.answers import distribution, race
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis, round_step
from ladders.drawing.chart import Chart
from ladders.drawing.numbers import (
    compact,
    compact_percent,
    number,
    percent,
    power_of_ten,
    scientific,
    signed,
    whole,
)
from ladders.figures.players.duel import Duel
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.markov.races import still_playing, tempting_finishing_round, tempting_total
from ladders.views.bins import Bins, horizon
from ladders.views.figure import Context, Figure
from ladders.words import counted

COUNTS = (range(1, 9), range(1, 21), (1, 2, 3, 5, *range(10, 101, 10)))
"""The numbers of players to chart: the first of these that reaches the page's."""

MOST_LABELLED_SEATS = 5
TINY_CHANCE = 1e-4
UNMOVED = -1


@dataclass
class Players(Figure):
    title = "More players"

    duel_shown: bool = False
    yours: int = UNMOVED
    theirs: int = UNMOVED

    @property
    def rules(self) -> str:
        return f"{super().rules}, {counted(self.settings.players, 'player')}"

    def draw(self) -> Context:
        game, players = self.game, self.settings.players
        counts = sorted({players, *next(counts for counts in COUNTS if players <= counts[-1])})
        by_count = _lengths if chain(game).ends else _chances_of_a_winner
        return {
            "alone": chain(game),
            "race": race(game, players),
            "by_count": by_count(game, counts, players),
            "seats": _seats(game, players),
            "formulas": _formulas(game, players),
            "tempting_total": tempting_total(chain(game), players),
            "duel": self._duel() if self.duel_shown else None,
        }

    def follow(self, previous: Settings) -> None:
        if previous.game.board != self.game.board:
            self.yours = self.theirs = UNMOVED

    def _duel(self) -> Duel:
        upset = Duel.upset(self.game)
        last = self.game.board.size - 1
        yours = upset.yours if self.yours == UNMOVED else min(self.yours, last)
        theirs = upset.theirs if self.theirs == UNMOVED else min(self.theirs, last)
        return Duel(self.game, yours, theirs)


def _counting_axis(label: str, last: int, margin: float = 0) -> Axis:
    step = 1 if last <= COUNTS[0][-1] else int(round_step(last / 5))
    return Axis(label, 1 - margin, last + margin, at=sorted({1, *range(step, last + 1, step)}))


def _lengths(game: Game, counts: list[int], players: int) -> Chart:
    races, ours = [race(game, count) for count in counts], race(game, players)
    rounds, turns = [each.mean_rounds for each in races], [each.mean_turns for each in races]
    chart = Chart(
        "How long", _counting_axis("Players", counts[-1]), Axis("Mean", 0, 1.1 * max(turns))
    )
    chart.summary = (
        f"From 1 player to {counts[-1]}, the rounds go from {number(rounds[0])} to "
        f"{number(rounds[-1])}, and the turns in all to {number(turns[-1])}."
    )
    chart.line(counts, turns, "ink", "Turns in all", dashed=True)
    chart.dots(counts, turns, "ink")
    chart.dots([players], [ours.mean_turns], "ink", large=True)
    chart.line(counts, rounds, "mean", "Rounds")
    chart.dots(counts, rounds, "mean")
    chart.dots([players], [ours.mean_rounds], "mean", large=True)
    columns = {
        "Players": list(map(str, counts)),
        "Rounds": list(map(number, rounds)),
        "Turns in all": list(map(number, turns)),
    }
    chart.tabulate(counts, rounds, columns)
    return chart


def _chances_of_a_winner(game: Game, counts: list[int], players: int) -> Chart:
    """What stands in for the means when they are infinite."""
    chances = [race(game, count).finish_probability for count in counts]
    chart = Chart(
        "Does anybody win?",
        _counting_axis("Players", counts[-1]),
        Axis("Chance", 0, 1, compact_percent),
    )
    chart.summary = f"From {percent(chances[0])} alone to {percent(chances[-1])} with {counts[-1]}."
    chart.line(counts, chances, "exact")
    chart.dots(counts, chances, "exact")
    chart.dots([players], [chances[counts.index(players)]], "exact", large=True)
    columns = {"Players": list(map(str, counts)), "Somebody wins": list(map(percent, chances))}
    chart.tabulate(counts, chances, columns)
    return chart


def _seats(game: Game, players: int) -> Chart:
    """Bars from an equal share, since the seats differ too little to tell apart from 0."""
    wins, seats = np.array(race(game, players).win_probability), range(1, players + 1)
    edges = (100 * (wins - wins.mean())).round(9)
    reach = 1.5 * abs(edges).max() or 1
    chart = Chart(
        "Who wins",
        _counting_axis("Seat", players, margin=0.6),
        Axis("Percentage points above an equal share", -reach, reach),
        f"The first seat wins {percent(wins[0], 2)} of games, and the last {percent(wins[-1], 2)}.",
    )
    chart.bars(seats, edges, "exact", width=0.6)
    chart.line([chart.x.low, chart.x.high], 0, "quiet", f"Equal: {percent(wins.mean())}", True)
    for seat in seats if players <= MOST_LABELLED_SEATS else (1, players):
        chart.note(
            seat, max(edges[seat - 1], 0), percent(wins[seat - 1], 2 if players < 4 else 1), "exact"
        )
    columns = {
        "Seat": list(map(str, seats)),
        "Wins": [percent(chance, 3) for chance in wins.tolist()],
        "Points above equal": [signed(edge, 3) for edge in edges.tolist()],
    }
    chart.tabulate(seats, edges, columns)
    return chart


@lru_cache(maxsize=1)
def _formulas(game: Game, players: int) -> Chart:
    # Nearly every race is over by the time this share of lone players would be home.
    rounds = Bins.up_to(horizon(game, 1 - 0.01 ** (1 / players))).firsts
    pmf, survival = distribution(game).at(rounds)
    right = still_playing(np.minimum(survival + pmf, 1), players) - still_playing(survival, players)
    wrong = tempting_finishing_round(pmf, survival, players)
    at = np.array(rounds, float)
    title = "The round in which the game ends"
    chart = Chart(title, Axis("Round", 0, at[-1], whole=True), _chance_axis(float(right.max())))
    chart.summary = (
        f"The tempting chances add up to {number(tempting_total(chain(game), players), 3)}."
    )
    chart.band(at, wrong, right, "exact")
    chart.line(at, right, "exact", "Right")
    chart.line(at, wrong, "ink", "Tempting", dashed=True)
    written = scientific if right.max() < TINY_CHANCE else partial(percent, digits=3)
    columns = {
        "Round": list(map(whole, rounds)),
        "Right": list(map(written, right.tolist())),
        "Tempting": list(map(written, wrong.tolist())),
    }
    chart.tabulate(at, right, columns)
    return chart


def _chance_axis(peak: float) -> Axis:
    """In a very long game every round is unlikely, and percentages would not fit beside it."""
    if not 0 < peak < TINY_CHANCE:
        return Axis("Chance", 0, min(1.1 * peak, 1) or 1, compact_percent)
    power = math.floor(math.log10(peak))
    label = f"Chance, in units of {power_of_ten(power)}"
    return Axis(label, 0, 1.1 * peak, lambda chance: compact(chance / 10.0**power))
