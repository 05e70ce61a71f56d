"""Five ways to search the full board, each with a few independent chains.

The chains live in this figure's memory, but other workers advance them: see `next_slice` and
site/figures/search/search.ts. A tick only draws them as they stand.
"""

from dataclasses import dataclass, field
from typing import ClassVar

from ladders.analysis.answers import race
from ladders.analysis.chain import chain
from ladders.drawing.numbers import number
from ladders.errors import GameError, whole_number
from ladders.figures.search.traces import traces
from ladders.figures.search.trials import Outcome, Trial, new_trial, outcomes
from ladders.figures.shared.effects import RARELY
from ladders.figures.shared.pinned import other_rules
from ladders.figures.shared.puzzle import (
    PuzzleFigure,
    describe_problem,
    find_to_query,
    problem_to_query,
)
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.figure import Context, Download, action, view
from ladders.search.methods import CHAINS, METHODS
from ladders.search.placement import MAX_TARGET, Problem
from ladders.search.result import SearchResult
from ladders.search.stored import PROBLEM
from ladders.words import counted, listed


@dataclass
class Search(PuzzleFigure):
    title = "The search"
    own_preset = "course"
    pace = 160  # Drawing takes time from the search, where cores are few.
    files: ClassVar = {"save_trace": "The trace (CSV)"}

    method: str = view("tuned", "The method", choices=tuple(METHODS))
    goal: str = view("shortest", "The goal", choices=("shortest", "rounds", "target"))
    target: int = view(20, "The target", within=(1, MAX_TARGET))
    shared_ends: bool = view(False, "Shared ends")

    trials: list[Trial] = field(default_factory=list)
    """The last is the one that runs."""
    starts: int = 0
    """Counts the starts, so that the workers know when to take up the last trial."""
    played: dict[str, dict[str, str]] = field(default_factory=dict)
    """The game that was searched, by the link to each found board that the page has taken."""

    @property
    def puzzle(self) -> Game:
        return PROBLEM.game if self.board == "course" else self._game_before_playing()

    @property
    def problem(self) -> Problem:
        target = self.target if self.goal == "target" else None
        players = self.settings.players if self.goal == "rounds" else 1
        return Problem(self.puzzle, self.shared_ends, target, players)

    @property
    def trial(self) -> Trial | None:
        """The reader's trial of this problem, method and seed, if there is one."""
        wanted = problem_to_query(self.problem), self.method, self.settings.seed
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
    def own_game(self) -> str:
        return "" if self.board == "page" else "the course game"

    @property
    def follows(self) -> tuple[str, ...]:
        return ("seed", "players") if self.goal == "rounds" else ("seed",)

    @property
    def embed_link(self) -> dict[str, str] | None:
        has_played = self.board == "page" and self.puzzle != self.game
        return self.link_to(self.puzzle) if has_played else None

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
        has_found = self.method in latest and result.found and result.has_begun
        remarks = [_agreement(result), *result.caveats, *self._as_played(best)]
        if has_found and problem.players > 1:
            remarks.append(f"One player alone would need {number(result.mean)} turns.")
        return {
            "obstacle": "",
            "methods": METHODS,
            "latest": latest,
            "shown": shown,
            "has_found": has_found,
            "traces": traces(shown, others, latest),
            "best": best,
            "used": [s for s, _ in best.board.jumps if chain(best).landings[s] >= RARELY],
            "remarks": remarks,
            "lacking": other_rules(best, self.game) if self._is_played(best) else [],
            "to_send": find_to_query(problem, result.best_run.best, _source(shown)),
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
        best = number(self.shown.result.mean_rounds, 4)
        self.announcement = f"Paused. The best mean found is {best}."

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
        if self.board == "page":
            self.played = self.played | {Settings(game).to_link(): Settings(self.puzzle).to_query()}
        self.running, self.settings = False, self.settings.playing(game)
        self.announcement = "The page now plays this board."

    @action
    def play_its_rules(self) -> None:
        self.settings = self.settings.playing(self.shown.result.game)
        self.announcement = "The page now plays this board by the search’s rules."

    @action
    def save_trace(self) -> None:
        self.download = Download(f"search-{self.method}-trace.csv", self.shown.result.trace_csv())

    def _game_before_playing(self) -> Game:
        searched = self.played.get(Settings(self.game).to_link())
        return self.game if searched is None else Settings.from_query(searched).game

    def _latest(self) -> dict[str, Outcome]:
        """For each method, the reader's trial with the page's seed, or else the newest."""

        def is_current(outcome: Outcome) -> bool:
            return not outcome.is_stored and outcome.seed == self.settings.seed

        ranked = sorted(outcomes(self.problem, self.trials), key=is_current)
        return {outcome.method: outcome for outcome in ranked}

    def _is_played(self, best: Game) -> bool:
        return best.board == self.game.board != self.puzzle.board

    def _as_played(self, best: Game) -> list[str]:
        """That the page plays the found board, and why its mean may differ there."""
        if not self._is_played(best):
            return []
        if best == self.game:
            return ["The page plays this board."]
        mean = race(self.game, self.problem.players).mean_rounds
        ends = chain(self.game).ends
        length = f"takes {number(mean)} {self.problem.unit}" if ends else "is not sure to end"
        rules = listed(other_rules(self.game, best))
        return [f"The page plays this board, but with its own rules ({rules}), so it {length}."]


def _source(outcome: Outcome) -> str:
    return f"{'a stored' if outcome.is_stored else 'your'} {outcome.method} search"


def _agreement(result: SearchResult) -> str:
    """What each chain has found, and whether that is the same."""
    if not result.has_begun:
        return "This method has not yet searched this problem."
    scored = f"After {counted(result.boards_scored // len(result.runs), 'board')} each"
    if not result.found:
        return f"{scored}, no chain has found a game that is sure to end."
    means = listed([number(mean, 3) for mean in result.bests])
    if result.problem.target:
        count = sum(map(result.problem.is_on_target, result.bests))
        verdicts = {0: "none is on target", 1: "one is on target", CHAINS: "all are on target"}
        verdict = verdicts.get(count, f"{count} are on target")
    else:
        count = result.agreeing(result.bests)
        verdicts = {1: "they disagree", CHAINS: "they all agree"}
        verdict = verdicts.get(count, f"{count} agree on the best")
    return f"{scored}, the chains have found {means}: {verdict}."
