"""A course's problems as a quiz that its platform marks."""

from typing import Literal, NamedTuple

from ladders.errors import GameError, quoted
from ladders.progress import Progress, no_progress
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.sheets import Printer, Sheet
from ladders.publish.quiz import moodle, qti

Format = Literal["moodle", "qti"]

_LEFT_OUT = {
    "placement": "a platform cannot score a placement",
    "simulation": "its tolerance depends on the student's standard error",
}


class Quiz(NamedTuple):
    content: bytes
    left_out: list[str]
    """A sentence for each question."""
    steps: list[str]
    """To import it."""


def quiz(edition: Edition, form: Format, progress: Progress = no_progress) -> Quiz:
    """Each problem, in the edition's number of versions."""
    printer, problems = Printer(edition, is_for_export=True), []
    chapters = printer.chapters()
    for done, path in enumerate(chapters):
        progress("Writing problems", done, len(chapters))
        sheets = list(map(_markable, printer.versions(path, range(edition.versions))))
        problems += [sheets] * bool(sheets[0].asked)
    exported = {each.question.name for sheets in problems for each in sheets[0].asked}
    left_out = [
        f"{quoted(name)} is left out: {_LEFT_OUT.get(question.kind, 'no chapter asks it')}."
        for name, question in edition.questions.items()
        if name not in exported
    ]
    if not problems:
        raise GameError(" ".join(["The course has no question for a quiz.", *left_out]))
    platform = moodle if form == "moodle" else qti
    title = edition.without_board(problems[0][0].title).title
    content, steps = platform.export(title, problems, printer.files)
    return Quiz(content, left_out, steps)


def _markable(sheet: Sheet) -> Sheet:
    """The text before a question that is left out goes on to the next."""
    asked, text = [], sheet.after[:0]
    for each in sheet.asked:
        text += each.before
        if each.question.kind not in _LEFT_OUT:
            asked.append(each._replace(before=text))
            text = text[:0]
    return sheet._replace(asked=asked, after=text + sheet.after)
