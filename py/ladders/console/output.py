"""What a program shows. It is sent as it comes, and there is only ever so much of it."""

import io
from collections.abc import Callable
from time import monotonic
from typing import Literal

Kind = Literal["text", "warning", "value", "error", "note", "picture", "ending"]
Emit = Callable[[Kind, str], object]

MOST_LETTERS = 100_000
MOST_LINES = 2_000
MOST_PICTURES = 20
ENDING = 2_000
"""How many letters are kept from the end of an output that was cut."""
FREE_SENDS, SENDS_A_SECOND = 6_000, 20
"""Stop loses what has not been sent, and waits behind what has. So each write goes at once, but
only until there is a flood of them."""


class Output:
    def __init__(self, emit: Emit) -> None:
        self.emit = emit
        self.kind: Kind = "text"
        self.waiting = ""
        self.letters = self.lines = self.pictures = self.sends = 0
        self.began = monotonic()
        self.ending: str | None = None
        """The latest text, once the limit has been passed."""

    def write(self, kind: Kind, text: str) -> None:
        if self.ending is not None:
            self.waiting = (self.waiting + text)[-ENDING:]
        else:
            if kind != self.kind:
                self.flush()
            self.kind, self.waiting = kind, self.waiting + text
        if self.sends < FREE_SENDS + SENDS_A_SECOND * (monotonic() - self.began):
            self.flush()

    def flush(self) -> None:
        text, self.waiting = self.waiting, ""
        if not text:
            return
        self.sends += 1
        if self.ending is None:
            lines = list(io.StringIO(text[: MOST_LETTERS - self.letters]))  # Split at \n alone.
            shown = "".join(lines[: MOST_LINES - self.lines])
            self.letters, self.lines = self.letters + len(shown), self.lines + shown.count("\n")
            self.emit(self.kind, shown)
            if shown == text:
                return
            self.emit("note", "That is a lot of output. From here, only its end is kept.")
            text = text[len(shown) :]
        self.ending = ((self.ending or "") + text)[-ENDING:]
        self.emit("ending", self.ending)

    def picture(self, draw: Callable[[], str]) -> None:
        self.flush()
        if self.pictures < MOST_PICTURES:
            self.emit("picture", draw())
        elif self.pictures == MOST_PICTURES:
            self.emit("note", f"Only the first {MOST_PICTURES} pictures are shown.")
        self.pictures += 1

    def finish(self, kind: Kind, text: str) -> None:
        """Show the program's value or its error, however much it printed before."""
        self.flush()
        if len(text) > 10 * ENDING:
            text = f"{text[: 8 * ENDING]}\n…\n{text[-2 * ENDING :]}"
        if text:
            self.emit(kind, text)


class Stream(io.TextIOBase):
    """Stands in for standard output or standard error."""

    encoding = "utf-8"

    def __init__(self, output: Output, kind: Kind) -> None:
        self.output, self.kind = output, kind

    def write(self, text: str) -> int:
        self.output.write(self.kind, text)
        return len(text)

    def writable(self) -> bool:
        return True
