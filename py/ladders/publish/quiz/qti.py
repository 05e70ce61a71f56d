"""QTI 1.2, for Canvas: a group for each question, whose versions each stand alone."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from ladders.prose.values import Grid
from ladders.publish.archives import Files, digest, under, zipped
from ladders.publish.authoring.sheets import Asked, Sheet
from ladders.publish.quiz import shared
from ladders.questions.tables import name_of

DECIMALS = 4
"""Classic quizzes keep no more."""
_BASE = "%24IMS-CC-FILEBASE%24/images"


def export(title: str, problems: Sequence[list[Sheet]], files: Files) -> tuple[bytes, list[str]]:
    groups: dict[str, list[dict[str, Any]]] = {}
    used: Files = {}

    def text(html: Markup) -> str:
        pointing, its_files = shared.with_files(html, _BASE, files)
        used.update(its_files)
        return pointing

    for sheets in problems:
        for number, sheet in enumerate(sheets):
            set_up = Markup()
            for asked in sheet.asked:
                set_up += asked.before
                kind, instruction, marking = _marking(asked, number)
                item = {"kind": kind, "points": asked.question.points, **marking}
                item |= {"text": text(set_up + asked.ask + instruction)}
                item |= {"why": text(shared.worked(asked))}
                groups.setdefault(f"{sheet.title}: {asked.question.label}", []).append(item)
    # Canvas takes a file with the identifiers of an earlier one for an update of it.
    ident = f"quiz{digest(title, repr(groups))}"
    points = sum(items[0]["points"] for items in groups.values())
    context = {"title": title, "ident": ident, "groups": groups, "points": points}
    contents = {
        "imsmanifest.xml": shared.xml("manifest", ident=ident, files=used),
        f"{ident}/{ident}.xml": shared.xml("qti", **context),
        f"{ident}/assessment_meta.xml": shared.xml("canvas", **context),
    }
    return zipped(contents | under("images", used)), [
        "In the course's Settings, choose Import Course Content, then QTI .zip file. Upload it.",
        f"Under Quizzes, open “{title}”, preview it, set its dates, and publish it.",
    ]


def _marking(asked: Asked, number: int) -> tuple[str, Markup, dict[str, object]]:
    """The item's type, what to tell its student, and what is right."""
    answer, which = asked.answer, Markup()
    if answer is None:
        return "essay_question", which, {}
    if isinstance(answer, str | frozenset):
        kind = "multiple_choice" if isinstance(answer, str) else "multiple_answers"
        choices = [(str(label), is_right) for label, is_right in shared.options(asked)]
        return f"{kind}_question", which, {"choices": choices}
    if isinstance(answer, Grid):
        row, column = _cell_for(answer, number)
        words = Markup("<p>Give only the entry for <strong>{}</strong>.</p>")
        which, answer = words.format(name_of(answer, row, column)), answer.cells[row][column]
    value, margin = shared.target(asked.question, answer, DECIMALS)
    bounds = [shared.plain(each) for each in (value, value - margin, value + margin)]
    return "numerical_question", which + shared.how_to_type(asked.question), {"bounds": bounds}


def _cell_for(grid: Grid, number: int) -> tuple[int, int]:
    """Each version has another, and none that could be guessed if there is a choice."""
    cells = [(i, j) for i, row in enumerate(grid.cells) for j in range(len(row))]
    cells = [(i, j) for i, j in cells if grid.cells[i][j] not in (0, 1)] or cells
    return cells[number % len(cells)]
