"""What the figures about the search share: which game they show, and its best board."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.fields import view_of
from ladders.page.figure import Figure, action, view
from ladders.search.placement import Problem
from ladders.search.stored import stored_result


def problem_to_json(problem: Problem) -> str:
    goal = {
        "shared_ends": problem.shared_ends,
        "target": problem.target,
        "players": problem.players,
    }
    return json.dumps({"game": Settings(problem.game).to_query(), **goal})


@lru_cache(maxsize=4)
def problem_from_json(text: str) -> Problem:
    parts = json.loads(text)
    return Problem(Settings.from_query(parts.pop("game")).game, **parts)


def describe_problem(problem: Problem) -> str:
    goal = f"a mean of {problem.target:g} turns" if problem.target else "the shortest game"
    if problem.players > 1:
        goal = f"the fewest rounds with {problem.players} players"
    return f"{describe(problem.game)}{', shared ends' * problem.shared_ends}; looking for {goal}"


class BestBoard(NamedTuple):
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

    def link_to(self, game: Game) -> dict[str, str]:
        """A link to this figure's view, in which `game` is the page's and the figure plays it."""
        name, fields = type(self).__name__.lower(), view_of(self) | {"board": "page"}
        query = {"board": "classic"} | self.settings.unpinned().playing(game).to_query()
        return query | {f"{name}.{field}": text for field, text in fields.items()}


@dataclass
class BestBoardFigure(PuzzleFigure):
    """A figure about a found board: the stored one, or one that the `search` figure has sent."""

    board: str = view("course", "The board", choices=("course", "gamble", "yours", "page"))
    sent: str = ""
    """A problem and the best placement found for it, as JSON."""

    @property
    def boards(self) -> dict[str, str]:
        """The labels of the boards on offer."""
        yours = {"yours": "Yours"} if self.sent else {}
        return {"course": "Best for 1", "gamble": "Best for 4", **yours, "page": "Page’s game"}

    @property
    def chosen(self) -> str:
        """A link may ask for the reader's own board, but cannot carry it."""
        return self.board if self.board in self.boards else "course"

    @property
    def best(self) -> BestBoard:
        if self.chosen != "yours":
            stored = stored_result("gamble" if self.chosen == "gamble" else "tuned")
            return BestBoard(stored.problem, stored.game, "a stored search")
        text, starts, source = json.loads(self.sent)
        problem = problem_from_json(text)
        return BestBoard(problem, problem.game_with(starts), source)

    @property
    def own_game(self) -> str:
        return {"page": "", "yours": "your best board"}.get(self.chosen, "the best board found")

    @property
    def rules(self) -> str:
        return describe(self.game) if self.chosen == "page" else str(self.best)

    @action
    def receive(self, best_board: str) -> None:
        self.sent, self.board = best_board, "yours"
