"""What a text says, before it is checked against the rules of a board."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ladders.errors import quoted
from ladders.formats.nodes import Node, at, error_at
from ladders.game.board import Jump


class Written(NamedTuple):
    text: str
    line: int


@dataclass
class Findings:
    jumps: list[Jump] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """The line of each jump."""
    settings: dict[str, Written] = field(default_factory=dict)
    warnings: dict[str, int] = field(default_factory=dict)
    """Each warning once, with the first line that earned it."""
    are_starts: bool = False
    """Whether the text gave only starts, and the lengths came from a board."""

    def add(self, jump: Jump, kind: str, line: int) -> None:
        """Take the direction from the numbers, and say so if the label disagrees."""
        if kind and kind != jump.kind and jump.length:
            self.warn(
                line,
                f"{jump} is called a {kind}, but it goes {'up' if jump.length > 0 else 'down'}, "
                f"so it was read as a {jump.kind}.",
            )
        self.jumps.append(jump)
        self.lines.append(line)

    def set(self, setting: str, text: str, line: int) -> None:
        first = self.settings.setdefault(setting, Written(text, line))
        if first.text != text:
            raise error_at(
                line, f"The {setting} is given twice: {quoted(first.text)} and {quoted(text)}."
            )

    def warn(self, line: int, sentence: str) -> None:
        self.warnings.setdefault(sentence, line)

    def skip(self, node: Node) -> None:
        self.warn(node.line, f"{quoted(node)} was skipped: it is not a jump or a rule.")

    def sentences(self, most: int = 20) -> tuple[str, ...]:
        """The warnings in the order of their lines."""
        ordered = sorted(self.warnings, key=self.warnings.__getitem__)
        shown = [at(self.warnings[sentence], sentence) for sentence in ordered[:most]]
        more = len(ordered) - most
        return (*shown, f"There are {more:,} more warnings.") if more > 0 else tuple(shown)
