"""What one file from a student says, be it our hand-in, a bare placement or a typed answer."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from ladders.errors import GameError
from ladders.formats.hand_in import HandIn, each_hand_in, is_hand_in, read_hand_in, salvaged
from ladders.formats.text import is_zip, text_of
from ladders.game.rules import Game
from ladders.homework import platforms
from ladders.homework.codes import is_test_student

_NOTES = {"code": r"(?:student[ _])?(?:code|id)|student", "claimed_mean": "mean"}
"""What may stand on a line of its own beside a bare placement, as in “Code: ab123”."""
_DOCUMENTS = (".docx", ".odt", ".pages", ".pptx", ".pdf")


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


def read_file(name: str, data: str | bytes) -> list[Submission]:
    """The work in a file: several hand-ins, or none if a platform wrote it for its own ends.

    It raises nothing: what cannot be read has a `fault`, and whatever says whose it is.
    """
    try:
        if any(map(is_test_student, name.split("/"))):
            return []
        if name.lower().endswith(_DOCUMENTS):
            raise GameError("It is a formatted document, which marking does not open.")
        if isinstance(data, bytes) and is_zip(data):  # Perhaps a workbook.
            return [Submission(name, placement=data)]
        text = _as_typed(name, text_of(data))
        if is_hand_in(text):
            return _hand_ins(name, text)
        bare = _bare(name, text)
        is_empty_receipt = platforms.is_receipt(name) and not text.strip()
        return [] if is_empty_receipt or (platforms.is_index(name) and not bare.code) else [bare]
    except Exception as error:
        return [Submission(name, fault=cause(error))]


def read_submission(name: str, data: str | bytes) -> Submission:
    """The last work to be saved in a file."""
    files = read_file(name, data) or [Submission(name, fault="It holds no student's work.")]
    return max(reversed(files), key=lambda file: (not file.fault, file.work.saved))


def cause(error: Exception) -> str:
    """Why a file failed. Even a fault of ours must not stop the rest of the class."""
    return str(error) if isinstance(error, GameError) else f"It made marking fail: {error!r}."


def _as_typed(name: str, text: str) -> str:
    """A student's own text, without the page or the receipt that a platform put round it."""
    if platforms.is_receipt(name):
        typed = platforms.typed_in_receipt(text)
        typed = _in_page(typed) if typed.startswith("<") else typed
        # Under its comments, or in a receipt in another language, only a hand-in can be told.
        return text if is_hand_in(text) and not is_hand_in(typed) else typed
    return _in_page(text) if name.lower().endswith((".html", ".htm")) else text


def _hand_ins(name: str, text: str) -> list[Submission]:
    files = [_hand_in(name, part) for part in each_hand_in(text)]
    if len(files) == 1:
        return files
    return [replace(file, name=f"{name}/hand-in {n}") for n, file in enumerate(files, 1)]


def _hand_in(name: str, text: str) -> Submission:
    try:
        work = read_hand_in(text)
        return Submission(name, work, work.answers.get("placement", ""), work.game)
    except GameError as error:
        fault = str(error)
    work, game = salvaged(text), None
    with suppress(GameError):
        game = work.game if work.board else None
    return Submission(name, work, game=game, fault=fault)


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
    page.feed(html.replace("<![", "<!"))  # The parser fails on a section that it does not know.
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
