"""Setting homework in teach.html: a look at a version, a quiz, or a site."""

import json
import tempfile
from base64 import b64encode
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ladders.errors import GameError
from ladders.page.templating import render
from ladders.progress import Progress
from ladders.prose.values import Grid
from ladders.publish.archives import zipped
from ladders.publish.authoring.course import read_course
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.sheets import Asked, Printer, Sheet
from ladders.publish.quiz import Format, quiz
from ladders.publish.site.kit import Kit
from ladders.publish.site.pages import Pages
from ladders.publish.site.whole import site_files
from ladders.questions.tables import fields_for

Reply = dict[str, Any]


def course_of(title: str, ticked: list[str]) -> str:
    """The course.toml that sets these chapters of ours."""
    if not ticked:
        raise GameError("Tick a problem, or choose your course's files.")
    has_board = any(not name.startswith("problems/") for name in ticked)
    chapters = [*["game"] * has_board, *ticked, "workbench"]
    title = title.strip() or "Homework"
    keys = {"version": 1, "student": True, "title": title, "salt": title, "chapters": chapters}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return "# Keep this file: marking needs it.\n" + "".join(lines)


def _edition(
    course: Path | None, title: str, ticked: list[str]
) -> tuple[Edition, dict[str, bytes]]:
    """It, and the course's file if we wrote that."""
    if course:
        return read_course(course), {}
    text = course_of(title, ticked).encode()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "course.toml").write_bytes(text)
        return read_course(Path(folder, "course.toml")), {"course.toml": text}


def preview(progress: Progress, course: Path | None, number: int, **choice: Any) -> Reply:
    edition, _ = _edition(course, **choice)
    printer, number = Printer(edition, is_for_export=False), number % edition.versions
    chapters = printer.chapters()
    sheets: list[Sheet] = []
    if not chapters:
        raise GameError("This course asks no questions, so it has no versions to see.")
    for path in chapters:
        progress("Writing problems", len(sheets), len(chapters))
        sheets += printer.versions(path, range(number, number + 1))
    html = str(render("marking/preview.html", sheets=sheets, box=_box))
    for name, content in printer.files.items():
        address = f"data:{guess_type(name)[0]};base64,{b64encode(content).decode()}"
        html = html.replace(f'"{quote(name)}', f'"{address}')
    return {"html": html}


def _box(asked: Asked) -> str:
    question, answer = asked.question, asked.answer
    cells = fields_for(question.name, answer) if isinstance(answer, Grid) else ""
    texts = {"ask": asked.ask, "choices": asked.choices, "hint": "", "why": "", "data": {}}
    shape = {"cells": cells, "is_set": isinstance(answer, frozenset)}
    return render("question.html", question=question, is_homework=True, **texts, **shape)


def write_quiz(progress: Progress, course: Path | None, form: Format, **choice: Any) -> Reply:
    edition, _ = _edition(course, **choice)
    made = quiz(edition, form, progress)
    name = "quiz-moodle.xml" if form == "moodle" else "quiz-canvas.zip"
    steps = ["It holds the answers, so keep it from students.", *made.steps]
    return {"files": {name: made.content}, "steps": steps, "warnings": made.left_out}


def build(progress: Progress, course: Path | None, kit: dict[str, Any], **choice: Any) -> Reply:
    """The page has fetched the kit's files, and named each by its quoted path."""
    edition, to_keep = _edition(course, **choice)
    pages = Pages(edition, progress)
    progress("Packing the site", 0, 0)
    tools = Kit.from_list(kit, lambda path: Path(quote(path, safe="")).read_bytes())
    site = site_files(pages, tools.student if edition.student else tools.essay, tools)
    steps = [
        "Upload the site to any web host, or to Moodle as a File: unzip it, and show index.html.",
        "Give the class its link. Each student types their login, and hands in one file.",
        "Keep course.toml for marking, and do not upload it.",
    ]
    if not edition.student:
        steps[1:] = ["Its questions check themselves, so this site holds their answers."]
    files = {"site.zip": zipped(site), **to_keep}
    return {"files": files, "steps": steps, "warnings": pages.edition.warnings}
