"""One chain of the search: it cools its walkers from hot to cold, again and again.

The first cooling starts from the game's own board and the rest from random ones, so each is an
independent try. As the temperature falls, walkers on good boards are copied over those on bad ones,
which is called population annealing. A chain may instead be held at one temperature. A `Run` is
plain data, so it can be paused, sent to another worker, and taken up again.
"""

import json
import math
from bisect import bisect
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ladders.analysis.answers import race
from ladders.analysis.chain import GameChain
from ladders.search.placement import Placement, Problem
from ladders.search.rounds import LEAK
from ladders.search.samplers import SAMPLERS, Sampler, Seed, Walkers

HOT = 0.6
"""The first temperature, in units of the mean per jump, so that it suits any game."""
STAGE = 25
"""The steps between changes of temperature."""
MOST_CHOICES = 5_000
"""Coolings grow with the number of jumps times squares, up to this."""
SELECTION = 0.3
"""1 would keep the walkers exactly in equilibrium. Less keeps them more varied. At 0 the course
game does as well, but with an exact finish or a large spinner few coolings find the best."""
MOST_ROWS = 120
MOST_RESULTS = 100
LOG_SPACING = 1.25
"""How much the boards scored grow between the rows of a logarithmic trace."""


class TraceRow(NamedTuple):
    """A chain's work so far, and its state at that moment."""

    steps: int
    seconds: float
    boards_scored: int
    temperature: float
    acceptance: float
    mean: float
    """The score of the best walker."""
    best_mean: float | None


@dataclass
class Run:
    """A chain's whole state. The means of `best` and in `results` are confirmed by a fresh solve.

    A mean of None stands for a game that may never end.
    """

    seed: int
    chain: int = 0
    sampler: str = "tuned"
    held_at: float | None = None
    """A temperature that never changes. Such a chain has no coolings."""
    steps: int = 0
    seconds: float = 0.0
    boards_scored: int = 0
    temperature: float = 0.0
    acceptance: float = 0.0
    """The share of proposals accepted, averaged over the last few dozen steps."""
    starts: list[Placement] = field(default_factory=list)
    means: list[float] = field(default_factory=list)
    leader: Placement = field(default_factory=list)
    """The best placement of this cooling. A score is a cost that has not been confirmed."""
    leader_score: float = 1 / LEAK
    best: Placement = field(default_factory=list)
    best_score: float = 0.1 / LEAK
    best_mean: float | None = None
    coolings: int = 0
    cooling_began: int = 0
    results: list[float | None] = field(default_factory=list)
    """What the latest finished coolings found."""
    trace: list[TraceRow] = field(default_factory=list)
    trace_every: int = STAGE
    log_trace: bool = False
    """Whether the trace's rows are spaced for a logarithmic axis, and not evenly."""

    def __post_init__(self) -> None:
        self.trace = [TraceRow(*row) for row in self.trace]  # JSON turns them into lists.

    def best_after(self, boards: float) -> float:
        """The best mean by the time that so many boards had been scored, as the trace has it."""
        if boards >= self.boards_scored:
            return self.best_mean or math.inf
        rows = bisect(self.trace, boards, lo=1, key=lambda row: row.boards_scored)
        return self.trace[rows - 1].best_mean or math.inf

    @classmethod
    def from_json(cls, text: str) -> "Run":
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))


def advance(problem: Problem, run: Run, steps: float = math.inf, seconds: float = math.inf) -> Run:
    """The run after so many more steps or seconds. How it is sliced makes no difference."""
    annealer = _Annealer(problem, replace(run))
    run, began, last_step = annealer.run, perf_counter() - run.seconds, run.steps + steps
    deadline = run.seconds + seconds
    while run.steps < last_step and run.seconds < deadline:
        annealer.step()
        run.seconds = perf_counter() - began
    annealer.confirm_leader()
    run.starts, run.means = annealer.walkers.starts.tolist(), annealer.walkers.means.tolist()
    return run


def confirmed_mean(problem: Problem, starts: Placement) -> float | None:
    """The mean by a fresh solve that shares nothing with the search; None if it is endless."""
    if problem.fault(starts):
        return None
    chain = GameChain(problem.game_with(starts))
    return race(chain, problem.players).mean_rounds if chain.ends else None


@lru_cache(maxsize=8)
def _sampler(problem: Problem, name: str, seed: Seed) -> Sampler:
    return SAMPLERS[name](problem, seed)


