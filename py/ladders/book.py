"""What Python knows of a page's chapters: their models, and the tags that made each view."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from pkgutil import resolve_name
from typing import Any, NamedTuple

from jinja2 import TemplateError
from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.game.settings import Settings
from ladders.page import registry
from ladders.page.fields import as_text
from ladders.page.figure import Figure, Memory, Placing
from ladders.page.templating import environment
from ladders.prose import passages
from ladders.prose.models import NO_MODEL, Model, Run, in_words

Query = Mapping[str, str]

FILE = Path(__file__).with_name("book.json")
"""Exists only in the browser."""
_MISTAKES = TemplateError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError
_TAGS = {
    "answer_cells": "ladders.questions.tables:fields_for",
    "diagram": "ladders.figures.shared.chain_diagram:chapter_diagram",
    "of": "ladders.prose.facts:of",
    "plot": "ladders.page.plotting:plotted",
}
"""Imported when they are used, so that a page pays only for its own."""


class Entry(NamedTuple):
    """Where a view comes from."""

    chapter: str = ""
    sources: tuple[str, ...] = ()
    """Its paragraph, after those that set its names. None for a figure that no value reaches."""
    kind: str = ""
    """Which figure it is. Nothing for prose."""
    sees_game: bool = False


@dataclass
class Book:
    models: dict[str, Model] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    """By the view's name."""

    def to_json(self) -> str:
        """Only the models that a view needs, and no path of their author's machine."""
        chapters = sorted({entry.chapter for entry in self.entries.values()} & self.models.keys())
        files = {name: self.models[name] for name in chapters}
        models = {name: [PurePath(each.file).name, each.source] for name, each in files.items()}
        return json.dumps({"models": models, "entries": self.entries}, ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> "Book":
        saved = json.loads(text)
        models = {name: Model(*each) for name, each in saved["models"].items()}
        return cls(models, {name: Entry(*each) for name, each in saved["entries"].items()})

    def entry(self, name: str) -> Entry:
        """A view that no chapter placed, such as the bar, is called by its kind."""
        return self.entries.get(name, Entry(kind=name))

    def run(self, chapter: str, query: Query) -> Run:
        model = self.models.get(chapter)
        return model.run(_within(chapter, query)) if model else NO_MODEL

    def parameters(self, query: Query, values: Query | None = None) -> dict[str, str]:
        """A link's parameters once `values` are set, as CHAPTER.NAME. Defaults are left out."""
        link, values = {**query, **(values or {})}, values or {}
        kept: dict[str, str] = {}
        for chapter in sorted({name.partition(".")[0] for name in link} & self.models.keys()):
            run = self.run(chapter, link)
            for name, text in _within(chapter, values).items():
                if name in run.parameters and run.parameters[name].spelling(text) is None:
                    raise run.parameters[name].refusal(text)
            kept |= {f"{chapter}.{name}": text for name, text in run.changes.items()}
        return kept

    def write(self, entry: Entry, settings: Settings, query: Query, **tags: object) -> Markup:
        """Render a view's paragraph. The model's names win over the tags."""
        run, wanted = self.run(entry.chapter, query), passages.needs(entry.sources)
        ours = {name: resolve_name(_TAGS[name]) for name in wanted & _TAGS.keys() - {*run.names}}
        ours |= {"load": load, "inline_stepper": controls().inline_stepper}
        ours["control"] = partial(_control, entry.chapter, run)
        ours["every_control"] = partial(controls().every_control, entry.chapter, run)
        ours["another_version"] = partial(self._another, entry.chapter, run)
        try:
            return passages.write(entry.sources, settings, {**ours, **tags, **run.names})
        except Exception as error:
            model = self.models.get(entry.chapter)
            if placed := model and model.blame(error, run.chosen):
                raise placed from None
            if isinstance(error, GameError) or not isinstance(error, _MISTAKES):
                raise
            reason = str(error).rstrip(".")
            raise GameError(f"This paragraph cannot be worked out: {reason}.") from error

    def figure(self, name: str, settings: Settings, query: Query, memory: Memory) -> Figure:
        """A view's figure, with what its chapter gives it for this game and these parameters."""
        entry = self.entry(name)
        run, given = self.run(entry.chapter, query), dict[str, Any]()
        if entry.sources:
            self.write(entry, settings, query, figure=lambda _, **values: given.update(values))
        chosen = in_words(run.chosen) if entry.sources else ""
        placing = Placing(name, given.pop("of", None), run.names, chosen, entry.sees_game)
        figure = registry.create(entry.kind, settings, memory, placing)
        if entry.sources:
            given.pop("name", None)
            registry.give(figure, given)
        return figure

    def _another(self, chapter: str, run: Run, count: int) -> Any:
        """The button for the version after this one."""
        versions = self.models[chapter].versions(count)
        place = versions.index(run.chosen) + 1 if run.chosen in versions else 0
        chosen = versions[place % len(versions)]
        return controls().another({f"{chapter}.{name}": text for name, text in chosen.items()})


def _within(chapter: str, query: Query) -> dict[str, str]:
    prefix = f"{chapter}."
    return {key.removeprefix(prefix): text for key, text in query.items() if key.startswith(prefix)}


def controls() -> Any:
    """The macros that a sentence may call."""
    return environment().get_template("parts/inline.html").module


def link_of(values: Mapping[str, object]) -> dict[str, str]:
    return {name: as_text(value) for name, value in values.items()}


def load(text: str, /, **values: object) -> Markup:
    return Markup(controls().load(text, link_of(values)))


def _control(chapter: str, run: Run, name: str) -> Markup:
    if name not in run.parameters:
        known = ", ".join(run.parameters) or "none"
        raise GameError(f"There is no parameter called {quoted(name)}. This chapter has {known}.")
    return Markup(controls().control(f"{chapter}.{name}", run.parameters[name], run.chosen[name]))


_open = [Book.from_json(FILE.read_text("utf-8")) if FILE.exists() else Book()]


def current() -> Book:
    return _open[-1]


@contextmanager
def opened(book: Book) -> Iterator[None]:
    """Answer as the page with this book would, in the build or in a test."""
    _open.append(book)
    try:
        yield
    finally:
        _open.pop()
