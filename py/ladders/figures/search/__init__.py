"""Five ways to search the full board, each with a few independent chains.

The chains live in this figure's memory, but other workers advance them: see `next_slice` and
site/figures/search/search.ts. A tick only draws them as they stand.
"""

import json
from dataclasses import dataclass, field
from typing import ClassVar

from ladders.analysis.chain import chain
from ladders.drawing.numbers import number
from ladders.errors import GameError, whole_number
from ladders.figures.search.traces import traces
from ladders.figures.search.trials import Outcome, Trial, new_trial, outcomes
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.search.methods import METHODS
from ladders.search.placement import MAX_TARGET, Problem
from ladders.search.result import SearchResult
from ladders.search.stored import PROBLEM
from ladders.views.effects import RARELY
from ladders.views.figure import Context, Download, action, view
from ladders.views.puzzle import PuzzleFigure, describe_problem, problem_to_json
from ladders.words import counted, listed


@dataclass
class Search(PuzzleFigure):
    title = "The search"
    pace = 160  # Drawing takes time from the search, where cores are few.
    files: ClassVar[dict[str, str]] = {"save_trace": "The trace (CSV)"}

    method: str = view("tuned", "The method", choices=tuple(METHODS))
    goal: str = view("shortest", "The goal", choices=("shortest", "target"))
    target: int = view(20, "The target", within=(1, MAX_TARGET))
    shared_ends: bool = view(False, "Shared ends")

    trials: list[Trial] = field(default_factory=list)
    """The last is the one that runs."""
    starts: int = 0
    """Counts the starts, so that the workers know when to take up the last trial."""
    played: list[dict[str, str]] = field(default_factory=list)
    """The page's game before and after it took a found board. The search keeps to the first."""

    @property
    def puzzle(self) -> Game:
        return PROBLEM.game if self.board == "course" else self._game_before_playing()

    @property
    def problem(self) -> Problem:
        return Problem(
            self.puzzle, self.shared_ends, self.target if self.goal == "target" else None
        )

    @property
    def trial(self) -> Trial | None:
        """The reader's trial of this problem, method and seed, if there is one."""
        wanted = problem_to_json(self.problem), self.method, self.settings.seed
        return next(
            (t for t in self.trials if (t["problem"], t["method"], t["seed"]) == wanted), None
        )

    @property
    def shown(self) -> Outcome:
        """The chosen method's outcome; if it has none, its chains before their first step."""
        if outcome := self._latest().get(self.method):
            return outcome
        runs = METHODS[self.method].new_runs(self.problem, self.settings.seed)
        return Outcome(self.method, SearchResult(self.problem, runs))

    @property
    def rules(self) -> str:
        try:
            shown = self.shown
        except GameError:
            return describe(self.puzzle)
        return f"{describe_problem(self.problem)}; {shown.method}, seed {shown.seed}"

    def draw(self) -> Context:
        try:
            problem, shown = self.problem, self.shown
        except GameError as obstacle:  # Drawn here, so that the controls that remove it remain.
            return {"obstacle": str(obstacle)}
        result, latest = shown.result, self._latest()
        best = result.game if result.found else problem.game_with(problem.first_placement)
        others = [each for each in outcomes(problem, self.trials) if each != shown]
        return {
            "obstacle": "",
            "methods": METHODS,
            "latest": latest,
            "shown": shown,
            "has_found": self.method in latest and result.found,
            "traces": traces(shown, others, latest),
            "best": best,
            "used": [s for s, _ in best.board.jumps if chain(best).landings[s] >= RARELY],
            "remarks": [_agreement(result), *problem.caveats(result.mean), *self._as_played(best)],
            "find": json.dumps([problem_to_json(problem), result.best_run.best, _source(shown)]),
        }

    @action
    def start(self) -> None:
        trial = self.trial or new_trial(self.problem, self.method, self.settings.seed)
        self.trials = [*(other for other in self.trials if other is not trial), trial]
        self.running, self.starts, self.announcement = True, self.starts + 1, "Searching."

    @action
    def tick(self) -> None:
        """The search has no end of its own, and goes on with whatever the reader has chosen."""
        if self.trial is not self.trials[-1]:
            self.start()

    @action
    def pause(self) -> None:
        self.running = False
        self.announcement = f"Paused. The best mean found is {number(self.shown.result.mean, 4)}."

    @action
    def clear(self) -> None:
        cleared = self.trial
        self.running, self.trials = False, [each for each in self.trials if each is not cleared]

    @action
    def aim(self, turns: str) -> None:
        self.goal, self.target = "target", whole_number(turns, "The target", 1, MAX_TARGET)

    @action
    def play_it(self) -> None:
        """Only the board changes: the page keeps its spinner and rules."""
        game = self.game.replace(board=self.shown.result.game.board)
        self.played = [Settings(each).to_query() for each in (self._game_before_playing(), game)]
        self.running, self.settings = False, self.settings.playing(game)
        self.announcement = "The page now plays this board."

    @action
    def save_trace(self) -> None:
        self.download = Download(f"search-{self.method}-trace.csv", self.shown.result.trace_csv())

    def _game_before_playing(self) -> Game:
        if self.played and self.played[1] == Settings(self.game).to_query():
            return Settings.from_query(self.played[0]).game
        return self.game

    def _latest(self) -> dict[str, Outcome]:
        """For each method, the reader's trial with the page's seed, or else the newest."""

        def is_current(outcome: Outcome) -> bool:
            return not outcome.is_stored and outcome.seed == self.settings.seed

        ranked = sorted(outcomes(self.problem, self.trials), key=is_current)
        return {outcome.method: outcome for outcome in ranked}

    def _as_played(self, best: Game) -> list[str]:
        """Why the page's mean differs from the search's, when they show the same board."""
        if best.board != self.game.board or best == self.game:
            return []
        page = chain(self.game)
        length = f"takes {number(page.mean)} turns" if page.ends else "is not sure to end"
        return [f"By the page’s rules, which differ, this board {length}."]


def _source(outcome: Outcome) -> str:
    return f"{'a stored' if outcome.is_stored else 'your'} {outcome.method} search"


def _agreement(result: SearchResult) -> str:
    """What each chain has found, and whether that is the same."""
    if not any(run.steps for run in result.runs):
        return "This method has not yet searched this problem."
    scored = f"After {counted(result.boards_scored // len(result.runs), 'board')} each"
    if not result.found:
        return f"{scored}, no chain has found a game that is sure to end."
    means = listed([number(mean, 3) for mean in result.bests])
    agreeing = result.agreeing(result.bests)
    verdict = {1: "they disagree", len(result.runs): "they all agree"}.get(
        agreeing, f"{agreeing} agree on the best"
    )
    return f"{scored}, the chains have found {means}: {verdict}."
