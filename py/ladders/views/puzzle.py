"""What the figures about the placement puzzle share: which game they show, and a search's find."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.search.placement import Problem
from ladders.search.stored import PROBLEM, found_game
from ladders.views.figure import Figure, action, view


def problem_to_json(problem: Problem) -> str:
    game = Settings(problem.game).to_query()
    return json.dumps({"game": game, "shared_ends": problem.shared_ends, "target": problem.target})


@lru_cache(maxsize=4)
def problem_from_json(text: str) -> Problem:
    parts = json.loads(text)
    return Problem(Settings.from_query(parts.pop("game")).game, **parts)


def describe_problem(problem: Problem) -> str:
    goal = f"a mean of {problem.target:g} turns" if problem.target else "the shortest game"
    return f"{describe(problem.game)}{', shared ends' * problem.shared_ends}; looking for {goal}"


class Find(NamedTuple):
    """The best game that a search found for a problem."""

    problem: Problem
    game: Game
    source: str

    def __str__(self) -> str:
        return f"{describe_problem(self.problem)}; the best found by {self.source}"


@dataclass
class PuzzleFigure(Figure):
    """A figure that shows the course game, until it is asked for the page's."""

    board: str = view("course", "The board", choices=("course", "page"))

    adopts = True

    @property
    def own_game(self) -> str:
        return "" if self.board == "page" else "the course game"

    @property
    def follows(self) -> tuple[str, ...]:
        return ("seed",)


@dataclass
class FindFigure(PuzzleFigure):
    """A figure about a found board: the stored one, or one that the `search` figure has sent."""

    board: str = view("course", "The board", choices=("course", "yours", "page"))
    sent: str = ""
    """A problem and the best placement found for it, as JSON."""

    @property
    def boards(self) -> dict[str, str]:
        """The labels of the boards on offer."""
        yours = {"yours": "Yours"} if self.sent else {}
        return {"course": "Best known", **yours, "page": "Page’s game"}

    @property
    def chosen(self) -> str:
        """A link may ask for the reader's own find, but cannot carry it."""
        return self.board if self.board in self.boards else "course"

    @property
    def find(self) -> Find:
        if self.chosen != "yours":
            return Find(PROBLEM, found_game(), "a stored search")
        text, starts, source = json.loads(self.sent)
        problem = problem_from_json(text)
        return Find(problem, problem.game_with(starts), source)

    @property
    def rules(self) -> str:
        return describe(self.game) if self.chosen == "page" else str(self.find)

    @action
    def receive(self, find: str) -> None:
        self.sent, self.board = find, "yours"
