"""The pinned game, which figures draw in grey behind the page's."""

from typing import NamedTuple

from ladders.game.parameters import RULES
from ladders.game.presets import describe, preset_name
from ladders.game.rules import Game
from ladders.game.settings import Settings
from ladders.page.figure import Figure
from ladders.words import counted

MOST_DIFFERENCES = 2
"""A legend has room for so many. The line under the figure has the pinned game in full."""


class PinnedGame(NamedTuple):
    game: Game
    players: int
    label: str
    """For a legend: how it differs from the page's game, as in “Pinned: spinner 6”."""


class ComparingFigure(Figure):
    """A figure that shows the pinned game too, and names it."""

    shows_players = False

    @property
    def rules(self) -> str:
        page = super().rules + self._players(self.settings)
        pinned = self.settings.pinned
        return f"{page}. Pinned: {describe(pinned.game)}{self._players(pinned)}" if pinned else page

    @property
    def pin(self) -> PinnedGame | None:
        if not (pinned := self.settings.pinned):
            return None
        differences = _differences(pinned.game, self.game)
        if self.shows_players and pinned.players != self.settings.players:
            differences.append(counted(pinned.players, "player"))
        if len(differences) > MOST_DIFFERENCES:
            differences[MOST_DIFFERENCES - 1 :] = ["other rules"]
        label = f"Pinned: {', '.join(differences) or 'the same'}"
        return PinnedGame(pinned.game, pinned.players, label)

    def _players(self, settings: Settings) -> str:
        return f", {counted(settings.players, 'player')}" * self.shows_players


def other_rules(game: Game, other: Game) -> list[str]:
    """The rules of a game that the other lacks, in words."""
    return [rule.in_words(rule.text(game)) for rule in RULES if rule.of(game) != rule.of(other)]


def _differences(pinned: Game, game: Game) -> list[str]:
    """What the pinned game has and the other lacks, in words."""
    rules = other_rules(pinned, game)
    if pinned.board.jumps == game.board.jumps:
        return rules
    return [f"{preset_name(pinned.board) or 'another'} board", *rules]
