"""The board's jumps, ranked by what each does to the mean, beside the rule that decides it."""

from dataclasses import dataclass

from ladders.analysis.chain import chain
from ladders.figures.shared.profile import profile
from ladders.figures.worth.ranking import Ranking
from ladders.page.figure import Context, Figure


@dataclass
class Worth(Figure):
    title = "The worth of a jump"

    def draw(self) -> Context:
        return {
            "solved": chain(self.game),
            "ranking": Ranking(self.game),
            "profile": profile(self.game),
        }
