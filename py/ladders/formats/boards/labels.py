"""What the words beside a number say about it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


def meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


_KINDS = meanings(
    ladder="ladder leiter leitern échelle echelle escalera",
    chute="chute snake slide schlange schlangen serpent serpiente",
)
_ROLES = meanings(
    start="from start starting begin beginning source src origin entry entrance old "
    "von anfang départ desde",
    end="to end ending finish stop destination dest dst target exit nach ende ziel arrivée hasta",
    top="top upper high",
    bottom="bottom foot base lower low",
    head="head mouth",
    tail="tail",
    length="length len delta offset change gain loss distance",
    kind="kind type",
)
_JUMP_WORDS = {"jump", "move", "transition", "shortcut", "portal", "teleport", "pair", "edge"}
# Words that say nothing of their own, in a sentence or in code.
_FILLERS = meanings(
    filler="an the and or of on at is are it in by between square sq space cell tile field pos "
    "position point number no up down go goe climb lead const let var new np pd array list dict "
    "map tuple vector int integer float numeric num as put set add rbind matrix data frame reach "
    "reaches take send drop fall you if when then land landing there one another also with back"
)
_SQUARE = re.compile(r"square|space|pos(?:ition)?|cell|tile|(?:if you )?land on", re.IGNORECASE)


class Label(NamedTuple):
    kind: str
    """"ladder" or "chute", if the words name just one of them."""
    role: str
    """Which part of a jump: start, end, top, bottom, head, tail, length or kind."""
    names_jumps: bool
    names_the_game: bool
    """Whether they name both kinds, as the title "Snakes and Ladders" does."""
    has_unknown: bool
    ends_unknown: bool

    @property
    def side(self) -> int:
        """-1 or 1 for the two ends of a jump, and 0 for any other role."""
        return (self.role in ("end", "bottom", "tail")) - (self.role in ("start", "top", "head"))

    @property
    def is_foreign(self) -> bool:
        """Whether the words speak of something else, as in "week 5" or "id"."""
        return self.has_unknown and not self.role and not self.names_jumps


@lru_cache(maxsize=1024)
def label(text: str) -> Label:
    """Read a key, a column's heading, or the words before a number."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    written = re.findall(r"[^\W\d_]{2,}|[^\W\d_a-z]", spaced)  # A lone letter says nothing.
    words = [word if word in _FILLERS else word.removesuffix("s") for word in written]
    unknown = set(words) - {*_KINDS, *_ROLES, *_JUMP_WORDS, *_FILLERS}
    kinds = {_KINDS[word] for word in words if word in _KINDS}
    role = ""
    for word in words:
        if word in unknown:
            role = ""  # "Welcome to week 5" and "start time" are no parts of a jump.
        elif word in _ROLES and (role not in ("start", "end") or _ROLES[word] in ("start", "end")):
            role = _ROLES[word]  # "From the top" is a start; "the top goes to" is an end.
    return Label(
        kind=next(iter(kinds)) if len(kinds) == 1 else "",
        role=role,
        names_jumps=bool(kinds or _JUMP_WORDS.intersection(words)),
        names_the_game=len(kinds) == 2,
        has_unknown=bool(unknown),
        ends_unknown=bool(unknown.intersection(words[-1:])),
    )


def sides_in(heading: str) -> list[str]:
    """The ends of a jump that a heading names, in its order, unless it speaks of more."""
    words = [] if label(heading).has_unknown else re.findall(r"\w++", heading)
    return [label(word).role for word in words if label(word).side]


def as_headings(names: list[str]) -> list[str]:
    """The names, if they make a jump. Beside "goes to", a plain "square" is the start."""
    for tried in (names, ["from" if _SQUARE.fullmatch(name) else name for name in names]):
        if _make_a_jump(map(label, tried)):
            return tried
    return []


def _make_a_jump(labels: Iterable[Label]) -> bool:
    sides = {each.role: each.side for each in labels}
    return {-1, 1} <= set(sides.values()) or {"start", "length"} <= sides.keys()
