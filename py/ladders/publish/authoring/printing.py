"""A problem's versions, printed in the build for those who must not have its model."""

import json
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from markupsafe import Markup

from ladders.book import Book, Entry, Query
from ladders.figures.shared.chain_diagram import chapter_diagram
from ladders.game.settings import Settings
from ladders.prose import passages
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.scope import Scope
from ladders.questions.versions import record

_PRINTED_BARE = re.compile(r"""\{\{[\s(]*(?:control\(["'])?(\w+)["')\s]*(?:\| in_formula )?\}\}""")


def printed(book: Book, entry: Entry, settings: Settings, query: Query, **tags: Any) -> Markup:
    """A paragraph with nothing to press: a control is its value, and a chain is its diagram."""
    run = book.run(entry.chapter, query)
    diagram = tags.get("diagram", chapter_diagram)
    plain = {
        "control": lambda name: run.parameters[name].values[run.chosen[name]],
        "inline_stepper": lambda _label, _setting, value, *_: value,
        "load": lambda text, **_: text,
        "figure": lambda _kind, of=None, **_: "" if of is None else diagram(of),
    }
    return book.write(entry, settings, query, **plain | tags)


class Versions:
    """Those of one problem. Its page has blanks, which a student's script fills."""

    def __init__(self, scope: Scope, book: Book, edition: Edition) -> None:
        assert scope.model
        self.scope, self.model, self.book, self.edition = scope, scope.model, book, edition
        self.chosen = list(map(self.model.version, range(edition.versions)))
        self.passages: list[list[Markup]] = []
        self.used: set[str] = set()
        self.bare: set[str] = set()

    def note_names(self, sources: Sequence[str]) -> None:
        self.used |= passages.needs(sources)
        self.bare |= {*_PRINTED_BARE.findall(sources[-1] * ("{%" not in sources[-1]))}

    def blank_for(self, entry: Entry, element: str) -> Markup:
        work = partial(printed, self.book, entry, self.edition.settings)
        self.passages.append(self.scope.try_each(work, self.chosen))
        blank = Markup('<{0} data-version="{1}" data-passage="{2}"></{0}>')
        return blank.format(element, entry.chapter, len(self.passages) - 1)

    def files(self) -> list[bytes]:
        """By the version's number."""
        versions = (
            {
                "numbers": record(self.model, number, self.used | self.bare, self.bare),
                "passages": [each[number] for each in self.passages],
            }
            for number in range(len(self.chosen))
        )
        return [json.dumps(version, ensure_ascii=False).encode() for version in versions]
