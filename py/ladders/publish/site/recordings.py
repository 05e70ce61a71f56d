"""Python's replies to a reader's first touches, published so that they need not wait for Python.

A recording is a file that lists requests. With each goes its reply, or the recording that has it.
The first is an index, which answers only guesses and questions, since those replies are small.
Every other answers one touch and leads on to the next.
"""

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from ladders import browser
from ladders.book import Book
from ladders.figures.any_chain import EXAMPLES
from ladders.game.parameters import BOARD, FINISH, PLAYERS, SPINNER
from ladders.game.presets import PRESETS
from ladders.publish.archives import Files, digest
from ladders.publish.authoring.chapters import Chapter
from ladders.publish.authoring.edition import Edition

Data = dict[str, Any]


class Presses(NamedTuple):
    """Buttons of a figure, recorded in every order, up to `most` presses or the end of its game."""

    events: list[Data]
    most: int


PRESSES = {
    "play": [Presses([{"action": "spin"}], 100)],
    "simulation": [Presses([{"action": "play", "value": games} for games in ("1", "100")], 3)],
    "any-chain": [
        Presses([{"action": "example", "value": name} for name in EXAMPLES], 1),
        Presses([{"memory": "show", "value": "walk"}, {"action": "next_step"}], 3),
    ],
    "target": [
        Presses([{"action": "step"}], 10),
        Presses([{"memory": "reach", "value": str(reach)} for reach in range(2, 25)], 1),
    ],
    "metropolis": [Presses([{"action": "step"}], 10)],
}
MOST_SLICES = 20
MOST_VALUES = 25
"""Of a parameter: those nearest to its default."""
CHANGES = {
    SPINNER.name: range(1, 21),
    PLAYERS.name: range(1, 9),
    FINISH.name: FINISH.choices,
    BOARD.name: PRESETS,
}


