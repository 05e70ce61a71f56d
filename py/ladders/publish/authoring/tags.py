"""What a chapter's Jinja tags stand for: figures, diagrams, questions, code and live prose."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from textwrap import dedent
from typing import Any

from markupsafe import Markup

from ladders.book import Entry, link_of, load
from ladders.errors import GameError, quoted
from ladders.figures.shared.chain_diagram import chapter_diagram
from ladders.game.parameters import PARAMETERS
from ladders.prose import passages
from ladders.prose.facts import Facts
from ladders.prose.sources import at
from ladders.publish.authoring import student
from ladders.publish.authoring.drafts import BLOCKS
from ladders.publish.authoring.edition import Edition, is_ours
from ladders.publish.authoring.links import check_link
from ladders.publish.authoring.markdown import code
from ladders.publish.authoring.printing import Versions
from ladders.publish.authoring.proofreading import proofread
from ladders.publish.authoring.scope import Scope
from ladders.publish.authoring.views import Views

OF_THE_GAME = Facts.names() | {"settings"}
NAMES = BLOCKS | OF_THE_GAME | {"control", "inline_stepper", "load", "of"}
_OF_A_BOARD = OF_THE_GAME | {"guess", "inline_stepper"}
_WITH_NO_BOARD = ("any-chain", "target", "console", "hand-in")


class Tags:
    """Renders the paragraphs of one page that hold tags."""

    def __init__(self, edition: Edition, question: Callable[[str], Markup]) -> None:
        self.edition, self.question, self.scope = edition, question, Scope()
        self.views = Views(edition)
        self.book = self.views.book
        self.versions: dict[str, Versions] = {}
        """In a student edition, by problem."""
        self.has_board = False
        self.before_the_hand_in = Markup()
        self._links: list[tuple[Path, int, dict[str, str]]] = []

    def begin(self, scope: Scope) -> None:
        self.scope = scope
        if scope.model:
            self.book.models[scope.chapter] = scope.model
        if scope.model and scope.run.parameters and self.edition.student:
            self.versions[scope.chapter] = Versions(scope, self.book, self.edition)

    def write(self, source: str, path: Path, line: int, alone: bool) -> Markup:
        """Render a paragraph. It is `alone` if it is one tag or formula, with no text around it."""
        scope, settings = self.scope, self.edition.settings
        links = proofread(source, settings, NAMES, scope.names, scope.set_above)
        sources = scope.leading_to(source)
        wanted = passages.needs(sources)
        ours = wanted & NAMES - scope.names.keys()
        sees_model = bool(wanted & scope.names.keys()) or "control" in ours
        entry = Entry(scope.chapter * sees_model, sources, sees_game=bool(ours & OF_THE_GAME))
        self._check(ours, entry, alone=alone)

        def checked_load(text: str, **link: object) -> Any:
            if self.edition.student and not link.keys() <= PARAMETERS.keys() and scope.model:
                return text  # A student cannot change a parameter.
            links.append((0, link_of(link)))
            return load(text, **link)

        tags = {"question": self.question, "source": source_code, "load": checked_load}
        tags |= {"figure": partial(self._figure, entry), "guess": partial(self.views.guess, scope)}
        with scope.watching({}):
            html = self.book.write(entry, settings, {}, **tags)
        if passages.passage(source).sets:
            scope.paragraphs.append(source)
        self._links += [(path, line + down, link) for down, link in links if not is_ours(path)]
        self.has_board |= bool(ours & _OF_A_BOARD) or any(PARAMETERS.keys() & x for _, x in links)
        blocks = ours & BLOCKS - {"diagram", "plot"}
        if self.edition.student and sees_model:
            blocks -= {"figure"}
            if versions := self.versions.get(scope.chapter):
                versions.note_names(sources)
        if blocks or not passages.passage(source).prints:
            return html
        return self._following(entry, html, "div" if alone else "span")

    def own(self, source: str, *, sees_game: bool = False) -> Markup:
        """A passage of ours in the chapter's names, such as the cells of an answer."""
        entry = Entry(
            self.scope.chapter, (source,), sees_game=sees_game and not self.edition.student
        )
        return self._following(entry, self.book.write(entry, self.edition.settings, {}), "div")

    def check_links(self) -> None:
        for path, line, link in self._links:
            with at(path, line):
                check_link(link, self.book, self.edition.settings)

    def _varies(self, entry: Entry) -> bool:
        return bool(entry.chapter and self.scope.run.parameters)

    def _following(self, entry: Entry, html: Markup, element: str) -> Markup:
        """A passage, as whatever makes it follow the values that it names."""
        if self._varies(entry) and self.edition.student:
            return self.versions[entry.chapter].blank_for(entry, element)
        if self._varies(entry) and self.scope.trials:
            self.scope.try_each(partial(self.book.write, entry, self.edition.settings))
        is_live = self._varies(entry) or entry.sees_game
        return self.views.passage(entry, html, element) if is_live else html

    def _check(self, ours: set[str], entry: Entry, *, alone: bool) -> None:
        if self.edition.student and (answers := ours - student.NAMES):
            raise GameError(f"The student edition leaves out {quoted(min(answers))}.")
        if self.edition.student and entry.chapter and entry.sees_game:
            raise GameError(
                "A student edition holds no model, so no paragraph there can follow both a model "
                "and the game. Give each its own paragraph."
            )
        own = ours & passages.passage(entry.sources[-1]).needs
        if not alone and (blocks := own & BLOCKS):
            raise GameError(f"{min(blocks)}(…) needs a paragraph to itself, between blank lines.")

    def _figure(self, entry: Entry, kind: str, /, name: str = "", **given: Any) -> Markup:
        if self.edition.student and entry.chapter:
            if kind == "any-chain" and "of" in given:  # Its answers stay behind.
                return chapter_diagram(given["of"])
            raise GameError("In a student edition, only any-chain can be given a model's values.")
        self.has_board |= kind not in _WITH_NO_BOARD and "of" not in given
        is_live = self._varies(entry) or entry.sees_game or "of" in given
        name, entry = name or kind, (entry if is_live else Entry())._replace(kind=kind)
        html = self.views.figure(entry, name, given)
        if entry.chapter and self.scope.trials:
            settings = self.edition.settings
            self.scope.try_each(lambda query: self.book.figure(name, settings, query, {}).draw())
        return self.before_the_hand_in * (kind == "hand-in") + html


def source_code(*names: str) -> Markup:
    """The package's own code for some functions, such as "game.rules:Game.move"."""
    return code("\n\n".join(map(_source_of, names)))


def _source_of(name: str) -> str:
    try:
        return dedent(inspect.getsource(resolve_name(f"ladders.{name}")))
    except (ImportError, AttributeError, TypeError, ValueError):
        raise GameError(f"The package has no function called {quoted(name)}.") from None
