"""The bar that keeps the page's game in reach."""

from dataclasses import dataclass
from importlib.util import find_spec

from ladders.game.presets import PRESETS, preset_name
from ladders.game.rules import FINISHES
from ladders.views.figure import Context, Figure


@dataclass
class Bar(Figure):
    title = "The game"

    shows_answers: bool = find_spec("ladders.analysis") is not None
    """The student edition has none to show."""

    def draw(self) -> Context:
        return {
            "presets": PRESETS,
            "preset": preset_name(self.game.board),
            "finishes": FINISHES,
            "answers": self._answers() if self.shows_answers else None,
        }

    def _answers(self) -> object:
        from ladders.views.facts import Facts

        return Facts(self.settings)
