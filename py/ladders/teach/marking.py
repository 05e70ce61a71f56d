"""Marking in teach.html, and what the commands share with it."""

import tomllib
from pathlib import Path
from typing import Any

from ladders.formats.text import MAX_FILE_BYTES, is_zip
from ladders.game.presets import preset
from ladders.game.settings import Settings
from ladders.homework.assignment import Homework
from ladders.homework.classwork import mark_class
from ladders.homework.column import open_columns, read_gradebook
from ladders.homework.gradebook import columns_for, gradebook_bytes
from ladders.homework.report import overview_html, report_html
from ladders.progress import Progress
from ladders.prose.sources import read_text
from ladders.questions.key import built_in, homework_of, with_own
from ladders.questions.problems import chapters_of, problems_in

Reply = dict[str, Any]


def homework_in(config: Path | None, salt: str) -> Homework:
    """What a course's file sets, or without one our own homework. A `salt` outranks the file's."""
    if config is None:
        return Homework(list(built_in().values()), Settings(preset("course")), salt)
    from ladders.publish.authoring.course import read_course  # The commands need not wait for it.

    # Marking needs only those chapters that are problems, and an old salt may not fit the game.
    edition = read_course(config, ("chapters", "programs", "questions", "salt"))
    course = tomllib.loads(read_text(config))
    chapters = chapters_of(course, config.parent)
    problems = [each for each in problems_in(chapters) if each.questions]
    questions = with_own(homework_of(course, chapters), course, problems=problems)
    return Homework(
        list(questions.values()),
        edition.settings,
        salt if salt.strip() else str(course.get("salt", salt)),
        problems=[each for each in problems if each.model.run().parameters],
        versions=edition.versions,
    )


def columns_in(_: Progress, __: Path | None, class_list: str) -> Reply:
    columns = open_columns(read_gradebook(_read(Path(class_list)), None))
    graded = [each for each in columns if each.maximum or each.is_moodles]
    is_clear = len(graded) == 1 and (graded[0].is_moodles or graded[0].is_empty)
    return {
        "columns": [{"heading": each.heading, "maximum": each.maximum} for each in columns],
        "likely": graded[0].heading if is_clear else None,
    }


def mark(
    progress: Progress,
    course: Path | None,
    hand_ins: str,
    class_list: str,
    salt: str,
    into: str | None,
    out_of: float | None,
    replace: bool,
) -> Reply:
    homework = homework_in(course, salt)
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
        "name": f"{listed.stem}-marked{suffix}",
        "gradebook": content,
        "report": report_html(marked).encode(),
    }


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
