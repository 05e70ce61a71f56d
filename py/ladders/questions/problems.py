"""A problem: a chapter with a model, and the questions that it asks."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ladders.errors import GameError
from ladders.page.templating import TEMPLATES
from ladders.prose.models import Model
from ladders.prose.sources import at, read_text, slug

BANK = TEMPLATES / "problems"
_FRONT_MATTER = re.compile(r"---+ *\n(.*?)\n---", re.DOTALL)
_MODEL = re.compile(r"""^model *: *["']?(.*?)["']? *(#.*)?$""", re.MULTILINE)
_ASKED = re.compile(r"""\{\{-?\s*question\(\s*(?:name\s*=\s*)?["']([\w-]+)""")


class Problem(NamedTuple):
    name: str
    model: Model
    questions: tuple[str, ...]


def problem_in(chapter: Path) -> Problem | None:
    """None if the chapter has no model. It needs no Markdown, so marking does without that."""
    text = read_text(chapter)
    front = _FRONT_MATTER.match(text)
    if not (front and (named := _MODEL.search(text, *front.span(1)))):
        return None
    with at(chapter, text.count("\n", 0, named.start()) + 1):
        if not named[1].endswith(".py"):
            raise GameError("A model is a file of Python, as in “model: ruin.py”.")
        path = chapter.parent / named[1]
        model = Model(str(path), read_text(path))
    return Problem(slug(chapter), model, tuple(_ASKED.findall(text)))


def problems_in(chapters: Iterable[Path]) -> list[Problem]:
    return [problem for chapter in chapters if (problem := problem_in(chapter))]


def bank() -> dict[str, Path]:
    """Our problems, by the names that a course gives them."""
    return {f"problems/{slug(path)}": path for path in sorted(BANK.glob("*.md"))}


def chapters_of(course: Mapping[str, Any], folder: Path) -> list[Path]:
    """Those of a course that may be problems, and are at hand."""
    names = map(str, listed if isinstance(listed := course.get("chapters"), list) else ())
    ours = bank()
    paths = (ours.get(name, folder / name) for name in names)
    return [path for path in paths if path.suffix.lower() == ".md" and path.is_file()]
