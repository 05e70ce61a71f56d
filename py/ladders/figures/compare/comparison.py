"""A found board beside its original: their numbers, and what stands out on the found one."""

from functools import cached_property, lru_cache
from itertools import groupby

from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart, Idea
from ladders.drawing.numbers import compact_percent, number, percent
from ladders.game.board import Jump
from ladders.game.rules import Game
from ladders.views.bins import Bins, horizon
from ladders.views.ranking import RARELY, Rank, Ranking, change
from ladders.words import counted

LEAST_WALL = 3
"""A run of jumps with fewer chutes than this is no wall."""
MOST_IN_CLOSE_UP = 10


class Entrant:
    """One of the games being compared."""

    def __init__(self, name: str, game: Game, idea: Idea) -> None:
        self.name, self.game, self.idea = name, game, idea
        self.mean, self.horizon = chain(game).mean, horizon(game, 0.95)
        ranking = Ranking(game)
        self.used = [rank.jump for rank in ranking.ranks if rank.uses >= RARELY]
        self.readout = ranking.readout(_how_often)
        self.wall = wall(self.used)


class Comparison:
    def __init__(self, original: Game, found: Game) -> None:
        self.original = Entrant("The original", original, "quiet")
        self.found = Entrant("Best found", found, "exact")
        self.stripped = Entrant("Without chutes", found.replace(jumps=found.board.ladders), "chute")
        entrants = self.original, self.found, self.stripped
        # The axes allow for all three, so that taking the chutes away does not move them.
        self._bins = Bins.up_to(max(entrant.horizon for entrant in entrants))
        self._chances = {entrant: self._bins.chances(entrant.game) for entrant in entrants}

    @cached_property
    def design(self) -> str:
        """What stands out on the found board."""
        found = self.found
        sentences = self._about_the_wall() if found.wall else ["This board has no wall of chutes."]
        if spare := sum(chute not in found.used for chute in found.game.board.chutes):
            verb = "hides" if spare == 1 else "hide"
            sentences.append(f"And {counted(spare, 'chute')} {verb} where next to nobody goes.")
        return " ".join(sentences)

    @property
    def without_chutes(self) -> str:
        """What taking the found board's chutes away does."""
        if not self.found.game.board.chutes:
            return "This board has no chutes to take away."
        before, after = self.found.mean, self.stripped.mean
        if not (rise := change(before, after)):
            return f"Without its chutes the mean stays at {number(after)}."
        verb, moral = ("rises", "helping") if rise > 0 else ("falls", "in the way")
        digits = 2 if abs(rise) >= 0.01 else 6
        return (
            f"Without its chutes the mean {verb} from {number(before, digits)} to "
            f"{number(after, digits)}. Taken together, they were {moral}."
        )

    def lengths(self, shown: Entrant) -> Chart:
        entrants = list(dict.fromkeys([self.original, self.found, shown]))
        bins, top = self._bins, round_up(max(curve.max() for curve in self._chances.values()))
        means = "; ".join(f"{entrant.name.lower()}, {number(entrant.mean)}" for entrant in entrants)
        axis = Axis(bins.per_bar("Chance"), 0, top, compact_percent)
        chart = Chart("How long a game takes", bins.axis(), axis, f"The mean turns: {means}.")
        for entrant in self.original, shown:
            chart.band(bins.centres, 0, self._chances[entrant], entrant.idea)
        columns = {"Turns": bins.labels}
        for entrant in entrants:
            chances, dashed = self._chances[entrant], entrant is self.stripped
            chart.line(bins.centres, chances, entrant.idea, entrant.name, dashed)
            chart.landmark(entrant.mean, f"mean {number(entrant.mean)}", entrant.idea)
            columns[entrant.name] = [percent(chance, 2) for chance in chances.tolist()]
        chart.tabulate(bins.centres, self._chances[shown], columns)
        return chart

    def _about_the_wall(self) -> list[str]:
        game, jumps = self.found.game, self.found.wall
        ladders = [jump for jump in jumps if jump.kind == "ladder"]
        chutes = [jump for jump in jumps if jump.kind == "chute"]
        parts = counted(len(chutes), "chute") + f" and {counted(len(ladders), 'ladder')}" * bool(
            ladders
        )
        width = ", too wide to spin over" if len(jumps) >= game.spinner.highest else ""
        sentences = [f"On {jumps[0].start}–{jumps[-1].start}, {parts} form a wall{width}."]
        if ladders:
            best = max(ladders, key=lambda ladder: ladder.end)
            if all(game.board.destinations[chute.start] < best.start for chute in chutes):
                sentences.append(f"Each of its chutes throws you back for another try at {best}.")
        return sentences

    @property
    def close_up(self) -> range:
        """The squares of the found board's wall, and a few around it."""
        if not (jumps := self.found.wall):
            return range(0)
        first = max(jumps[0].start - 2, 0)
        return range(first, min(jumps[-1].start + 2, first + MOST_IN_CLOSE_UP))


comparison = lru_cache(maxsize=2)(Comparison)
"""Remembered, since the page's game may change many times while these two stay the same."""


def wall(jumps: list[Jump]) -> list[Jump]:
    """Of the runs of jumps that start side by side, the one with most chutes, if it has enough."""
    runs = groupby(enumerate(sorted(jumps)), key=lambda placed: placed[1].start - placed[0])
    thickest = max(([jump for _, jump in run] for _, run in runs), key=_chutes, default=[])
    return thickest if _chutes(thickest) >= LEAST_WALL else []


def _chutes(jumps: list[Jump]) -> int:
    return sum(jump.kind == "chute" for jump in jumps)


def _how_often(rank: Rank) -> str:
    return (
        f"The {rank.jump.kind} {rank.jump} is taken {number(rank.uses, 3)} times a game. "
        f"Without it, the mean is {number(rank.mean_without)}."
    )
