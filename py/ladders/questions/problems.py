"""A problem: a chapter with a model, and the questions that it asks."""

import re
from pathlib import Path
from typing import NamedTuple

from ladders.errors import GameError
from ladders.prose.models import Model
from ladders.prose.sources import at, read_text, slug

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
