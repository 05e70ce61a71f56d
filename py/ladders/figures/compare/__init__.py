"""A board that the search found, against the one whose ladders and chutes it rearranges."""

import json
from dataclasses import dataclass

from ladders.drawing.numbers import number
from ladders.figures.compare.comparison import Comparison, Entrant, comparison
from ladders.game.presets import PRESETS, describe
from ladders.game.settings import Settings
from ladders.search.stored import found_game
from ladders.views.figure import Context, Figure, action
from ladders.views.three_means import routes

Queries = dict[str, dict[str, str]]
ROLES = "original", "found"


@dataclass
class Compare(Figure):
    title = "The found board"

    arrived: Queries | None = None
    """The games of the reader's own search, by role, as a link would hold them."""
    without_chutes: bool = False

    @property
    def games(self) -> Comparison:
        if not self.arrived:
            return comparison(PRESETS["course"], found_game())
        return comparison(*(Settings.from_query(self.arrived[role]).game for role in ROLES))

    @property
    def shown(self) -> Entrant:
        return self.games.stripped if self.without_chutes else self.games.found

    @property
    def rules(self) -> str:
        source = "your search" if self.arrived else "a stored search"
        original = describe(self.games.original.game)
        return f"{original}, against the best found by {source}; seed {self.settings.seed}"

    def draw(self) -> Context:
        games, shown = self.games, self.shown
        return {
            "original": games.original,
            "shown": shown,
            "close_up": games.close_up,
            "routes": [routes(each.game, self.settings.seed) for each in (games.original, shown)],
            "story": games.without_chutes if self.without_chutes else games.design,
            "lengths": games.lengths(shown),
        }

    @action
    def show(self, games: Queries | str) -> None:
        """Take the games that the search sends, as data or as JSON."""
        queries = json.loads(games) if isinstance(games, str) else games
        self.arrived, self.without_chutes = {role: queries[role] for role in ROLES}, False
        self.announcement = f"Comparing a board whose mean is {number(self.shown.mean)} turns."

    @action
    def show_stored(self) -> None:
        self.arrived, self.without_chutes = None, False

    @action
    def remove_chutes(self, removed: bool) -> None:
        self.without_chutes = removed
        self.announcement = self.games.without_chutes if removed else "The chutes are back."

    @action
    def play_it(self) -> None:
        self.settings = self.settings.playing(self.shown.game)
        self.announcement = "This board is now the page’s game."
