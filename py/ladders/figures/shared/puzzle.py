"""Base classes for `search`, `wall` and `compare`, and their problems and finds as text."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from ladders.errors import GameError, whole_number
from ladders.game.presets import describe
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.fields import view_of
from ladders.page.figure import Figure, action, view
from ladders.search.placement import MAX_SQUARES, MAX_TARGET, Placement, Problem
from ladders.search.stored import stored_result


def problem_to_query(problem: Problem) -> str:
    """A search's game and goal as a query string, which a memory or a link can hold."""
    goal = {"shared_ends": int(problem.shared_ends), "target": problem.target}
    settings = Settings(problem.game, problem.players).to_query()
    return urlencode(settings | {name: value for name, value in goal.items() if value}, safe=",")


@lru_cache(maxsize=4)
def problem_from_query(text: str) -> Problem:
    query = dict(parse_qsl(text))
    settings, target = Settings.from_query(query), query.get("target")
    aim = whole_number(target, "The target", 1, MAX_TARGET) if target else None
    return Problem(settings.game, "shared_ends" in query, aim, settings.players)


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


def find_to_query(problem: Problem, starts: Placement, source: str) -> str:
    """The problem's query string, with where each jump starts (`at`) and what found that (`by`)."""
    found = urlencode({"at": ",".join(map(str, starts)), "by": source}, safe=",")
    return f"{problem_to_query(problem)}&{found}"


def find_from_query(text: str) -> BestBoard:
    """The inverse of `find_to_query`. It raises a GameError if the link was damaged."""
    query, problem = dict(parse_qsl(text)), problem_from_query(text)
    places = query.get("at", "").split(",")
    if len(places) != len(problem.jumps) or "by" not in query:
        raise GameError("The board that it holds is incomplete. Was the link cut short?")
    starts = [whole_number(each, "A jump’s start", 1, MAX_SQUARES) for each in places]
    return BestBoard(problem, problem.game_with(starts), query["by"])


@dataclass
class PuzzleFigure(Figure):
    """A figure of the course game, or of the page's while its `board` is "page"."""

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
    placement: str = view("", "The reader’s board")
    """A copy of `sent` while that board is on show, so that links carry it only then."""
    sent: str = ""
    """The best board of the reader's latest search, as `find_to_query` writes it."""

    @property
    def boards(self) -> dict[str, str]:
        """The labels of the boards on offer."""
        yours = {"yours": "Yours"} if self.sent else {}
        return {"course": "Best for 1", "gamble": "Best for 4", **yours, "page": "Page’s game"}

    @property
    def chosen(self) -> str:
        """The key in `boards` of the one on show: "course" if a link says "yours" but has none."""
        return "course" if self.board == "yours" and not self.placement else self.board

    @property
    def best(self) -> BestBoard:
        if self.chosen != "yours":
            stored = stored_result("gamble" if self.chosen == "gamble" else "tuned")
            return BestBoard(stored.problem, stored.game, "a stored search")
        return find_from_query(self.placement)

    @property
    def own_game(self) -> str:
        return {"page": "", "yours": "your best board"}.get(self.chosen, "the best board found")

    @property
    def rules(self) -> str:
        return describe(self.game) if self.chosen == "page" else str(self.best)

    def follow_link(self) -> None:
        if self.placement:
            find_from_query(self.placement)  # To refuse a damaged one.
            self.sent = self.placement

    @action
    def choose(self, board: str) -> None:
        self.board, self.placement = board, self.sent if board == "yours" else ""

    @action
    def receive(self, find: str) -> None:
        self.sent = find
        self.choose("yours")
