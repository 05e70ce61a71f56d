"""What a chapter's Jinja tags stand for: figures, diagrams, questions, code and live prose."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from textwrap import dedent
from typing import Any

from markupsafe import Markup

from ladders.book import Book, Entry, controls
from ladders.errors import GameError, PlacedError, quoted
from ladders.game.parameters import PARAMETERS
from ladders.page import registry
from ladders.page.figure import Memory, Placing
from ladders.page.templating import TEMPLATES, render
from ladders.prose import passages
from ladders.prose.facts import Facts
from ladders.prose.models import in_words
from ladders.prose.sources import at, unknown
from ladders.publish.authoring import student
from ladders.publish.authoring.drafts import BLOCKS
from ladders.publish.authoring.edition import Edition, is_ours
from ladders.publish.authoring.links import check_link
from ladders.publish.authoring.markdown import code
from ladders.publish.authoring.programs import console_memory
from ladders.publish.authoring.proofreading import proofread
from ladders.publish.authoring.scope import Scope

OF_THE_GAME = Facts.names() | {"settings"}
NAMES = BLOCKS | OF_THE_GAME | {"control", "inline_stepper", "load", "of"}
_OF_A_BOARD = OF_THE_GAME | {"guess", "inline_stepper"}
_OF_OUR_MODELS = {"found", "greedy_success"}
"""What some guesses speak of."""
_WITH_NO_BOARD = ("any-chain", "target", "console", "hand-in")
_FIGURE_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")


class Tags:
    """Renders the paragraphs of one page that hold tags, and keeps the views that they made."""

    def __init__(self, edition: Edition, question: Callable[[str], Markup]) -> None:
        self.edition, self.question = edition, question
        self.book, self.scope = Book(), Scope()
        self.figures: dict[str, Markup] = {}
        self.has_board = False
        self.before_the_hand_in = Markup()
        self._links: list[tuple[Path, int, dict[str, str]]] = []

    def begin(self, scope: Scope) -> None:
        self.scope = scope
        if scope.model:
            self.book.models[scope.chapter] = scope.model

    def write(self, source: str, path: Path, line: int, alone: bool) -> Markup:
        """Render a paragraph. It is `alone` if it is one tag or formula, with no text around it."""
        scope, settings = self.scope, self.edition.settings
        links = proofread(source, settings, NAMES, scope.names, scope.set_above)
        sources = scope.leading_to(source)
        wanted = passages.needs(sources)
        ours = wanted & NAMES - scope.names.keys()
        sees_model = bool(wanted & scope.names.keys()) or "control" in ours
        entry = Entry(scope.chapter * sees_model, sources, sees_game=bool(ours & OF_THE_GAME))
        varies = sees_model and bool(scope.run.parameters)
        self._check(ours, entry, alone=alone)

        def load(text: str, **link: object) -> Any:
            links.append((0, {name: str(value) for name, value in link.items()}))
            return controls().load(text, **link)

        is_live = varies or entry.sees_game
        figure = partial(self._figure, entry, is_live)
        tags = {"figure": figure, "guess": self._guess, "question": self.question}
        with scope.watching({}):
            html = self.book.write(entry, settings, {}, **tags, source=_source, load=load)
        if passages.passage(source).sets:
            scope.paragraphs.append(source)
        self._links += [(path, line + down, link) for down, link in links if not is_ours(path)]
        self.has_board |= bool(ours & _OF_A_BOARD) or any(PARAMETERS.keys() & x for _, x in links)
        if not (is_live and passages.passage(source).prints) or ours & BLOCKS - {"diagram", "plot"}:
            return html
        if varies and scope.trials:
            self.try_each(lambda query: self.book.write(entry, settings, query))
        return self.live(entry, html, "div" if alone else "span")

    def live(self, entry: Entry, html: Markup, element: str) -> Markup:
        """Make a passage a view of the page."""
        name = f"passage/{len(self.book.entries)}"
        self.book.entries[name] = entry
        return render("parts/view.html", name=name, entry=entry, html=html, element=element)

    def reply(self, question: str, sees_model: bool) -> Markup:
        """The view under a question that checks itself."""
        name = f"self-check/{question}"
        self.book.entries[name] = Entry(self.scope.chapter * sees_model, kind="self-check")
        return self.view(name)

    def try_each(self, work: Callable[[dict[str, str]], object]) -> None:
        """Do what a reader's browser will, for each trial of the chapter's parameters."""
        for chosen in self.scope.trials or [{}]:
            try:
                with self.scope.watching(chosen):
                    work(self.scope.query(chosen))
            except PlacedError:
                raise
            except GameError as error:
                values = f" That is with {in_words(chosen)}." * bool(chosen)
                raise GameError(f"{error}{values}") from None

    def check_links(self) -> None:
        for path, line, link in self._links:
            with at(path, line):
                check_link(link, self.book, self.edition.settings)

    def _check(self, ours: set[str], entry: Entry, *, alone: bool) -> None:
        if self.edition.student and (answers := ours - student.NAMES):
            raise GameError(f"The student edition leaves out {quoted(min(answers))}.")
        own = ours & passages.passage(entry.sources[-1]).needs
        if not alone and (blocks := own & BLOCKS):
            raise GameError(f"{min(blocks)}(…) needs a paragraph to itself, between blank lines.")

    def _figure(
        self, entry: Entry, is_live: bool, kind: str, /, name: str = "", **given: Any
    ) -> Markup:
        edition, name = self.edition, name or kind
        if kind not in (*registry.FIGURES, *(student.FIGURES if edition.student else ())):
            raise GameError(unknown("figure", str(kind), registry.FIGURES))
        if edition.student and kind not in student.FIGURES:
            raise GameError(f"The student edition leaves out the figure {quoted(kind)}.")
        self._check_name(name, kind)
        entry = entry if is_live or "of" in given else Entry()
        self.has_board |= kind not in _WITH_NO_BOARD and "of" not in given
        placing = Placing(name, given.pop("of", None))
        memory = registry.first_memory(kind, edition.settings, given, placing)
        self.book.entries[name] = entry._replace(kind=kind)
        html = self.view(name, console_memory(edition) if kind == "console" else memory)
        if entry.chapter and self.scope.trials:
            self.try_each(lambda query: self.book.figure(name, edition.settings, query, {}).draw())
        if kind == "hand-in":
            return self.before_the_hand_in + html
        self.figures[name] = html
        return html

    def _check_name(self, name: str, kind: str) -> None:
        if kind in registry.SINGLE and (name != kind or name in self.book.entries):
            raise GameError(f"A page has one {quoted(kind)}, which holds its reader's work.")
        if name in self.book.entries:
            example = f'figure("{kind}", name="{kind}-2")'
            advice = f"Give this one another name, as in {example}."
            raise GameError(f"This edition already has a figure called {quoted(name)}. {advice}")
        if not _FIGURE_NAME.fullmatch(str(name)):
            raise GameError(f"A name has only a to z, digits, - and _, not {quoted(name)}.")
        if name != kind and name in (*registry.FIGURES, *registry.OTHERS, "pin"):
            raise GameError(f"The page uses the name {quoted(name)}. Choose another.")

    def _guess(self, name: str) -> Markup:
        paths = {path.stem: path for path in sorted((TEMPLATES / "figures/guess").glob("*.html"))}
        if name not in paths:
            raise GameError(unknown("guess", str(name), paths))
        if (view := f"guess/{name}") in self.book.entries:
            raise GameError(f"{quoted(name)} is already in this edition, and can appear only once.")
        wanted = passages.passage(paths[name].read_text("utf-8")).needs
        if lacking := wanted & _OF_OUR_MODELS - self.scope.names.keys():
            raise GameError(f"This guess belongs to a chapter that has {quoted(min(lacking))}.")
        chapter = self.scope.chapter * bool(wanted & _OF_OUR_MODELS)
        self.book.entries[view] = Entry(chapter, kind=view)
        return self.view(view)

    def view(self, name: str, memory: Memory | None = None) -> Markup:
        """A view, drawn and wrapped in the element that the page morphs."""
        figure = self.book.figure(name, self.edition.settings, {}, memory or {})
        entry = self.book.entry(name)
        try:
            html = registry.draw(entry.kind, figure).html
        except Exception as fault:  # Not the chapter's mistake, and its author needs a traceback.
            raise RuntimeError(f"The figure {quoted(name)} has a fault, shown above.") from fault
        return render("parts/view.html", name=name, entry=entry, figure=figure, html=html)


def _source(*names: str) -> Markup:
    """The package's own code for some functions, such as "game.rules:Game.move"."""
    return code("\n\n".join(map(_source_of, names)))


def _source_of(name: str) -> str:
    try:
        return dedent(inspect.getsource(resolve_name(f"ladders.{name}")))
    except (ImportError, AttributeError, TypeError, ValueError):
        raise GameError(f"The package has no function called {quoted(name)}.") from None
