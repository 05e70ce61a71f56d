"""The one shape that every format is parsed into: named numbers, words and lists of them."""

import re
from dataclasses import dataclass, field

from ladders.errors import quoted
from ladders.formats.labels import Label, label
from ladders.formats.text import at as at
from ladders.formats.text import error_at as error_at

NUMBER = re.compile(r"[+-]?\d++(?:[.,]\d++)*+(?:[eE][+-]?\d++)?+[L.]?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.0+)?")
_LINK = re.compile(r"[-–—:=<>←-⇿➔-➾⟵-⟿]")
_BLANKS = {"", "-", "–", "—", "na", "n/a", "<na>", "nan", "null", "none"}

LINE, ROW = "line", "row"


@dataclass(slots=True)
class Node:
    line: int
    name: str = ""
    """Its key, its column's heading, or the words before it."""
    text: str = ""
    gap: str = ""
    """The punctuation that parts it from the node before."""
    shape: str = ""
    """For a list: its opening bracket or quote, or LINE, or a table's ROW."""
    items: list["Node"] = field(default_factory=list)
    is_number: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_number = not self.shape and NUMBER.fullmatch(self.text) is not None

    @property
    def label(self) -> Label:
        return label(self.name)

    @property
    def is_blank(self) -> bool:
        return not self.shape and self.text.lower() in _BLANKS

    @property
    def is_linked(self) -> bool:
        """Whether an arrow, a dash, a colon or the like ties it to the node before."""
        return _LINK.search(self.gap) is not None

    @property
    def is_bare(self) -> bool:
        """Whether it is a number that only its place can explain."""
        return self.is_number and not self.label.role and not self.label.foreign

    def leaves(self) -> list["Node"]:
        """The numbers and words in it, at any depth."""
        return [leaf for item in self.items for leaf in item.leaves()] if self.shape else [self]

    def __str__(self) -> str:
        inside = ", ".join(map(str, self.items[:20])) if self.shape else self.text
        return f"{self.name} {inside}".strip()

    def value(self) -> float:
        """The number, which may be written 3, 3.0, 3,0, 3L, 3e0 or 1,200. Otherwise NaN."""
        text = self.text.replace(",", "" if _THOUSANDS.fullmatch(self.text) else ".").rstrip("L.")
        return float(text if self.is_number and text.count(".") <= 1 else "nan")

    def whole(self) -> int:
        value = self.value()
        if abs(value) > 1e15:
            raise error_at(self.line, f"{quoted(self.text)} is too large for a square.")
        if not value.is_integer():
            raise error_at(self.line, f"A square is a whole number, not {quoted(self.text)}.")
        return int(value)


BLANK = Node(0)
