"""Metropolis by hand, and then a race between the plain sampler and the tuned one.

The race's chains live in this figure's memory, but other workers advance them: see `next_slice`
and site/figures/search.ts. A tick only draws them as they stand.
"""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar

from ladders.analysis.chain import chain
from ladders.drawing.numbers import number
from ladders.errors import whole_number
from ladders.figures.search import charts
from ladders.figures.search.by_hand import Proposal, nth_proposal
from ladders.game.presets import PRESETS, describe
from ladders.game.settings import Settings
from ladders.search.placement import MAX_TARGET, Placement, Problem
from ladders.search.result import SearchResult
from ladders.search.run import Run, advance
from ladders.search.stored import FOUND_SEED, stored_runs
from ladders.views.figure import Context, Download, Figure, action
from ladders.views.ranking import RARELY

Data = dict[str, Any]

SLICE_SECONDS = 0.03
COURSE: Data = {"game": {"board": "course"}, "shared_ends": False, "target": None}


def next_slice(job: Data, run: Data) -> Data:
    return vars(advance(_problem(json.dumps(job)), Run(**run), seconds=SLICE_SECONDS))


@lru_cache(maxsize=2)
def _problem(job: str) -> Problem:
    parts = json.loads(job)
    return Problem(Settings.from_query(parts.pop("game")).game, **parts)


@dataclass
class Search(Figure):
    title = "The search"
    pace = 160  # Drawing takes time from the search, where cores are few.
    files: ClassVar[dict[str, str]] = {"save_trace": "The trace (CSV)"}

    job: Data = field(default_factory=COURSE.copy)
    """The problem, with its game as a link would hold it."""
    target: int = 20
    """Remembered while the job has no target."""

    temperature: float = field(default=2.0, metadata={"range": (0.1, 10)})
    proposals: int = 1
    starts: Placement | None = None
    """Where the steps by hand have got to."""

    racing: bool = True
    chains: int = 1
    """How many tuned chains to run. The page sets it to suit the device."""
    runs: list[Data] = field(default_factory=list)
    resets: int = 0

    @property
    def problem(self) -> Problem:
        return _problem(json.dumps(self.job))

    @property
    def is_stored(self) -> bool:
        """Whether the race on show is the stored one."""
        return not self.runs and self.job == COURSE

    @property
    def rules(self) -> str:
        goal = f"a mean of {self.target} turns" if self.job["target"] else "the shortest game"
        ends = ", shared ends" if self.job["shared_ends"] else ""
        stored = f" (the stored race: {FOUND_SEED})"
        differs = self.is_stored and self.settings.seed != FOUND_SEED
        seed = f"seed {self.settings.seed}{stored if differs else ''}"
        return f"{describe(self.problem.game)}{ends}; looking for {goal}; {seed}"

    def draw(self) -> Context:
        problem, tuned, plain = self.problem, self._result("tuned"), self._result("plain")
        best = self._result()
        shown = best.game if best.found else problem.game_with(problem.first_placement)
        games = {"found": best.game, "original": problem.game} if best.found else {}
        return {
            "proposal": self._proposal(),
            "tuned": tuned,
            "plain": plain,
            "best": best,
            "best_board": shown.board,
            "reached": [s for s, _ in shown.board.jumps if chain(shown).landings[s] >= RARELY],
            "to_compare": json.dumps({key: Settings(g).to_query() for key, g in games.items()}),
            "on_course": problem.game == PRESETS["course"],
            "on_page_game": problem.game == self.game,
            "trace": charts.trace(tuned, plain),
            "temperatures": charts.temperatures(tuned, plain),
            "acceptance": charts.acceptance(tuned, plain),
            "tallies": charts.tallies(tuned),
        }

    def follow(self, previous: Settings) -> None:
        if previous.seed != self.settings.seed:
            self._pose()

    @action
    def step(self) -> None:
        """Carry out the verdict on show, and propose again."""
        self.starts, self.proposals = self._proposal().outcome, self.proposals + 1
        self.announcement = self._proposal().story

    @action
    def start_over(self) -> None:
        self.starts, self.proposals = None, 1

    @action
    def start(self) -> None:
        self.runs = self.runs or [vars(run) for run in self._new_runs()]
        self.running, self.announcement = True, "Searching."

    @action
    def tick(self) -> None:
        """The search has no end of its own."""

    @action
    def pause(self) -> None:
        self.running = False
        self.announcement = f"Paused. The best mean found is {number(self._result().mean, 4)}."

    @action
    def reset(self) -> None:
        self.running, self.runs, self.resets = False, [], self.resets + 1

    @action
    def race(self, racing: bool) -> None:
        self.racing = racing
        self.reset()

    @action
    def share_ends(self, shared: bool) -> None:
        self._pose(shared_ends=shared)

    @action
    def choose_goal(self, goal: str) -> None:
        self._pose(target=self.target if goal == "target" else None)

    @action
    def aim(self, turns: str) -> None:
        self.target = whole_number(turns, "The target", 1, MAX_TARGET)
        self._pose(target=self.target)

    @action
    def choose_game(self, which: str) -> None:
        self._pose(game=Settings(self.game).to_query() if which == "page" else COURSE["game"])

    @action
    def play_it(self) -> None:
        self.running, self.settings = False, self.settings.playing(self._result().game)
        self.announcement = "Every figure now shows the best board found."

    @action
    def save_trace(self) -> None:
        self.download = Download("search-trace.csv", self._result().trace_csv())

    def _pose(self, **changes: object) -> None:
        """Start afresh on a changed problem, or refuse one that has no valid placement."""
        self.job = self.job | changes
        self.start_over()
        self.reset()
        self._proposal()

    def _proposal(self) -> Proposal:
        starts = tuple(self.starts or self.problem.first_placement)
        seed = self.settings.seed
        return nth_proposal(self.problem, starts, self.temperature, seed, self.proposals)

    def _new_runs(self) -> list[Run]:
        runs = [Run(self.settings.seed, n) for n in range(self.chains)]
        runs += [Run(self.settings.seed, sampler="plain")] if self.racing else []
        return [advance(self.problem, run, steps=0) for run in runs]

    def _result(self, sampler: str | None = None) -> SearchResult:
        if self.is_stored:
            runs = [run for run in stored_runs() if self.racing or run.sampler == "tuned"]
        else:
            runs = [Run(**run) for run in self.runs] or self._new_runs()
        return SearchResult(self.problem, [run for run in runs if sampler in (None, run.sampler)])