class _Annealer:
    """Advances a run in place, with its walkers held as arrays."""

    def __init__(self, problem: Problem, run: Run) -> None:
        self.problem, self.run = problem, run
        self.sampler = _sampler(problem, run.sampler, (run.seed, run.chain))
        if run.starts:
            self.walkers = Walkers(np.array(run.starts), np.array(run.means))
        else:
            self._begin_cooling()
            self._add_to_trace()

    @property
    def cooled(self) -> float:
        """How far this cooling has got, from 0 to 1."""
        choices = min(len(self.problem.lengths) * self.problem.game.board.size, MOST_CHOICES)
        lengths = self.sampler.cooling_lengths
        steps = choices * lengths[min(self.run.coolings, len(lengths) - 1)]
        return (self.run.steps - self.run.cooling_began) / max(steps, 4 * STAGE)

    def step(self) -> None:
        run = self.run
        counts = self.sampler.step(self.walkers, run.temperature, run.steps)
        run.steps += 1
        run.boards_scored += counts.scored
        share = counts.accepted / int(counts.proposed.sum())
        run.acceptance += (share - run.acceptance) / min(run.steps, 2 * STAGE)
        self._note_leader()
        if self._is_row_due():
            self._add_to_trace()
        if run.steps % STAGE == 0:
            self._end_stage()

    def _end_stage(self) -> None:
        run = self.run
        self.confirm_leader()
        if run.held_at is not None:
            return
        if self.cooled >= 1:
            run.results = [*run.results, confirmed_mean(self.problem, run.leader)][-MOST_RESULTS:]
            run.coolings += 1
            self._begin_cooling()
        else:
            self._cool()

    def _begin_cooling(self) -> None:
        run, count, first = self.run, self.sampler.walkers, self.problem.first_placement
        if run.coolings:
            first = self.problem.random_placement(Random(f"{run.seed} {run.chain} {run.coolings}"))
        self.walkers = Walkers(np.tile(first, (count, 1)), np.full(count, self.problem.mean(first)))
        run.cooling_began, run.leader, run.leader_score = run.steps, first, 1 / LEAK
        run.temperature, run.boards_scored = self._temperature(0), run.boards_scored + 1
        self._note_leader()

    def _temperature(self, cooled: float) -> float:
        if self.run.held_at is not None:
            return self.run.held_at
        scale = self.problem.target or float(self.walkers.means.min())
        return scale / len(self.problem.lengths) * HOT * self.sampler.schedule(cooled)

    def _cool(self) -> None:
        """Lower the temperature, and resample the walkers by how well each suits the new one."""
        run, (starts, means) = self.run, self.walkers
        before, run.temperature = run.temperature, self._temperature(self.cooled)
        colder = max(1 / run.temperature - 1 / before, 0)
        costs = self.problem.cost(means)
        shares = np.exp(-SELECTION * colder * (costs - costs.min())).cumsum()
        offset = np.random.default_rng([run.seed, run.chain, run.steps, 1]).random()
        kept = shares.searchsorted((offset + np.arange(len(means))) * shares[-1] / len(means))
        self.walkers = Walkers(starts[kept], means[kept])

    def _note_leader(self) -> None:
        run, costs = self.run, self.problem.cost(self.walkers.means)
        walker = costs.argmin()
        if costs[walker] < run.leader_score - LEAK:
            run.leader = self.walkers.starts[walker].tolist()
            run.leader_score = float(costs[walker])

    def confirm_leader(self) -> None:
        """A board becomes the best only on the word of a fresh solve."""
        run, cost = self.run, self.problem.cost
        if run.leader_score >= run.best_score - LEAK:
            return
        mean = confirmed_mean(self.problem, run.leader)
        if mean is not None and abs(cost(mean) - run.leader_score) < 0.01 * mean:
            if cost(mean) < cost(run.best_mean or math.inf):
                run.best, run.best_mean = run.leader, mean
            run.best_score = run.leader_score
        else:
            # Its score was wrong, so it must not lead the other walkers astray.
            self.walkers.means[(self.walkers.starts == run.leader).all(axis=1)] = mean or 1 / LEAK
            run.leader_score = 1 / LEAK

    def _is_row_due(self) -> bool:
        run = self.run
        if run.log_trace:
            return run.boards_scored >= LOG_SPACING * run.trace[-1].boards_scored
        return run.steps % run.trace_every == 0

    def _add_to_trace(self) -> None:
        """The trace thins itself as it grows, so memory stays flat."""
        self.confirm_leader()
        run, means = self.run, self.walkers.means
        mean = float(means[self.problem.cost(means).argmin()])
        gauges = round(run.temperature, 4), round(run.acceptance, 4), round(mean, 4)
        row = TraceRow(run.steps, round(run.seconds, 3), run.boards_scored, *gauges, run.best_mean)
        run.trace = [*run.trace, row]
        if len(run.trace) > MOST_ROWS:
            run.trace, run.trace_every = run.trace[::2], 2 * run.trace_every
