"""The links that `load` makes. They may name any figure, so they are checked last of all."""

from collections.abc import Mapping

from ladders.book import Book
from ladders.errors import GameError
from ladders.game.parameters import PARAMETERS
from ladders.game.settings import PIN, Settings
from ladders.page import registry
from ladders.prose.sources import unknown


def check_link(link: Mapping[str, str], book: Book, settings: Settings) -> None:
    """Raise what a reader who followed it would be told."""
    figures = {kind: kind for kind in registry.FIGURES}
    figures |= {name: e.kind for name, e in book.entries.items() if e.kind in registry.FIGURES}
    parameters = [
        f"{each}.{name}" for each in book.models for name in book.run(each, {}).parameters
    ]
    views: dict[str, dict[str, str]] = {}
    for key, text in link.items():
        owner, dot, field = key.partition(".")
        if key.removeprefix(PIN) in PARAMETERS or key in parameters:
            continue
        if not dot or owner in book.models.keys() - figures.keys():
            raise GameError(unknown("setting", key, [*parameters, *PARAMETERS]))
        if owner not in figures:
            raise GameError(unknown("figure", owner, figures))
        views.setdefault(owner, {})[field] = text
    changed, query = settings.changed(link), book.parameters({}, link)
    for name, view in views.items():
        registry.apply(book.figure(name, changed, query, {}), {"view": view})