class Recorder:
    """Asks what the shell would ask of an edition's pages. `files` gathers the recordings."""

    def __init__(
        self, edition: Edition, chapters: list[Chapter], book: Book, has_board: bool
    ) -> None:
        self.edition, self.built = edition, edition.settings.to_query()
        self.figures = {name: html for each in chapters for name, html in each.figures.items()}
        self.prose = prose = "".join(chapter.html for chapter in chapters)
        self.book, self.has_bar = book, has_board
        self.guesses = [name for name in book.entries if name.startswith("guess/")]
        self.links = list(map(_query, re.findall(r'<a href="\?([^"]*)" data-load', prose)))
        self.questions = list(map(json.loads, re.findall(r"data-question='([^']*)'", prose)))
        self.files: Files = {}

    def record(self) -> Data:
        """Make every recording, and return the index's name and size."""
        entries = [entry for name in self.guesses for entry in self._guesses(name)]
        for name in self.figures:
            entry = self.book.entry(name)
            for presses in () if entry.sources else PRESSES.get(entry.kind, ()):
                entries += self._presses(name, self._first(name), *presses)
        entries += [entry for name in self.figures for entry in self._views(name)]
        if not self.edition.student:  # This Python, unlike a student's, would tell the means.
            entries += [*self._attempts(), *self._changes(), *self._parameters()]
        return self._save(entries)

    def _guesses(self, name: str) -> Iterator[Data]:
        html = _asked(self._draw(name, self.built))["reply"]["html"]
        for value in re.findall(r'data-memory="guess" value="([^"]*)"', html):
            event = {"memory": "guess", "value": unescape(value)}
            yield _asked(self._draw(name, self.built) | {"events": [event]})

    def _attempts(self) -> Iterator[Data]:
        """For each question, asking to be told, and each of its choices."""
        for question in (each for each in self.questions if each["answer"]):
            for typed in (None, *question["choices"]):
                event = {"action": "attempt", "value": {"question": question, "typed": typed}}
                view = f"self-check/{question['name']}"
                yield _asked(self._draw(view, self.built) | {"events": [event]})

    def _presses(self, name: str, memory: Data, events: list[Data], most: int) -> Iterator[Data]:
        figure = self.book.figure(name, self.edition.settings, {}, memory)
        if most == 0 or ("running" in memory and getattr(figure, "is_over", False)):
            return
        for event in events:
            request = self._draw(name, self.built) | {"memory": memory, "events": [event]}
            if press := _finished(request):
                later = self._presses(name, press["reply"]["memory"], events, most - 1)
                yield self._leading_to([press, *later])

    def _views(self, name: str) -> Iterator[Data]:
        """The views of a figure that links in the prose set, and the way back to its first."""
        prefix = f"{name}."
        views = [
            {key.removeprefix(prefix): text for key, text in link.items()}
            for link in self.links
            if link and all(key.startswith(prefix) for key in link)
        ]
        for view in [*views, {}] if views else []:
            if shown := _finished(self._draw(name, self.built) | {"events": [{"view": view}]}):
                yield self._leading_to([shown])

    def _changes(self) -> Iterator[Data]:
        prose = [name for name in self.book.entries if "/" in name]
        for setting, values in CHANGES.items() if self.has_bar else ():
            control = f'data-setting="{setting}"'
            owners = [name for name, html in self.figures.items() if control in html]
            changes = ({setting: str(value)} for value in values)
            yield from self._settings(changes, ["bar", *prose, *owners])

    def _parameters(self) -> Iterator[Data]:
        """The values of each control, and a problem's first other version."""
        for chapter in self.book.models:
            views = [name for name, entry in self.book.entries.items() if entry.chapter == chapter]
            for link in re.findall(rf'data-another="\?({chapter}\.[^"]*)"', self.prose):
                yield from self._settings([_query(link)], views)
            for name, parameter in self.book.run(chapter, {}).parameters.items():
                if f'data-setting="{chapter}.{name}"' not in self.prose:
                    continue
                texts = list(parameter.values)
                first = max(texts.index(parameter.default) - MOST_VALUES // 2, 0)
                changes = ({f"{chapter}.{name}": text} for text in texts[first:][:MOST_VALUES])
                yield from self._settings(changes, views)

    def _settings(self, changes: Iterable[Data], views: list[str]) -> Iterator[Data]:
        for values in changes:
            verdict = _asked({"task": "change", "query": self.built, "values": values})
            if not verdict["reply"]["error"]:
                redraws = (self._draw(view, verdict["reply"]["query"]) for view in views)
                yield self._leading_to([verdict, *map(_asked, redraws)])

    def _first(self, view: str) -> Data:
        return memory_in(self.figures.get(view, ""))

    def _draw(self, view: str, query: Data) -> Data:
        untouched = {"drawn_for": self.built, "memory": self._first(view), "events": []}
        return {"task": "draw", "view": view, "query": query} | untouched

    def _leading_to(self, entries: list[Data]) -> Data:
        """Save a recording, and return the entry that leads there from its first request."""
        return {"request": entries[0]["request"], "file": self._save(entries)}

    def _save(self, entries: list[Data]) -> Data:
        content = json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()
        name = f"replies/{digest(content)}.json"
        self.files[name] = content
        return {"name": name, "bytes": len(content)}


def memory_in(figure: str) -> Data:
    """The memory that the shell begins with, given a figure's markup."""
    first = re.search(r' data-first-view="([^"]*)"', figure)
    return {"first_view": _query(first[1])} if first else {}


def _query(attribute: str) -> dict[str, str]:
    return dict(parse_qsl(unescape(attribute), keep_blank_values=True))


def _finished(request: Data) -> Data | None:
    """A reply that does not depend on the clock. Unfinished work resumes from a cache."""
    tries = (_asked(request) for _ in range(MOST_SLICES))
    return next((each for each in tries if not each["reply"]["memory"]["running"]), None)


def _asked(request: Data) -> Data:
    return {"request": request, "reply": json.loads(browser.handle(json.dumps(request)))}
