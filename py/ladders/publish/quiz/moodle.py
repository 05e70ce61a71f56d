"""Moodle XML: a category for each problem, in which each version is one question with parts."""

import math
import re
from base64 import b64encode
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from ladders.page.templating import render
from ladders.prose.values import Grid
from ladders.publish.archives import Files
from ladders.publish.authoring.sheets import Asked, Sheet
from ladders.publish.quiz import shared
from ladders.words import counted

DECIMALS = 7
"""Of a tolerance. Moodle keeps more, but no student would type them."""
_MEANS_SOMETHING = re.compile(r"[~{}=%]|(?<!&)#")


def export(title: str, problems: Sequence[list[Sheet]], files: Files) -> tuple[bytes, list[str]]:
    categories: dict[str, list[dict[str, Any]]] = {}
    for sheets in problems:
        for number, sheet in enumerate(sheets, 1):
            for name, points, kind, html, why in _questions(sheet):
                question = {"name": f"{name}, version {number}", "kind": kind, "points": points}
                texts = {"text": _text(html, files), "why": _text(why, files)}
                worth = f"{name} ({points:g} point{'s' * (points != 1)})"
                path = "/".join(part.replace("/", "//") for part in (title, worth))
                categories.setdefault(path, []).append(question | texts)
    return shared.xml("moodle", categories=categories), [
        "In the question bank, choose Import, then Moodle XML format, and upload the file.",
        f"In a quiz, add one random question from each of its {counted(len(categories), 'group')}, "
        f"which are the categories under “{title}”.",
        "Set each question's maximum mark to the points in its category's name.",
    ]


def _questions(sheet: Sheet) -> list[tuple[str, float, str, Markup, Markup]]:
    """The name, points, type, text and feedback of its question with parts, and of its essays."""
    parts = [each for each in sheet.asked if each.answer is not None]
    # Moodle's weights are whole numbers, and only their ratios count.
    shares = [Fraction(str(each.question.points)) / _fields_in(each) for each in parts]
    scale = math.lcm(*(share.denominator for share in shares))
    weights = iter(int(share * scale) if any(shares) else 1 for share in shares)
    found, set_up, whole = [], Markup(), Markup()
    for each in sheet.asked:
        set_up, whole = set_up + each.before, whole + each.before
        if each.answer is None:
            name = f"{sheet.title}: {each.question.label}"
            found.append((name, each.question.points, "essay", set_up + each.ask, each.why))
        else:
            whole += each.ask + _fields(each, next(weights))
    if parts:
        points = sum(each.question.points for each in parts)
        why = Markup().join(map(shared.worked, parts))
        found.insert(0, (sheet.title, points, "cloze", whole + sheet.after, why))
    return found


def _fields_in(asked: Asked) -> int:
    return sum(map(len, asked.answer.cells)) if isinstance(asked.answer, Grid) else 1


def _fields(asked: Asked, weight: int) -> Markup:
    def numerical(truth: float) -> str:
        value, margin = map(shared.plain, shared.target(asked.question, truth, DECIMALS))
        return f"{{{weight}:NUMERICAL:={value}:{margin}}}"

    if isinstance(asked.answer, float):
        return Markup(f"<p>{numerical(asked.answer)}</p>") + shared.how_to_type(asked.question)
    if isinstance(asked.answer, Grid):
        cells = [list(map(numerical, row)) for row in asked.answer.cells]
        grid = render("quiz/grid.html", grid=asked.answer._replace(cells=cells))
        return grid + shared.how_to_type(asked.question)
    kind = "MULTIRESPONSE" if isinstance(asked.answer, frozenset) else "MCV"
    choices = "~".join(
        "=" * is_right + _MEANS_SOMETHING.sub(lambda sign: f"&#{ord(sign[0])};", str(label))
        for label, is_right in shared.options(asked)
    )
    return Markup(f"<div>{{{weight}:{kind}:{choices}}}</div>")


def _text(html: Markup, files: Files) -> tuple[str, dict[str, str]]:
    text, used = shared.with_files(html, "@@PLUGINFILE@@", files)
    return text, {name: b64encode(content).decode() for name, content in used.items()}
