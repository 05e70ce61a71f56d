"""What a text says, before it is checked against the rules of a board."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ladders.errors import GameError, quoted
from ladders.formats.text import at, error_at
from ladders.game.board import Jump

MOST_WARNINGS = 20

_NUMBER = re.compile(r"[+-]?\d++(?:[.,]\d++)*+(?:[eE][+-]?\d++)?+[L.]?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.0+)?")
_BLANKS = {"", "-", "–", "—", "na", "n/a", "<na>", "nan", "null", "none"}

Subject = Literal["jumps", "", "other"]


class Written(NamedTuple):
    """A value as it was written, and where."""

    text: str
    line: int

    @property
    def is_number(self) -> bool:
        return _NUMBER.fullmatch(self.text) is not None

    @property
    def is_blank(self) -> bool:
        return self.text.lower() in _BLANKS

    def whole(self) -> int:
        """The number, which may be written 3, 3.0, 3,0, 3L, 3e0 or 1,200."""
        text = self.text.replace(",", "" if _THOUSANDS.fullmatch(self.text) else ".").rstrip("L.")
        value = float(text if self.is_number and text.count(".") <= 1 else "nan")
        if abs(value) > 1e15:
            raise error_at(self.line, f"{quoted(self.text)} is too large for a square.")
        if not value.is_integer():
            raise error_at(self.line, f"A square is a whole number, not {quoted(self.text)}.")
        return int(value)

    def unpaired(self, missing: str = "an end") -> GameError:
        advice = "A jump needs two squares, as in 3 to 22."
        return error_at(self.line, f"{quoted(self.text)} lacks {missing}. {advice}")


class Mention(NamedTuple):
    """A jump that the text seems to give, and the kind that the text calls it."""

    jump: Jump
    kind: str
    line: int


@dataclass(eq=False)
class Statement:
    """A line, a record or a table: jumps that are accepted, or not, together."""

    text: str
    line: int
    mentions: list[Mention]
    form: str = "to"
    """What joins a start to its end: "to" for any word or arrow, " ", "-", "/" and so on."""
    subject: Subject = "jumps"
    """What its words say that it is about."""
    lead: str = ""
    """The words before its first number."""
    count: Written | None = None
    """Its only number, if it has no mentions."""
    row: int | None = None
    """The first of three numbers, if that may count the rows."""
    doubts: list[str] = field(default_factory=list)
    """The warnings to give if it is accepted."""

    @property
    def is_worded(self) -> bool:
        return any(map(str.isalpha, self.lead))

    @property
    def shape(self) -> tuple[str, bool]:
        """Its form, and whether words open it: "Snakes: 27-1" is unlike a bare "10-12"."""
        return self.form, self.form != "to" and self.is_worded

    def doubt_its_words(self) -> None:
        self.doubts.append(f"{self.mentions[0].jump} was read from words that may not mean a jump.")


@dataclass
class Findings:
    mentions: list[Mention] = field(default_factory=list)
    settings: dict[str, Written] = field(default_factory=dict)
    warnings: dict[str, int] = field(default_factory=dict)
    """Each warning once, with the first line that earned it."""
    are_starts: bool = False
    """Whether the text gave only starts, and the lengths came from a board."""

    @property
    def jumps(self) -> list[Jump]:
        return [mention.jump for mention in self.mentions]

    def set(self, setting: str, text: str, line: int) -> None:
        first = self.settings.setdefault(setting, Written(text, line))
        if first.text != text:
            raise error_at(
                line, f"The {setting} is given twice: {quoted(first.text)} and {quoted(text)}."
            )

    def warn(self, line: int, sentence: str) -> None:
        self.warnings.setdefault(sentence, line)

    def skip(self, text: str, line: int) -> None:
        self.warn(line, skipped(text))

    def sentences(self) -> tuple[str, ...]:
        """The warnings in the order of their lines."""
        ordered = sorted(self.warnings, key=self.warnings.__getitem__)
        shown = [at(self.warnings[sentence], sentence) for sentence in ordered[:MOST_WARNINGS]]
        more = len(ordered) - MOST_WARNINGS
        return (*shown, f"There are {more:,} more warnings.") if more > 0 else tuple(shown)


def skipped(text: str) -> str:
    shown = " ".join(text.replace(": ", " ").split()).strip(" ,;|")
    return f"{quoted(shown)} was skipped: it is not a jump or a rule."
