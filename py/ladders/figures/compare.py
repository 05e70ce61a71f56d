"""How long games take on a found board, against the one whose jumps it rearranges."""

from contextlib import suppress
from dataclasses import dataclass

from ladders.analysis.answers import race
from ladders.analysis.chain import chain
from ladders.drawing.axis import Axis, round_up
from ladders.drawing.chart import Chart, Idea
from ladders.drawing.numbers import compact_percent, number, percent
from ladders.errors import GameError
from ladders.figures.shared.bins import Bins, horizon
from ladders.figures.shared.puzzle import BestBoardFigure
from ladders.figures.shared.three_means import three_means
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.figure import Context, action
from ladders.search.placement import Problem
from ladders.search.run import Run, advance

STEPS = 5_000
"""The length of the search that this figure runs for the page's game."""
SLICE_SECONDS = 0.1
IDEAS: dict[str, Idea] = {"The original": "quiet", "Best found": "exact"}


@dataclass
class Compare(BestBoardFigure):
    title = "Before and after"

    run: str = ""
    """A short search of the page's game, as JSON."""

    @property
    def follows(self) -> tuple[str, ...]:
        return ("seed",)

    @property
    def rules(self) -> str:
        return f"{super().rules}; seed {self.settings.seed}"

    def draw(self) -> Context:
        if self.chosen != "page":
            return self._compared(self.best.problem, self.best.game)
        try:
            problem, run = Problem(self.game), self._search(steps=0)
        except GameError as obstacle:
            return self._drawn([self.game], [str(obstacle)])
        if run.steps and run.best:
            context = self._compared(problem, problem.game_with(run.best))
        else:
            remark = "No placement that is sure to end has turned up." if run.steps else ""
            context = self._drawn([self.game], [remark])
        return context | {"can_search": run.steps < STEPS}

    def follow(self, previous: Settings) -> None:
        if previous.game != self.game:
            self.run = ""
            self.running = self.board == "page"

    def follow_link(self) -> None:
        super().follow_link()
        self.running = self.board == "page"

    @action
    def choose(self, board: str) -> None:
        super().choose(board)
        self.running = board == "page"

    @action
    def tick(self) -> None:
        self.running = False
        with suppress(GameError):  # `draw` says why this game cannot be searched.
            if self.chosen == "page" and self._search(steps=0).steps < STEPS:
                self.run, self.running = self._search(seconds=SLICE_SECONDS).to_json(), True

    def _search(self, **budget: float) -> Run:
        run = Run.from_json(self.run) if self.run else Run(self.settings.seed, log_trace=True)
        return advance(Problem(self.game), run, **budget)

    def _compared(self, problem: Problem, best: Game) -> Context:
        mean = race(best, problem.players).mean_rounds
        remarks = problem.caveats(mean)
        if problem.players > 1:
            remarks.append(
                f"These are one player’s turns. With {problem.players} players, the mean goes "
                f"from {number(problem.own_mean)} rounds to {number(mean)}."
            )
        return self._drawn([problem.game, best], remarks, problem.target)

    def _drawn(self, games: list[Game], remarks: list[str], target: float | None = None) -> Context:
        named = dict(zip(IDEAS, games, strict=False))
        return {
            "curves": _curves(named, target),
            "means": {name: three_means(game, self.settings.seed) for name, game in named.items()},
            "remarks": remarks,
            "can_search": False,
        }


def _curves(games: dict[str, Game], target: float | None) -> Chart:
    bins = Bins.up_to(max(horizon(game, 0.95) for game in games.values()))
    chances = {name: bins.chances(game) for name, game in games.items()}
    means = {name: chain(game).mean for name, game in games.items()}
    top = round_up(max(curve.max() for curve in chances.values()))
    axis = Axis(bins.per_bar("Chance"), 0, top, compact_percent)
    summary = "; ".join(f"{name.lower()}, {number(mean)}" for name, mean in means.items())
    chart = Chart("How long a game takes", bins.axis(), axis, f"The mean turns: {summary}.")
    columns = {"Turns": bins.labels}
    for name, curve in chances.items():
        chart.band(bins.centres, 0, curve, IDEAS[name])
        chart.line(bins.centres, curve, IDEAS[name], name)
        chart.landmark(means[name], f"mean {number(means[name])}", IDEAS[name])
        columns[name] = [percent(chance, 2) for chance in curve.tolist()]
    if target:
        chart.landmark(target, f"target {target:g}", "ink")
    chart.tabulate(bins.centres, [*chances.values()][-1], columns)
    return chart
