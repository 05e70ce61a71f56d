"""A spinner: the numbers that it can show, and how often."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral

from ladders.errors import GameError, quoted, whole_number

MAX_FACE = 1_000
MAX_DICE = 4


@dataclass(frozen=True, init=False)
class Spinner:
    """Made from a size (`6`), dice (`"2d6"`) or a list of faces (`[1, 1, 2, 5]`, `"1,1,2,5"`)."""

    faces: tuple[int, ...]
    """The different numbers that it shows, rising."""
    weights: tuple[int, ...]
    """In how many equally likely ways each face comes up."""
    name: str = field(compare=False)
    """How flags, links and files write it."""

    def __init__(self, spec: "SpinnerSpec" = 6) -> None:
        ways, name = _read(spec)
        faces = tuple(sorted(ways))
        if faces[-1] == 0:
            raise GameError("A spinner needs a face above 0, or nobody would ever move.")
        vars(self).update(faces=faces, weights=tuple(ways[face] for face in faces), name=name)

    @property
    def highest(self) -> int:
        return self.faces[-1]

    @property
    def chances(self) -> tuple[float, ...]:
        """The probability of each face."""
        total = sum(self.weights)
        return tuple(weight / total for weight in self.weights)

    @property
    def is_plain(self) -> bool:
        """Whether it shows each number from 1 to its highest once."""
        return self.name.isdigit()

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Spinner({self.name!r})"


SpinnerSpec = Spinner | int | str | Iterable[int]


def _read(spec: SpinnerSpec) -> tuple[Counter[int], str]:
    if isinstance(spec, Spinner):
        return Counter(dict(zip(spec.faces, spec.weights, strict=True))), spec.name
    if isinstance(spec, Mapping):  # Its keys alone would make a fair spinner.
        raise GameError("To make a face likelier, list it more often, as in [1, 1, 2, 5].")
    if isinstance(spec, Iterable) and not isinstance(spec, str):
        return _listed(list(spec))
    text = str(spec).strip().lower()
    if isinstance(spec, Integral) or re.fullmatch(r"[+-]?[0-9]+", text):
        return _dice(1, text)
    if dice := re.fullmatch(r"([0-9]*)d([0-9]+)", text):
        return _dice(whole_number(dice[1] or 1, "The number of dice", 1, MAX_DICE), dice[2])
    if "," in text:
        return _listed([face.strip() for face in text.removesuffix(",").split(",")])
    raise GameError(
        "The spinner must be a size such as 6, dice such as 2d6, or faces such as 1,1,2,5, "
        f"not {quoted(spec)}."
    )


def _dice(count: int, size: str) -> tuple[Counter[int], str]:
    name = "The spinner's size" if count == 1 else "The number of sides on each die"
    sides = whole_number(size, name, 1, MAX_FACE // count)
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for total, weight in before.items():
            for side in range(1, sides + 1):
                ways[total + side] += weight
    return ways, str(sides) if count == 1 else f"{count}d{sides}"


def _listed(values: list[int] | list[str]) -> tuple[Counter[int], str]:
    if not 1 <= len(values) <= MAX_FACE:
        raise GameError(f"A spinner has from 1 to {MAX_FACE:,} faces, not {len(values):,}.")
    faces = sorted(whole_number(value, "Each face", 0, MAX_FACE) for value in values)
    if faces == list(range(1, len(faces) + 1)):
        return _dice(1, str(len(faces)))
    # The comma tells a lone face, "3,", from a size, "3".
    return Counter(faces), ",".join(map(str, faces)) + ("," if len(faces) == 1 else "")
