"""The door that teach.html calls, with the instructor's files in the working folder."""

import json
import tomllib
from base64 import b64encode
from pathlib import Path
from typing import Any

from ladders.errors import GameError
from ladders.formats.text import MAX_FILE_BYTES, is_zip, text_of
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.homework.assignment import Homework
from ladders.homework.classwork import Progress, mark_class
from ladders.homework.column import open_columns, read_gradebook
from ladders.homework.gradebook import columns_for, gradebook_bytes
from ladders.homework.report import overview_html, report_html
from ladders.questions.key import questions_set_by

Reply = dict[str, Any]


def homework_in(config: Path | None, salt: str, is_flat: bool = False) -> Homework:
    """What a course's file sets, or without one our own homework. A `salt` outranks the file's."""
    if config is None:
        return Homework(questions_set_by(), Settings(preset("course")), salt)
    from ladders.publish.authoring.course import read_course  # The commands need not wait for it.

    # Marking needs no chapter's or program's file, and an old release's salt may not fit the game.
    edition = read_course(config, ("chapters", "programs", "questions", "salt"), is_flat)
    course = text_of(_read(config))
    salt = salt if salt.strip() else str(tomllib.loads(course).get("salt", salt))
    return Homework(questions_set_by(course), edition.settings, salt)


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
    graded = [each for each in columns if each.maximum or each.is_moodles]
    is_clear = len(graded) == 1 and (graded[0].is_moodles or graded[0].is_empty)
    return {
        "columns": [{"heading": each.heading, "maximum": each.maximum} for each in columns],
        "likely": graded[0].heading if is_clear else None,
    }


def _mark(
    progress: Progress,
    hand_ins: str,
    class_list: str,
    course: str | None,
    salt: str,
    into: str | None,
    out_of: float | None,
    replace: bool,
) -> Reply:
    homework = homework_in(Path(course) if course else None, salt, is_flat=True)
    listed = Path(class_list)
    data = _read(listed)
    marked = mark_class(Path(hand_ins), data, homework, progress, None, into, out_of, replace)
    suffix, content = listed.suffix, marked.filled
    if content is None:
        suffix = ".xlsx" if is_zip(data) else ".csv"
        grades = {each.code: each.row for each in marked.students}
        content = gradebook_bytes(data, marked.roster, grades, columns_for(homework), suffix)
    return {
        "overview": overview_html(marked),
        "report": report_html(marked),
        "name": f"{listed.stem}-marked{suffix}",
        "gradebook": b64encode(content).decode(),
    }


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
