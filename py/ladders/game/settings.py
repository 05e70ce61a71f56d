"""What a link holds: the game, the number of players and the seed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from ladders.errors import GameError, quoted, whole_number
from ladders.game.presets import PRESETS, preset, preset_name
from ladders.game.rules import Game

PAGE_MAX_SIZE = 400
PAGE_MAX_FACE = 100
PAGE_MAX_PLAYERS = 100
MAX_SEED = 2**32 - 1

BESIDE_THE_GAME = "players", "seed"
"""The parameters that stay as they are when another board is named."""

_SWITCH = {"1": True, "true": True, "0": False, "false": False}


@dataclass(frozen=True)
class Settings:
    """A page's game, within the limits that keep every figure quick."""

    game: Game = PRESETS["classic"]
    players: int = 2
    seed: int = 1

    def __post_init__(self) -> None:
        whole_number(self.game.board.size, "In the page, the number of squares", 1, PAGE_MAX_SIZE)
        whole_number(self.game.spinner.highest, "In the page, the highest spin", 1, PAGE_MAX_FACE)
        whole_number(self.players, "The number of players", 1, PAGE_MAX_PLAYERS)
        whole_number(self.seed, "The seed", 0, MAX_SEED)

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Settings":
        """Read a link's parameters. Those of other sites, such as utm_source, are ignored."""

        def number(key: str, name: str, low: int, high: int) -> int | None:
            return whole_number(query[key], name, low, high) if key in query else None

        game = preset(query.get("board", "classic")).replace(
            jumps=_read_jumps(query["jumps"]) if "jumps" in query else None,
            size=number("size", "In the page, the number of squares", 1, PAGE_MAX_SIZE),
            start=number("start", "The start square", 0, PAGE_MAX_SIZE - 1),
            spinner=query.get("spinner"),
            finish=query.get("finish"),
            again=_read_switch(query["again"]) if "again" in query else None,
        )
        players = number("players", "The number of players", 1, PAGE_MAX_PLAYERS)
        seed = number("seed", "The seed", 0, MAX_SEED)
        return cls(game, players or cls.players, cls.seed if seed is None else seed)

    def to_query(self) -> dict[str, str]:
        """The parameters that restore these settings. What the preset implies is left out."""
        name = preset_name(self.game.board) or "classic"
        implied = Settings(PRESETS[name]).spelled_out()
        changed = {key: text for key, text in self.spelled_out().items() if text != implied[key]}
        return changed if name == "classic" else {"board": name} | changed

    def to_link(self) -> str:
        """The query string. It always names its board, so any edition opens the same game."""
        return urlencode({"board": "classic"} | self.to_query(), safe=",")

    def spelled_out(self) -> dict[str, str]:
        """Every parameter, implied or not."""
        game = self.game
        return {
            "size": str(game.board.size),
            "start": str(game.board.start),
            "jumps": ",".join(f"{start}-{end}" for start, end in game.board.jumps),
            "spinner": game.spinner.name,
            "finish": game.finish,
            "again": str(int(game.again)),
            "players": str(self.players),
            "seed": str(self.seed),
        }

    def changed(self, values: Mapping[str, str]) -> "Settings":
        """These settings with some parameters changed. Naming a board brings its rules too."""
        kept = self.spelled_out()
        if "board" in values:
            kept = {key: kept[key] for key in BESIDE_THE_GAME}
        return Settings.from_query(kept | dict(values))

    def spins_like(self, other: "Settings") -> bool:
        """Whether one player's games go the same way under both."""
        return (self.game, self.seed) == (other.game, other.seed)

    def playing(self, game: Game) -> "Settings":
        """The same players and seed with another game."""
        return replace(self, game=game)


PARAMETERS = ("board", *Settings().spelled_out())
"""Every name that a link may hold."""


def _read_jumps(text: str) -> list[tuple[int, int]]:
    jumps = []
    for item in filter(str.strip, text.split(",")):
        pair = re.fullmatch(r"\s*([0-9]{1,9})-([0-9]{1,9})\s*", item)
        if not pair:
            raise GameError(f"Each jump must be written start-end, as in 4-14, not {quoted(item)}.")
        jumps.append((int(pair[1]), int(pair[2])))
    return jumps


def _read_switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise GameError(f"The setting “again” must be 1 or 0, not {quoted(text)}.")
    return _SWITCH[text.lower()]
