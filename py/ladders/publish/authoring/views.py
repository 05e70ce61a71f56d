"""The views that a page's chapters place: each is drawn, and entered in the page's book."""

import re
from typing import Any

from markupsafe import Markup

from ladders.book import Book, Entry
from ladders.errors import GameError, quoted
from ladders.page import registry
from ladders.page.figure import Memory, Placing
from ladders.page.templating import TEMPLATES, render
from ladders.prose import passages
from ladders.prose.sources import unknown
from ladders.publish.authoring import student
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.programs import console_memory
from ladders.publish.authoring.scope import Scope

_OF_OUR_MODELS = {"found", "greedy_success", "steps_to_mix"}
"""What some guesses speak of."""
_FIGURE_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")


class Views:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.book = edition, Book()
        self.figures: dict[str, Markup] = {}

    def passage(self, entry: Entry, html: Markup, element: str) -> Markup:
        name = f"passage/{len(self.book.entries)}"
        self.book.entries[name] = entry
        return render("parts/view.html", name=name, entry=entry, html=html, element=element)

    def reply(self, question: str, chapter: str) -> Markup:
        """The view under a question that checks itself."""
        name = f"self-check/{question}"
        self.book.entries[name] = Entry(chapter, kind="self-check")
        return self.drawn(name)

    def figure(self, entry: Entry, name: str, given: dict[str, Any]) -> Markup:
        edition, kind = self.edition, entry.kind
        if kind not in (*registry.FIGURES, *(student.FIGURES if edition.student else ())):
            raise GameError(unknown("figure", str(kind), registry.FIGURES))
        if edition.student and kind not in student.FIGURES:
            raise GameError(f"The student edition leaves out the figure {quoted(kind)}.")
        self._check_name(name, kind)
        placing = Placing(name, given.pop("of", None))
        memory = registry.first_memory(kind, edition.settings, given, placing)
        self.book.entries[name] = entry
        html = self.drawn(name, console_memory(edition) if kind == "console" else memory)
        if kind in registry.FIGURES:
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

    def guess(self, scope: Scope, name: str) -> Markup:
        paths = {path.stem: path for path in sorted((TEMPLATES / "figures/guess").glob("*.html"))}
        if name not in paths:
            raise GameError(unknown("guess", str(name), paths))
        if (view := f"guess/{name}") in self.book.entries:
            raise GameError(f"{quoted(name)} is already in this edition, and can appear only once.")
        wanted = passages.passage(paths[name].read_text("utf-8")).needs
        if lacking := wanted & _OF_OUR_MODELS - scope.names.keys():
            raise GameError(f"This guess belongs to a chapter that has {quoted(min(lacking))}.")
        chapter = scope.chapter * bool(wanted & _OF_OUR_MODELS)
        self.book.entries[view] = Entry(chapter, kind=view)
        return self.drawn(view)

    def drawn(self, name: str, memory: Memory | None = None) -> Markup:
        """A view, drawn and wrapped in the element that the page morphs."""
        figure = self.book.figure(name, self.edition.settings, {}, memory or {})
        entry = self.book.entry(name)
        try:
            html = registry.draw(entry.kind, figure).html
        except Exception as fault:  # Not the chapter's mistake, and its author needs a traceback.
            raise RuntimeError(f"The figure {quoted(name)} has a fault, shown above.") from fault
        return render("parts/view.html", name=name, entry=entry, figure=figure, html=html)
