"""The student edition's form. It checks that answers hang together, never that they are right."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ladders.errors import GameError
from ladders.formats import hand_in
from ladders.formats.text import text_of
from ladders.game.students import canonical, settings_given
from ladders.page.figure import Context, Download, Figure, action
from ladders.questions.question import Question
from ladders.questions.remarks import remarks_on
from ladders.words import counted


@dataclass
class HandIn(Figure):
    title = "Your hand-in"

    salt: str = ""
    edition: str = ""
    """The settings that the page was built for, as a link's query."""
    questions: list[dict[str, Any]] = field(default_factory=list)
    """What the page knows of each `Question`, which is not its answer."""
    work: dict[str, Any] = field(default_factory=dict)
    """The fields of a `hand_in.HandIn`. The page's script stores them, and keeps this in step."""
    opened: dict[str, Any] | None = None
    """Those of a file that was just opened, and what `Opened` in the page's script adds."""

    def draw(self) -> Context:
        work = hand_in.HandIn(**self.work)
        asked = {each["name"]: Question(**each) for each in self.questions}
        remarks = {name: remarks_on(question, work, asked) for name, question in asked.items()}
        return {
            "assigned": work.game if work.board else self.game,
            "remarks": remarks,
            "blank": [asked[name] for name in asked if not work.answer(name)],
            "doubtful": [asked[name] for name in asked if any(r.is_problem for r in remarks[name])],
            "outcome": self.announcement,
        }

    @action
    def check(self, work: dict[str, Any]) -> None:
        self.work = work

    @action
    def save(self, work: dict[str, Any]) -> None:
        self.work, given = work, hand_in.HandIn(**work)
        asked = {question["name"]: question["fingerprint"] for question in self.questions}
        whole = replace(given, board=given.settings.to_link(), salt=self.salt, questions=asked)
        self.download = Download(hand_in.FILE_NAME, hand_in.hand_in_text(whole))
        blank = sum(not given.answer(question["name"]) for question in self.questions)
        self.announcement = (
            f"{hand_in.FILE_NAME} holds your answers and {counted(len(given.programs), 'program')}."
        ) + f" You have left {counted(blank, 'answer')} blank." * bool(blank)

    @action
    def open(self, hexadecimal: str) -> None:
        """Of several hand-ins in one file, it takes the student's own, and the last saved."""
        here, text = hand_in.HandIn(**self.work), text_of(bytes.fromhex(hexadecimal))
        works = _readable(hand_in.each_hand_in(text))
        own = [w for w in works if canonical(w.answer("code")) == canonical(here.answer("code"))]
        work = max(reversed(own or works), key=lambda each: each.saved)
        code, edition = work.answer("code"), hand_in.HandIn(self.edition).settings
        fair = settings_given(code, self.salt, edition) if code and self.salt else ()
        self.opened = asdict(work) | {
            "is_here": work.settings == here.settings if self.salt else work.game == here.game,
            "fits_salt": work.settings in fair,
            "among": len(works),
        }


def _readable(texts: list[str]) -> list[hand_in.HandIn]:
    """Those that can be read. If none can, it raises with the first one's fault."""
    works = []
    for text in texts:
        with suppress(GameError):
            works.append(hand_in.read_hand_in(text))
    return works or [hand_in.read_hand_in(texts[0])]
