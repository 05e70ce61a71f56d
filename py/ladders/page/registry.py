"""The parts of a page that Python draws: the figures, the guesses and the bar."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, NamedTuple, NotRequired, TypedDict

from markupsafe import Markup

from ladders.errors import GameError
from ladders.game.settings import Settings
from ladders.page.fields import set_field, set_view, view_of
from ladders.page.figure import Figure, Memory
from ladders.page.pictures import Picture, collecting
from ladders.page.templating import render

FIGURES = (
    "challenge",
    "play",
    "simulation",
    "small-chain",
    "matrix",
    "flow",
    "distribution",
    "equations",
    "fundamental",
    "expected",
    "powers",
    "closed-form",
    "spinner",
    "players",
    "worth",
    "new-jump",
    "editor",
    "any-chain",
    "landscape",
    "metropolis",
    "mixing",
    "search",
    "wall",
    "compare",
    "console",
)


class Event(TypedDict):
    """A request to call an `action`, to set a field of the `memory`, or to show a link's `view`."""

    action: NotRequired[str]
    memory: NotRequired[str]
    value: NotRequired[Any]
    view: NotRequired[dict[str, str]]


class Drawing(NamedTuple):
    html: Markup
    pictures: list[Picture]


def create(name: str, settings: Settings, memory: Memory | None = None) -> Figure:
    """The view called `name`: "closed-form" is ClosedForm in closed_form.py, "guess/…" is Guess."""
    words = name.partition("/")[0].split("-")
    module = import_module(f"ladders.figures.{'_'.join(words)}")
    kind: type[Figure] = getattr(module, "".join(map(str.title, words)))
    figure = kind(settings, **(memory or {}))
    for field in figure.first_view.keys() - (memory or {}).keys():
        set_field(figure, field, figure.first_view[field])
    return figure


def first_memory(name: str, settings: Settings, given: Mapping[str, object]) -> Memory:
    """What a figure begins with in an edition, where a chapter has `given` it some view fields."""
    figure = create(name, settings)
    adopted = {"board": "page"} if figure.adopts and settings.game != Settings.game else {}
    set_view(figure, {field: str(value) for field, value in {**adopted, **given}.items()})
    figure.follow_link()
    return {"first_view": first} if (first := view_of(figure)) else {}


def draw(name: str, figure: Figure, error: str = "") -> Drawing:
    """Render a view's template, which sees the figure, its game and whatever it draws."""
    shared: dict[str, object] = {"figure": figure, "game": figure.game, "settings": figure.settings}
    with collecting() as pictures:
        shared |= {"name": name, "error": error, "pictures": pictures}
        try:
            html = render(f"figures/{name}.html", **shared | figure.draw())
        except GameError as limit:
            html = render("parts/figure.html", **shared | {"error": str(limit)})
        return Drawing(html, pictures)


def apply(figure: Figure, event: Event) -> None:
    if "view" in event:
        set_view(figure, event["view"])
        figure.follow_link()
    elif "memory" in event:
        set_field(figure, event["memory"], event["value"])
    elif getattr(method := getattr(figure, event["action"]), "is_action", False):
        method(*([event["value"]] if "value" in event else []))
    else:
        raise TypeError(f"{type(figure).__name__}.{event['action']} is not marked as an action.")
