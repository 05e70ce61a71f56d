"""The table of settings. Flags, links, files, course keys and controls all follow from it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from ladders.errors import MAX_SEED, GameError, quoted
from ladders.game.rules import FINISHES, THIRDS, Game

PAGE_MAX_SIZE = 400
PAGE_MAX_FACE = 100
PAGE_MAX_PLAYERS = 100

Stored = int | str | bool | None
"""A setting's value, as JSON and TOML hold it. None is a house rule that is not played."""


@dataclass(frozen=True)
class Parameter:
    """One setting, under the name that it has everywhere."""

    name: str
    label: str
    """What its control says."""
    help: str
    phrase: str
    """How a sentence names a value, which goes in place of {}."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """The same for values that have words of their own, by their text in a link."""
    types: tuple[type, ...] = (int,)
    read: Callable[[str], Any] = str.strip
    """From a link's or a flag's text to a value, which `Game` then checks."""
    of: Callable[[Game], Stored] = lambda _: None
    within: tuple[int, int] | None = None
    """The page's limits, if the value is a whole number. The library's are wider."""
    subject: str = ""
    """How an error about those limits begins."""
    choices: tuple[str, ...] = ()

    def text(self, game: Game) -> str:
        """A game's value, as a link writes it."""
        value = self.of(game)
        return "none" if value is None else str(int(value) if isinstance(value, bool) else value)

    def in_words(self, text: str) -> str:
        return self.phrases.get(text, self.phrase.format(text))


def plain_digits(text: str) -> str:
    """A whole number written 1,000,000 or 1e6, in digits alone. Other text stays as it is."""
    number = re.fullmatch(r"(-?(?:\d{1,30}|\d{1,3}(?:[,_]\d{3}){1,9}))(?:[eE](\d\d?))?", text)
    return re.sub("[,_]", "", number[1]) + "0" * int(number[2] or 0) if number else text


def _word(text: str) -> str:
    return text.strip().lower()


def _optional(text: str) -> str | None:
    return None if _word(text) in ("none", "") else _word(text)


def _switch(text: str) -> bool:
    if _word(text) in ("1", "true", "t", "yes", "on"):
        return True
    if _word(text) in ("0", "false", "f", "no", "off"):
        return False
    raise GameError(f"The rule “again” must be true or false, 1 or 0, not {quoted(text)}.")


def _jumps(text: str) -> list[tuple[int, int]]:
    jumps = []
    for item in filter(str.strip, text.split(",")):
        pair = re.fullmatch(r"\s*([0-9]{1,9})-([0-9]{1,9})\s*", item)
        if not pair:
            raise GameError(f"Each jump must be written start-end, as in 4-14, not {quoted(item)}.")
        jumps.append((int(pair[1]), int(pair[2])))
    return jumps


BOARD = Parameter("board", "Board", "A preset, which brings its rules.", "{} board", types=(str,))
JUMPS = Parameter(
    "jumps",
    "Jumps",
    "The whole list, as in 4-14,16-6.",
    "its own jumps",
    {"": "no jumps"},
    types=(str,),
    read=_jumps,
    of=lambda game: ",".join(f"{start}-{end}" for start, end in game.board.jumps),
)
SIZE = Parameter(
    "size",
    "Squares",
    "The number of squares.",
    "{} squares",
    read=plain_digits,
    of=attrgetter("board.size"),
    within=(1, PAGE_MAX_SIZE),
    subject="In the page, the number of squares",
)
START = Parameter(
    "start",
    "Start on",
    "The square to start on.",
    "start on {}",
    of=attrgetter("board.start"),
    within=(0, PAGE_MAX_SIZE - 1),
    subject="The start square",
)
SPINNER = Parameter(
    "spinner",
    "Spinner",
    "A size (6), dice (2d6) or faces (1,1,2,5).",
    "spinner {}",
    types=(int, str),
    of=lambda game: game.spinner.highest if game.spinner.is_plain else game.spinner.name,
    within=(1, PAGE_MAX_FACE),
    subject="In the page, the highest spin",
)
FINISH = Parameter(
    "finish",
    "Finish",
    "A spin past the last square is lost (exact), wins (overshoot) or walks back (bounce).",
    "{} finish",
    types=(str,),
    read=_word,
    of=attrgetter("finish"),
    choices=FINISHES,
)
HOUSE_RULES = (
    Parameter(
        "again",
        "The highest face spins again",
        "The highest face spins again, within the turn.",
        "highest face spins again",
        {"0": "one spin a turn"},
        types=(bool,),
        read=_switch,
        of=attrgetter("again"),
    ),
    Parameter(
        "third",
        "A third highest face",
        "A third highest face in a turn does not count (void), takes the turn back (undo) or "
        "sends the player to the start (home). It needs the rule “again”.",
        "{} for a third in a row",
        {
            "none": "no penalty for a third in a row",
            "void": "a third in a row is void",
            "undo": "a third in a row undoes the turn",
            "home": "a third in a row goes back to the start",
        },
        types=(str,),
        read=_optional,
        of=attrgetter("third"),
        choices=("none", *THIRDS),
    ),
    Parameter(
        "opening",
        "Spin needed to start",
        "The only face that moves a player off the starting square, or none.",
        "{} needed to start",
        {"none": "any spin starts"},
        read=_optional,
        of=attrgetter("opening"),
        within=(1, PAGE_MAX_FACE),
        subject="In the page, the opening face",
    ),
)
"""The rules that a game may do without."""

PLAYERS = Parameter(
    "players",
    "Players",
    "The number of players.",
    "{} players",
    {"1": "1 player"},
    within=(1, PAGE_MAX_PLAYERS),
    subject="The number of players",
)
SEED = Parameter(
    "seed",
    "Seed",
    "The same seed plays the same games.",
    "seed {}",
    within=(0, MAX_SEED),
    subject="The seed",
)

RULES = (SIZE, START, SPINNER, FINISH, *HOUSE_RULES)
"""All that makes a game, but for its jumps. Each is a keyword of `Game.replace`."""
BESIDE_THE_GAME = (PLAYERS, SEED)
"""What stays as it is when another board is named."""
PARAMETERS = {each.name: each for each in (BOARD, JUMPS, *RULES, *BESIDE_THE_GAME)}


def read_rules(given: Mapping[str, object]) -> dict[str, Any]:
    """The jumps and rules among these values, as keywords of `Game.replace`. None is left out."""
    values = ((rule, given.get(rule.name)) for rule in (JUMPS, *RULES))
    return {
        rule.name: rule.read(value) if isinstance(value, str) else value
        for rule, value in values
        if value is not None
    }


def rules_of(game: Game) -> dict[str, int | str | bool]:
    """A game's rules as files hold them, less the house rules that are None."""
    return {rule.name: value for rule in RULES if (value := rule.of(game)) is not None}
