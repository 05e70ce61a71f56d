"""What a link holds: the game, the number of players, the seed, and a pinned game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from ladders.errors import GameError, whole_number
from ladders.game.parameters import (
    BESIDE_THE_GAME,
    JUMPS,
    PARAMETERS,
    RULES,
    SIZE,
    SPINNER,
    Parameter,
    read_rules,
)
from ladders.game.presets import PRESETS, preset, preset_name
from ladders.game.rules import THIRDS, Game

PIN = "pin."
"""Goes before each parameter of the pinned game."""


@dataclass(frozen=True)
class Settings:
    """A page's game, within the limits that keep every figure quick."""

    game: Game = PRESETS["classic"]
    players: int = 2
    seed: int = 1
    pinned: "Settings | None" = None
    """Earlier settings, which figures show beside these."""

    def __post_init__(self) -> None:
        _limited(SIZE, self.game.board.size)
        _limited(SPINNER, self.game.spinner.highest)
        for each in BESIDE_THE_GAME:
            _limited(each, getattr(self, each.name))

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Settings":
        """Read a link's parameters. Those of other sites, such as utm_source, are ignored."""
        for rule in RULES:  # First, or an error would name the library's wider limits.
            if rule.within and re.fullmatch(r"\s*-?[0-9]+\s*", query.get(rule.name, "")):
                _limited(rule, query[rule.name])
        given = (each for each in BESIDE_THE_GAME if each.name in query)
        beside = {each.name: _limited(each, query[each.name]) for each in given}
        game = preset(query.get("board", "classic")).replace(**read_rules(query))
        return cls(game, pinned=_pinned_in(query), **beside)

    def to_query(self) -> dict[str, str]:
        """The parameters that restore these settings. What the preset implies is left out."""
        name = preset_name(self.game.board) or "classic"
        implied = Settings(PRESETS[name]).spelled_out()
        changed = {key: text for key, text in self.spelled_out().items() if text != implied[key]}
        return (changed if name == "classic" else {"board": name} | changed) | self._pin_query()

    def to_link(self) -> str:
        """The query string. It always names its board, so any edition opens the same game."""
        return urlencode({"board": "classic"} | self.to_query(), safe=",")

    def spelled_out(self) -> dict[str, str]:
        """Every parameter, implied or not, but for the board's name and the pin."""
        rules = {rule.name: rule.text(self.game) for rule in (*RULES[:2], JUMPS, *RULES[2:])}
        return rules | {each.name: str(getattr(self, each.name)) for each in BESIDE_THE_GAME}

    def changed(self, values: Mapping[str, str]) -> "Settings":
        """These settings with some parameters changed. Naming a board brings its rules too."""
        kept = self.spelled_out()
        if "board" in values:
            kept = {each.name: kept[each.name] for each in BESIDE_THE_GAME}
        # A third spin needs a second, so each of these rules brings the other into line.
        if values.get("third") in THIRDS:
            kept["again"] = "1"
        elif "again" in values and not read_rules({"again": values["again"]})["again"]:
            kept["third"] = "none"
        pin = {} if f"{PIN}board" in values else self._pin_query()
        return Settings.from_query(kept | pin | dict(values))

    def spins_like(self, other: "Settings") -> bool:
        """Whether one player's games go the same way under both."""
        return (self.game, self.seed) == (other.game, other.seed)

    def playing(self, game: Game) -> "Settings":
        """The same players, seed and pin with another game."""
        return replace(self, game=game)

    def pinning(self) -> "Settings":
        """These settings, with their own game and players pinned."""
        return replace(self, pinned=Settings(self.game, self.players))

    def unpinned(self) -> "Settings":
        return replace(self, pinned=None)

    def _pin_query(self) -> dict[str, str]:
        query = {"board": "classic"} | self.pinned.to_query() if self.pinned else {}
        return {PIN + name: text for name, text in query.items()}


def _limited(parameter: Parameter, value: object) -> int:
    assert parameter.within
    return whole_number(value, parameter.subject, *parameter.within)


def _pinned_in(query: Mapping[str, str]) -> Settings | None:
    """An empty `pin.board` takes the pin away."""
    pin = {name: query[PIN + name] for name in PARAMETERS if PIN + name in query}
    try:
        return Settings.from_query(pin) if pin and pin.get("board") != "" else None
    except GameError as error:
        raise GameError(f"In the pinned game: {error}") from None
