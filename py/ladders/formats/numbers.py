"""The one reader of numbers: for answers, for a matrix's cells and for links.

A number may be arithmetic, such as 1 - (1/2)^3. It stays a Fraction unless a root or e comes in.
"""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.text import plain

Number = Fraction | float

MAX_LENGTH = 200
MAX_EXACT_BITS = 20_000
"""A larger power is taken in floating point, so that 9^9^9 fails at once."""

_DECIMAL = r"(?:\d++\.?\d*+|\.\d+)(?:e[+-]?\d{1,3})?"
_PLAIN = re.compile(rf"([+-]?{_DECIMAL}) ?(%?)", re.ASCII)
_TOKEN = re.compile(rf"({_DECIMAL}) ?(%?)|[a-z]+|\*\*|\S", re.ASCII)
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_SIGNS = str.maketrans("×·⋅∗÷⁄∕–[]{}", "****///-()()", "$")
_SPELLINGS = {
    r"\\[dt]?frac\(([^()]*)\)\(([^()]*)\)|fraction\((-?\d+), ?(\d+)\)": r"((\1\3)/(\2\4))",
    r"\b(?:[a-z]+\.)?(?:float\d*|int\d*|array)\(": "(",
    r"(?<![\d.,/^])([1-9]\d*) (\d+ ?/ ?\d+)": r"(\1+\2)",
    r"(?<=[\d)]) ?(?:x|\\times|\\cdot) ?(?=[\d(])": "*",
    r"√ ?([\d.]+)": r"sqrt(\1)",
    r"√|\\sqrt": "sqrt",
    r"\^": "**",
}
_OPERATORS: Mapping[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS = {"sqrt": math.sqrt, "exp": math.exp, "ln": math.log, "log": math.log}

_LIKE_A_NAME = re.compile(r"\d+(?: ?[-–+x×] ?\d+)+|[(\[{][\d, ]*[)\]}]|\D*")
"""A score, a range, a pair or a word: 15-30, (0,1) and e are states, not sums."""
_EQUALS = re.compile(r"(?:[=≈≃~]+|\\approx|(?<=[^\d\s]) ?:|:(?= ))(?![^(\[{]*[)\]}])")
_NOT_A_LABEL = re.compile(r"[<>≤≥≠!](?![^(\[{]*[)\]}])|^\s*[\d.]+\s*(?:[,;]|or\b|and\b)")
_ROUND_A_NUMBER = re.compile(
    r"(?:\[1,?\]\s|±|\+/?-|about|approx\w*\.?)?(?P<sum>.*?[\d)\]}%∞$]|inf\w*)[.\s]*"
    r"(?P<unit>[^\W\d]{3,}(?: [^\W\d]+){0,3})?\.?",
    re.DOTALL,
)
_NOT_A_UNIT = re.compile(
    r"\b(?:hundred|thousand|[a-z]+illion|dozen|half|halve|third|quarter|(?!mon)[a-z]+th|squared"
    r"|cubed|factorial|mille|or|and|not|plus|minus|more|less|fewer|least|most)s?\b"
)


class _Side(NamedTuple):
    """What stands on one side of an equals sign."""

    text: str
    values: tuple[Number, ...]

    @property
    def place(self) -> Fraction | None:
        """The worth of its last digit, if it is a plain decimal and not a sum."""
        if not (found := _PLAIN.fullmatch(self.text.replace(",", "."))):
            return None
        return Fraction(10) ** (int(Decimal(found[1]).as_tuple().exponent) - 2 * bool(found[2]))

    @property
    def doubt(self) -> Number:
        """How far rounding may have moved it. In a sum of decimals, we allow 1%."""
        share = 0.01 if re.search("[.,]", self.text) else 1e-12
        return self.place or math.fabs(self.values[0]) * share


def cell_number(cell: str) -> Number | None:
    """The number in a table's cell or a link, where a comma is a decimal point, or else None."""
    text = _normalized(cell)
    if not _PLAIN.fullmatch(text) and (len(text) > MAX_LENGTH or _LIKE_A_NAME.fullmatch(text)):
        return None
    return next(iter(_values(text)), None)


def read_chance(cell: str) -> Number | None:
    """The number in a cell: 0.25, 0,25, 1/4, 25%, or blank for 0. None if it is none of these."""
    with suppress(ValueError):
        if math.isfinite(quick := float(cell or 0)) and "_" not in cell:
            return quick
    if (number := cell_number(cell)) is None:
        return None if plain(cell).strip() else 0.0
    return number if "/" in cell else float(number)


def exact_readings(typed: str) -> tuple[Number, ...]:
    """What an answer may mean: one number, or two where a comma may be a decimal point.

    It may have a label, a unit, and steps that agree: P(X=3) = 1/3 ≈ 0.33. The surest step counts.
    """
    texts = _EQUALS.split(_normalized(typed)) if len(typed) <= MAX_LENGTH else []
    sides = [_side(text.strip()) for text in texts if text.strip()]
    numbers = [side for side in sides if side.values]
    if not (numbers and sides[-1].values and all(s.values or _is_label(s.text) for s in sides)):
        raise GameError(f"{quoted(typed)} cannot be read as one number, such as 12.34 or 1/3.")
    for one, other in combinations(numbers, 2):
        if not _agree(one, other):
            values = f"{float(one.values[0]):g} or {float(other.values[0]):g}"
            raise GameError(f"Is {quoted(typed)} {values}? Its two sides differ.")
    return min(numbers, key=lambda side: side.doubt).values


def readings(typed: str) -> tuple[float, ...]:
    return tuple(map(float, exact_readings(typed)))


def one_number(typed: str) -> float:
    """An answer's only reading, or an error that asks which was meant."""
    first, *others = readings(typed)
    if others:
        raise GameError(f"Is {quoted(typed)} {first:g} or {others[0]:g}? Write it with no comma.")
    return first


def nearest_reading(typed: str, truth: float) -> float:
    return min(readings(typed), key=lambda number: abs(number - truth))


def _normalized(text: str) -> str:
    """In lower case, with ½ and ⁻⁴ spelled out first, or 1½ would become 11/2."""
    if not text.isascii():
        text = re.sub("[⁺⁻]?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", re.sub(" ?([¼-¾⅐-⅞])", r" \1", text))
        text = plain(unicodedata.normalize("NFKC", text))
    return re.sub(r" ?(?:per ?cent\b|\\%)", "%", text.lower()).strip()


def _is_label(text: str) -> bool:
    return any(map(str.isalpha, text)) and not _NOT_A_LABEL.search(text)


def _side(text: str) -> _Side:
    found = _ROUND_A_NUMBER.fullmatch(text)
    if not found or _NOT_A_UNIT.search(found["unit"] or ""):
        return _Side(text, ())
    if (bare := found["sum"].strip()) in ("∞", "inf", "infinite", "infinity"):
        return _Side(bare, (math.inf,))
    values = () if re.fullmatch(r"[(\[{]\d+,\d+[)\]}]", bare) else _values(bare)
    return _Side(bare, values) if values else _Side(text, ())


def _agree(one: _Side, other: _Side) -> bool:
    """Whether the rougher is the other rounded, or cut short by no more than 5%."""
    exact, rough = sorted((one, other), key=lambda side: side.doubt)
    for value, near in ((a, b) for a in exact.values for b in rough.values):
        gap = max(value - near, near - value)
        is_rounded = near and rough.doubt < 1 and gap <= rough.doubt / 2
        if value == near or is_rounded or gap < min(rough.doubt, math.fabs(value) / 20):
            return True
    return False


def _values(text: str) -> tuple[Number, ...]:
    """A sum's value with its commas as decimal points, then as marks between thousands."""
    if not _PLAIN.fullmatch(text):
        text = text.translate(_SIGNS)
        for spelling, usual in _SPELLINGS.items():
            text = re.sub(spelling, usual, text)
    ways = re.sub(r",(?=\d)", ".", text), _THOUSANDS.sub(lambda n: n[0].replace(",", ""), text)
    values = []
    for way in dict.fromkeys(ways):
        with suppress(SyntaxError, ArithmeticError, ValueError, KeyError):
            if math.isfinite(value := _evaluated(way)):
                values.append(value)
    return tuple(dict.fromkeys(values))


def _evaluated(text: str) -> Number:
    """Python parses the sum with a name in place of each number, so that 0.1 stays exact."""
    if found := _PLAIN.fullmatch(text):
        return Fraction(found[1]) / (100 if found[2] else 1)
    names: dict[str, Number] = {"e": math.e}
    words = [""]
    for token in _TOKEN.finditer(text):
        word = token[0]
        if token[1]:
            word = f"n{len(names)}"
            names[word] = _evaluated(token[0].strip())
        elif word not in ("e", "**", *"+-*/()", *_FUNCTIONS):
            raise SyntaxError
        if word in ("(", "e", *_FUNCTIONS) and words[-1] in (")", *names):  # 2(1 - p)
            words.append("*")
        words.append(word)
    value: Number = _value_of(ast.parse(" ".join(words[1:]), mode="eval").body, names)
    return value


def _value_of(node: ast.expr, names: Mapping[str, Number]) -> Any:
    match node:
        case ast.Name(name):
            return names[name]
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value_of(operand, names))
        case ast.BinOp(left, sign, right):
            work_out = _power if isinstance(sign, ast.Pow) else _OPERATORS[type(sign)]
            return work_out(_value_of(left, names), _value_of(right, names))
        case ast.Call(ast.Name(name), [argument], []):
            return _FUNCTIONS[name](_value_of(argument, names))
    raise SyntaxError


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        bits = base.numerator.bit_length() + base.denominator.bit_length()
        if bits * abs(exponent) <= MAX_EXACT_BITS:
            return base**exponent.numerator
    return math.pow(base, exponent)
