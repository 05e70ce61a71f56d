"""One step of the plain Metropolis sampler, told in words."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from ladders.drawing.numbers import number, percent, signed
from ladders.game.board import Board, Jump
from ladders.search.metropolis import Step, metropolis_step
from ladders.search.placement import Placement, Problem
from ladders.search.run import confirmed_mean


@lru_cache(maxsize=4)
def nth_proposal(
    problem: Problem, starts: tuple[int, ...], temperature: float, seed: int, n: int
) -> "Proposal":
    """Its move and its toss are the same at any temperature: only the chance changes."""
    rng = Random(f"{seed} by hand {n}")
    step = metropolis_step(problem, list(starts), problem.mean(starts), temperature, rng)
    return Proposal(problem, list(starts), step)


@dataclass(frozen=True)
class Proposal:
    problem: Problem
    starts: Placement
    step: Step

    @property
    def board(self) -> Board:
        return self.problem.game_with(self.starts).board

    @property
    def outcome(self) -> Placement:
        return self.step.proposal if self.step.accepted else self.starts

    @cached_property
    def moved(self) -> tuple[Jump, Jump] | None:
        """The jump before and after; None if it is proposed to stay where it is."""
        pairs = zip(*map(self.problem.placed, (self.starts, self.step.proposal)), strict=True)
        return next(((old, new) for old, new in pairs if old != new), None)

    @cached_property
    def fault(self) -> str:
        return self.problem.fault(self.step.proposal)

    @cached_property
    def means(self) -> list[float]:
        """Before and after."""
        placements = self.starts, self.step.proposal
        return [confirmed_mean(self.problem, starts) or math.inf for starts in placements]

    @property
    def is_finite(self) -> bool:
        return math.inf not in self.means

    @property
    def is_uphill(self) -> bool:
        """Whether the verdict hangs on the toss."""
        return not self.fault and self.step.chance < 1

    @property
    def move(self) -> str:
        if not self.moved:
            return "A jump is put back just where it was."
        old, new = self.moved
        return f"Move the {old.kind} {old} to {new}."

    @property
    def change(self) -> str:
        if self.fault:
            return "Not allowed"
        if not self.is_finite:
            return "Worse" if self.is_uphill else "No worse"
        return f"{signed(round(self.step.change, 2))} turns"

    @property
    def reason(self) -> str:
        if self.fault:
            return self.fault
        before, after = map(number, self.means)
        aim = f" The aim is {self.problem.target:g}." if self.problem.target else ""
        return f"The mean goes from {before} to {after}.{aim}"

    @property
    def verdict(self) -> str:
        return "Accepted" if self.step.accepted else "Rejected"

    @property
    def story(self) -> str:
        chance = percent(self.step.chance)
        return f"{self.move} {self.reason} The chance is {chance}. {self.verdict}."
