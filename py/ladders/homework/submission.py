"""What one file from a student says, be it our hand-in, a bare placement or a typed answer."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ladders.errors import GameError
from ladders.formats.hand_in import HandIn, is_hand_in, read_hand_in, salvaged
from ladders.formats.text import is_zip, text_of
from ladders.game.rules import Game

_NOTES = {"code": r"(?:student[ _])?(?:code|id)|student", "claimed_mean": "mean"}
"""What may stand on a line of its own beside a bare placement, as in “Code: ab123”."""


@dataclass(frozen=True)
class Submission:
    name: str
    work: HandIn = field(default_factory=HandIn)
    placement: str | bytes = ""
    game: Game | None = None
    """The one that the student was set, if the file is our hand-in."""
    fault: str = ""
    """Why it cannot be read."""

    @property
    def code(self) -> str:
        return self.work.answer("code")


def read_submission(name: str, data: str | bytes) -> Submission:
    """It raises nothing: what cannot be read has a `fault`, and whatever says whose it is."""
    if isinstance(data, bytes) and is_zip(data):  # Perhaps a workbook.
        return Submission(name, placement=data)
    text = ""
    try:
        text = text_of(data)
        text = _in_page(text) if name.lower().endswith((".html", ".htm")) else text
        if not is_hand_in(text):
            return _bare(name, text)
        work = read_hand_in(text)
        return Submission(name, work, work.answers.get("placement", ""), work.game)
    except GameError as error:
        work, game = salvaged(text) if is_hand_in(text) else HandIn(), None
        with suppress(GameError):
            game = work.game if work.board else None
        return Submission(name, work, game=game, fault=str(error))


def _bare(name: str, text: str) -> Submission:
    answers = {}
    for answer, label in _NOTES.items():
        line = re.compile(rf"^[#\t ]*+(?:{label}) *+(?:[:=]|<-)(.*)", re.IGNORECASE | re.MULTILINE)
        if found := line.search(text):
            answers[answer], text = found[1].strip(" \t\"'"), line.sub("", text)
    return Submission(name, HandIn(answers=answers), text)


def _in_page(html: str) -> str:
    """The answer in a platform's page: its text or, if that has no number, its link."""
    page = _Page()
    page.feed(html)
    page.close()
    text = "".join(page.text).replace("\xa0", " ")
    return page.links[0] if page.links and not re.search(r"\d", text) else text


class _Page(HTMLParser):
    _SKIPPED = ("title", "h1", "style", "script")  # Canvas puts the student's name in the h1.
    _BREAKS = dict.fromkeys(("br", "p", "div", "pre", "li", "tr"), "\n") | {"td": "\t", "th": "\t"}

    def __init__(self) -> None:
        super().__init__()
        self.text: list[str] = []
        self.links: list[str] = []
        self.is_skipping = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_skipping |= tag in self._SKIPPED
        self.text.append(self._BREAKS.get(tag, ""))
        if tag == "a" and (address := dict(attrs).get("href")):
            self.links.append(address)

    def handle_endtag(self, tag: str) -> None:
        self.is_skipping &= tag not in self._SKIPPED

    def handle_data(self, data: str) -> None:
        self.text.append("" if self.is_skipping else data)
