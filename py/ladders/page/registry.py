"""The parts of a page that Python draws: the figures, the guesses and the bar."""

import re
from collections.abc import Mapping
from copy import copy
from importlib import import_module
from typing import Any, NamedTuple, NotRequired, TypedDict

from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.game.settings import Settings
from ladders.game.transitions import is_chain
from ladders.page.fields import as_text, set_field, set_view, view_of
from ladders.page.figure import Figure, Memory, Placing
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
    "target",
    "landscape",
    "metropolis",
    "mixing",
    "search",
    "wall",
    "compare",
    "console",
)
OTHERS = ("bar", "hand-in", "self-check", "student")
"""The views that have no caption and no embed."""
SINGLE = ("challenge", "console", "hand-in")
"""Each keeps its reader's work for the whole page, so a page has only one."""
_IDS = "id|for|name|popovertarget|aria-labelledby|aria-describedby|aria-controls"


class Event(TypedDict):
    """A request to call an `action`, to set a field of the `memory`, or to show a link's `view`."""

    action: NotRequired[str]
    memory: NotRequired[str]
    value: NotRequired[Any]
    view: NotRequired[dict[str, str]]


class Drawing(NamedTuple):
    html: Markup
    pictures: list[Picture]


def create(
    kind: str, settings: Settings, memory: Memory | None = None, placing: Placing | None = None
) -> Figure:
    """A view of a kind: "closed-form" is ClosedForm in closed_form.py, and "guess/…" is Guess."""
    words = kind.partition("/")[0].split("-")
    module = import_module(f"ladders.figures.{'_'.join(words)}")
    figure: Figure = getattr(module, "".join(map(str.title, words)))(settings, **(memory or {}))
    figure.placing = placing or Placing(kind)
    if figure.of is not None and not figure.takes_chain:
        raise GameError(f"The figure {quoted(kind)} cannot be given a chain.")
    if figure.of is not None and not is_chain(figure.of):
        raise GameError(f"“of” must be a chain, as matrix_chain makes, not {quoted(figure.of)}.")
    for field in figure.first_view.keys() - (memory or {}).keys():
        set_field(figure, field, figure.first_view[field])
    return figure


def first_memory(
    kind: str, settings: Settings, given: Mapping[str, object], placing: Placing | None = None
) -> Memory:
    """What a figure begins with in an edition, where a chapter has `given` it some view fields."""
    figure = create(kind, settings, None, placing)
    adopted = {"board": "page"} if figure.adopts and settings.game != Settings.game else {}
    set_view(figure, {field: as_text(value) for field, value in {**adopted, **given}.items()})
    figure.follow_link()
    return {"first_view": first} if (first := view_of(figure)) else {}


def give(figure: Figure, given: Mapping[str, object]) -> None:
    """Move a figure's first view to these values. What the reader has changed stays."""
    probe = copy(figure)
    for field, value in given.items():
        set_field(probe, field, as_text(value))
    first = figure.first_view | {field: as_text(getattr(probe, field)) for field in given}
    if first != figure.first_view:
        changes, figure.first_view = view_of(figure), first
        apply(figure, {"view": changes})


def draw(kind: str, figure: Figure, error: str = "") -> Drawing:
    """Render a view's template, which sees the figure, its game and whatever it draws."""
    shared: dict[str, object] = {"figure": figure, "game": figure.game, "settings": figure.settings}
    with collecting() as pictures:
        shared |= {"name": kind, "error": error, "pictures": pictures}
        try:
            html = render(f"figures/{kind}.html", **shared | figure.draw())
        except GameError as limit:
            html = render("parts/figure.html", **shared | {"error": str(limit)})
    if (name := figure.placing.name) not in ("", kind):  # Its ids all begin with its kind.
        html = Markup(re.sub(rf'( (?:{_IDS})="){kind}-', rf"\g<1>{name}-", str(html)))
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
