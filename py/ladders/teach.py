"""The door that teach.html calls, with the instructor's files in the working folder."""

import json
from base64 import b64encode
from pathlib import Path
from typing import Any

from ladders.errors import GameError
from ladders.formats.text import MAX_FILE_BYTES, is_zip, text_of
from ladders.game.presets import preset
from ladders.homework.classwork import Homework, Progress, mark_class
from ladders.homework.column import open_columns, read_gradebook
from ladders.homework.gradebook import gradebook_bytes
from ladders.homework.report import overview_html, report_html
from ladders.questions.key import questions_set_by

Reply = dict[str, Any]


def homework_in(config: Path | None, salt: str) -> Homework:
    """What a course's file sets, or without one our own homework. A `salt` outranks the file's."""
    if config is None:
        return Homework(questions_set_by(), preset("course"), salt, expect_own_boards=bool(salt))
    from ladders.publish.authoring.course import read_course  # The commands need not wait for it.

    # Marking needs no chapter's or program's file, and teach.html has none.
    edition = read_course(config, ignoring=("chapters", "programs", "questions"))
    questions = questions_set_by(text_of(_read(config)))
    return Homework(questions, edition.settings.game, salt or edition.salt, bool(edition.salt))


def handle(request: str, progress: Progress) -> str:
    """Mark, or without hand-ins only list the gradebook's columns. JSON in, JSON out."""
    arguments = json.loads(request)
    try:
        reply = _mark(progress, **arguments) if "hand_ins" in arguments else _columns(**arguments)
    except GameError as refusal:
        reply = {"error": str(refusal)}
    return json.dumps(reply)


def _columns(class_list: str) -> Reply:
    columns = open_columns(read_gradebook(_read(Path(class_list)), None))
    return {"columns": [{"heading": each.heading, "maximum": each.maximum} for each in columns]}


def _mark(
    progress: Progress,
    hand_ins: str,
    class_list: str,
    course: str | None,
    salt: str,
    into: str | None,
    out_of: float | None,
) -> Reply:
    homework, listed = homework_in(Path(course) if course else None, salt), Path(class_list)
    data = _read(listed)
    marked = mark_class(Path(hand_ins), data, homework, progress, None, into, out_of)
    suffix, content = listed.suffix, marked.filled
    if content is None:
        suffix = ".xlsx" if is_zip(data) else ".csv"
        content = gradebook_bytes(
            data, marked.roster, {s.code: s.row for s in marked.students}, suffix
        )
    return {
        "overview": overview_html(marked),
        "report": report_html(marked),
        "name": f"{listed.stem}-marked{suffix}",
        "gradebook": b64encode(content).decode(),
    }


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
