"""What the words beside a number say about it."""

import re
from functools import lru_cache
from typing import NamedTuple

from ladders.game.parameters import RULES


def _meanings(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in words.items() for word in listed.split()}


_KINDS = _meanings(
    ladder="ladder leiter leitern échelle echelle escalera",
    chute="chute snake slide schlange schlangen serpent serpiente",
)
_ROLES = _meanings(
    start="from start starting begin beginning source src origin entry entrance "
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
_FILLERS = _meanings(
    filler="a an the and or of on at is are it in by between square sq space cell tile field pos "
    "position point number no up down go goe climb lead const let var new c np pd array list dict "
    "map tuple vector int integer float numeric num as put set add rbind matrix data frame reach "
    "reaches take send drop fall you if when then land landing"
)
_SETTINGS = {rule.name: rule.name for rule in RULES} | _meanings(
    size="size boardsize squares spaces cells nsquares numsquares numberofsquares",
    start="start startsquare startingsquare startposition startpos starton startat "
    "startonsquare startatsquare",
    spinner="spinner spinnersize die dice diesides dicesides sides faces",
    finish="finish finishrule",
    again="again spinagain rollagain",
)


class Label(NamedTuple):
    kind: str = ""
    """"ladder" or "chute", if the words name just one of them."""
    role: str = ""
    """Which part of a jump: start, end, top, bottom, head, tail, length or kind."""
    about_jumps: bool = False
    foreign: bool = False
    """Whether the words speak of something else, as in "week 5" or "id"."""
    setting: str = ""
    vague: bool = False
    """Whether a role is all that was understood, as in "pages are numbered from"."""


@lru_cache(maxsize=1024)
def label(name: str) -> Label:
    """Read a key, a column's heading, or the words before a number."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    written = re.findall(r"[^\W\d_]+", spaced)
    words = [word if word in _FILLERS else word.removesuffix("s") for word in written]
    kinds = {_KINDS[word] for word in words if word in _KINDS}
    role, unknown = "", False
    for word in words:
        if word in _ROLES:
            # "From the top" is a start; "the top goes to" is an end.
            keeps = role in ("start", "end") and _ROLES[word] not in ("start", "end")
            role, unknown = role if keeps else _ROLES[word], False
        elif word not in _FILLERS and word not in _KINDS and word not in _JUMP_WORDS:
            role, unknown = "", True  # "Welcome to week 5" and "start time" are no parts of a jump.
    names_jumps = bool(kinds or _JUMP_WORDS.intersection(words))
    about_jumps = names_jumps or bool(role)
    return Label(
        kind=kinds.pop() if len(kinds) == 1 else "",
        role=role,
        about_jumps=about_jumps,
        foreign=unknown and not about_jumps,
        setting=_SETTINGS.get("".join(w for w in written if w not in ("const", "let", "c")), ""),
        vague=bool(role) and not names_jumps and not _ROLES.keys() >= set(words) - set(_FILLERS),
    )


def side(role: str) -> int:
    """-1 or 1 for the two ends of a jump, and 0 for any other role."""
    return (role in ("end", "bottom", "tail")) - (role in ("start", "top", "head"))
