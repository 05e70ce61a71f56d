"""The parts of a page that Python draws: the figures, the guesses and the bar."""

from dataclasses import fields
from importlib import import_module
from typing import Any, NamedTuple, NotRequired, TypedDict

from markupsafe import Markup

from ladders.errors import GameError, quoted, whole_number
from ladders.game.settings import Settings
from ladders.views.figure import Figure, Memory
from ladders.views.pictures import Picture, collecting
from ladders.views.templating import render

FIGURES = (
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
    "landscape",
    "metropolis",
    "mixing",
    "search",
    "compare",
    "console",
)


class Event(TypedDict):
    """What a control asks for: to call an `action`, or to set a field of the `memory`."""

    action: NotRequired[str]
    memory: NotRequired[str]
    value: NotRequired[Any]


class Drawing(NamedTuple):
    html: Markup
    pictures: list[Picture]


def create(name: str, settings: Settings, memory: Memory | None = None) -> Figure:
    """The view called `name`: "closed-form" is ClosedForm in closed_form.py, "guess/…" is Guess."""
    words = name.partition("/")[0].split("-")
    package = "views" if words[0] in ("bar", "guess") else "figures"
    module = import_module(f"ladders.{package}.{'_'.join(words)}")
    kind: type[Figure] = getattr(module, "".join(map(str.title, words)))
    return kind(settings, **(memory or {}))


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
    if "memory" in event:
        _remember(figure, event["memory"], event["value"])
        return
    method: Any = getattr(figure, event["action"])
    if not getattr(method, "is_action", False):
        raise TypeError(f"{type(figure).__name__}.{event['action']} is not marked as an action.")
    method(*([event["value"]] if "value" in event else []))


def _remember(figure: Figure, name: str, value: Any) -> None:
    """Set a field from a control, whose value arrives as text."""
    field = {field.name: field for field in fields(figure)}[name]
    label = field.metadata.get("label", f"The {name.replace('_', ' ')}")
    # A module may have postponed its annotations, which leaves them as text.
    if field.type in (int, "int"):
        value = whole_number(value, label, *field.metadata.get("range", (0, 2**31 - 1)))
    elif field.type in (float, "float"):
        value = _decimal(value, label, *field.metadata.get("range", (0, 1e12)))
    setattr(figure, name, value)


def _decimal(text: str, label: str, low: float, high: float) -> float:
    try:
        if low <= float(text) <= high:
            return float(text)
    except ValueError:
        pass
    raise GameError(f"{label} must be a number from {low:,g} to {high:,g}, not {quoted(text)}.")
