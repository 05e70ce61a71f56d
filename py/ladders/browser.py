"""The one door that the worker calls: plain data in, plain data out."""

import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import lru_cache
from typing import Any

import numpy as np
from markupsafe import escape

from ladders.errors import GameError
from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from ladders.game.transitions import transition_matrix
from ladders.views import prose, registry, standalone
from ladders.views.figure import Download, Figure

Query = Mapping[str, str]
Reply = dict[str, Any]
_Pairs = tuple[tuple[str, str], ...]


def handle(request: str) -> str:
    """Run the task that a JSON request names, with its other keys as arguments."""
    arguments = json.loads(request)
    return json.dumps(TASKS[arguments.pop("task")](**arguments), allow_nan=False)


def check() -> Reply:
    """A known answer, the mean throw of two dice, which shows that the runtime is whole."""
    chances = transition_matrix(PRESETS["empty"].replace(spinner="2d6"))[0]
    return {"answer": round(np.linalg.vecdot(chances, np.arange(len(chances))))}


def change(query: Query, values: Query) -> Reply:
    """Change the page's settings, or say why not."""
    try:
        return {"query": _changed(tuple(query.items()), tuple(values.items())), "error": ""}
    except GameError as refusal:
        return {"query": query, "error": str(refusal)}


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
    figure, error = registry.create(view, _settings(query), memory), ""
    if query != drawn_for:
        figure.follow(_settings(drawn_for))
    for event in events:
        before = deepcopy(figure.memory), figure.settings
        try:
            _apply(view, figure, event)
        except GameError as refusal:
            figure, error = (
                registry.create(view, before[1], before[0] | {"running": False}),
                str(refusal),
            )
    return {
        "html": registry.draw(view, figure, error).html,
        "memory": figure.memory,
        "query": figure.settings.to_query(),
        "pace": figure.pace,
        "announcement": error or figure.announcement,
        "download": figure.download and figure.download._asdict(),
    }


def write(source: str, query: Query) -> Reply:
    """Render a passage of prose."""
    try:
        return {"html": prose.write(source, _settings(query))}
    except GameError as limit:
        return {"html": escape(limit)}


def search(job: dict[str, Any], run: dict[str, Any]) -> Reply:
    """Take one chain of the search figure a slice further."""
    from ladders.figures.search import next_slice  # Kept off the start-up path.

    return next_slice(job, run)


def _apply(view: str, figure: Figure, event: registry.Event) -> None:
    if event.get("action") == "save-picture":
        pictures = registry.draw(view, figure).pictures
        for picture in (picture for picture in pictures if picture.title == event["value"]):
            svg = standalone.svg(picture, figure.rules)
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
    "write": write,
}
