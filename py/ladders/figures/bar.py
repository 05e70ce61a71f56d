"""The bar that keeps the page's game in reach, and pins one to compare with."""

from dataclasses import dataclass
from importlib.util import find_spec

from ladders.game.parameters import HOUSE_RULES, PARAMETERS
from ladders.game.presets import PRESETS, describe, preset_name
from ladders.page.figure import Context, Figure, action


@dataclass
class Bar(Figure):
    title = "The game"

    shows_answers: bool = find_spec("ladders.analysis") is not None
    """The student edition has none to show."""
    instead: str = ""
    """In an embed, the game of its own that the figure begins with."""

    def draw(self) -> Context:
        return {
            "presets": PRESETS,
            "preset": preset_name(self.game.board),
            "texts": self.settings.spelled_out(),
            "table": PARAMETERS,
            "rules": HOUSE_RULES,
            "answers": None,
            "pinned": None,
        } | (self._answers() if self.shows_answers else {})

    @action
    def pin(self) -> None:
        self.settings = self.settings.pinning()
        self.announcement = f"Pinned: {describe(self.game)}."

    @action
    def unpin(self) -> None:
        self.settings = self.settings.unpinned()
        self.announcement = "No game is pinned."

    def _answers(self) -> Context:
        from ladders.prose.facts import Facts, FixedFacts

        pinned = self.settings.pinned
        return {"answers": Facts(self.settings), "pinned": pinned and FixedFacts(pinned)}
