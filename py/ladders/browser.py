"""The one door that the worker calls: plain data in, plain data out."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

import numpy as np
from markupsafe import Markup

from ladders import book
from ladders.errors import GameError
from ladders.game.parameters import PARAMETERS
from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from ladders.game.transitions import transition_matrix
from ladders.page import registry, standalone
from ladders.page.fields import view_of, work_of
from ladders.page.figure import Download, Figure

Query = Mapping[str, str]
Reply = dict[str, Any]
_Pairs = tuple[tuple[str, str], ...]

MOST_LETTERS = 180
"""Of a file's name. Most disks take 255."""


def handle(request: str) -> str:
    """Run the task that a JSON request names, with its other keys as arguments."""
    arguments = json.loads(request)
    return json.dumps(TASKS[arguments.pop("task")](**arguments), allow_nan=False)


def check() -> Reply:
    """A known answer, the mean throw of two dice, which shows that the runtime is whole."""
    chances = transition_matrix(PRESETS["empty"].replace(spinner="2d6"))[0]
    return {"answer": round(np.linalg.vecdot(chances, np.arange(len(chances))))}


def change(query: Query, values: Query) -> Reply:
    """Change the page's settings, or say why not and whether more typing could mend that."""
    try:
        game = _changed(tuple(query.items()), tuple(values.items()))
        return {"query": {**game, **book.current().parameters(query, values)}, "error": ""}
    except GameError as refusal:
        return {"query": query, "error": str(refusal), "unfinished": _is_unfinished(query, values)}


def draw(
    view: str,
    query: Query,
    drawn_for: Query,
    memory: dict[str, Any],
    events: list[registry.Event],
    values: Query | None = None,
) -> Reply:
    """Bring a view up to date, do what its controls asked, and render it.

    `values` is a change to the query that the page has asked for, and not yet heard back about.
    """
    if values:
        query = change(query, values)["query"]
    chapters, settings = book.current(), _settings(query)
    entry = chapters.entry(view)
    try:
        if not entry.kind:
            return {"html": chapters.write(entry, settings, query), "query": query}
        figure, error = chapters.figure(view, settings, query, memory), ""
    except GameError as limit:
        refusal = Markup('<span class="refusal">{}</span>').format(limit)
        return {"html": refusal, "memory": memory | {"running": False}, "query": query}
    forgot = _moved(entry, query, drawn_for) and _follow(figure, _settings(drawn_for))
    for event in events:
        settings, before = figure.settings, deepcopy(figure.memory)
        try:
            _apply(entry.kind, figure, event)
        except GameError as refused:
            figure = registry.create(
                entry.kind, settings, before | {"running": False}, figure.placing
            )
            error = str(refused)
    return {
        "html": registry.draw(entry.kind, figure, error).html,
        "memory": figure.memory,
        "query": figure.settings.to_query() | chapters.parameters(query),
        "view": view_of(figure),
        "forgot": forgot,
        "pace": figure.pace,
        "error": error,
        "announcement": error or figure.announcement,
        "download": figure.download and _named(figure.download, figure)._asdict(),
    }


def search(problem: str, run: str) -> Reply:
    """Take one chain of the search figure a slice further."""
    from ladders.figures.search.trials import next_slice  # Kept off the start-up path.

    return {"run": next_slice(problem, run)}


def _is_unfinished(query: Query, values: Query) -> bool:
    """Whether refused values, such as "2d", are how good ones begin. No number begins with 0."""
    for digits in ("1", "11") if values.keys() <= PARAMETERS.keys() else ():
        with suppress(GameError):
            _settings(query).changed({name: text + digits for name, text in values.items()})
            return "0" not in values.values()
    return False


def _moved(entry: book.Entry, query: Query, earlier: Query) -> bool:
    """Whether the game has changed, or a parameter of the view's own chapter."""
    before, after = (book.current().run(entry.chapter, each).chosen for each in (earlier, query))
    return before != after or _settings(query) != _settings(earlier)


def _follow(figure: Figure, previous: Settings) -> bool:
    """Take a figure to its new settings, and say whether that cost it any of its work."""
    work = deepcopy(work_of(figure))
    figure.follow(previous)
    return figure.forgets and work != work_of(figure)


def _named(file: Download, figure: Figure) -> Download:
    """A table has no room for a caption, so its file's name says what it is of."""
    stem, _, suffix = file.name.rpartition(".")
    if suffix != "csv":
        return file
    about = f"{figure.rules[:MOST_LETTERS]} {standalone.board_number(figure)}"
    return file._replace(name=f"{stem}_{'-'.join(re.findall('[a-z0-9]+', about.lower()))}.csv")


def _apply(view: str, figure: Figure, event: registry.Event) -> None:
    if event.get("action") == "save-picture":
        pictures = registry.draw(view, figure).pictures
        for picture in (picture for picture in pictures if picture.file == event["value"]):
            svg = standalone.figure_svg(figure, picture)
            figure.download = Download(standalone.file_name(view, picture), svg)
    else:
        registry.apply(figure, event)


@lru_cache(maxsize=1)
def _changed(query: _Pairs, values: _Pairs) -> Query:
    return _parsed(query).changed(dict(values)).to_query()


def _settings(query: Query) -> Settings:
    return _parsed(tuple(query.items()))


@lru_cache(maxsize=8)
def _parsed(query: _Pairs) -> Settings:
    return Settings.from_query(dict(query))


TASKS: dict[str, Callable[..., Reply]] = {
    "check": check,
    "change": change,
    "draw": draw,
    "search": search,
}
