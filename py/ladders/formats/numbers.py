"""A number as a student types it, or pastes it from Python or R."""

import math
import re

from ladders.errors import GameError, quoted
from ladders.formats.text import plain

MAX_LENGTH = 200
_UNITS = "turn|spin|round|square|move|game|step|state|time|day|week|year"
_LABEL = r"[^\d:=<>]*[:=] | [^\W\d]\w* (?:[(\[][^)\]]*[)\]])? \s*="
"""Words, or a symbol such as h0 or P(T > 20)."""
_WRAPPED = re.compile(
    rf"""(?:{_LABEL})? \s* (?:\[1,?\]\s|±|\+/?-|≈|~|about)? \s*
    (?:[a-z.]*(?:float\d*|int\d*|array)\()? \[?
    (?P<number>.*?)
    \]? \)? \s* (?:(?:{_UNITS})s?)? \.?""",
    re.VERBOSE | re.DOTALL,
)
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_FRACTION = re.compile(
    r"([+-]?\d+(?:\.\d+)?) ?/ ?([1-9]\d*(?:\.\d+)?)|fraction\((-?\d+), ?([1-9]\d*)"
)


def readings(typed: str) -> tuple[float, ...]:
    """What the text may mean: one number, or two where a comma may be a decimal point."""
    found = len(typed) <= MAX_LENGTH and _WRAPPED.fullmatch(plain(typed).strip().lower())
    if found and (numbers := _bare(found["number"].strip())):
        return numbers
    raise GameError(f"{quoted(typed)} cannot be read as one number, such as 12.34 or 1/3.")


def one_number(typed: str) -> float:
    """The text's only reading, or an error that asks which was meant."""
    first, *others = readings(typed)
    if others:
        raise GameError(f"Is {quoted(typed)} {first:g} or {others[0]:g}? Write it with no comma.")
    return first


def nearest_reading(typed: str, truth: float) -> float:
    return min(readings(typed), key=lambda number: abs(number - truth))


def _bare(text: str) -> tuple[float, ...]:
    if text in ("∞", "inf", "infinite", "infinity"):
        return (math.inf,)
    if fraction := _FRACTION.fullmatch(text):
        above, below = map(float, filter(None, fraction.groups()))
        return (above / below,)
    text, scale = (text[:-1].rstrip(), 100) if text.endswith("%") else (text, 1)
    ways = [(_DECIMAL, "."), (_THOUSANDS, "")]
    return tuple(
        float(text.replace(",", comma)) / scale for way, comma in ways if way.fullmatch(text)
    )
