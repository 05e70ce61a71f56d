"""A figure's fields as text: read from controls and links, and written to links."""

from collections.abc import Mapping
from dataclasses import Field, fields
from typing import Any

import numpy as np

from ladders.errors import GameError, quoted, whole_number
from ladders.formats.numbers import cell_number
from ladders.page.figure import Figure

_SWITCH = {"1": True, "true": True, "0": False, "false": False}


def view_of(figure: Figure) -> dict[str, str]:
    """The view fields that differ from the first view, as a link writes them."""
    first = {each.name: as_text(each.default) for each in _view_fields(figure)} | figure.first_view
    texts = {name: as_text(getattr(figure, name)) for name in first}
    return {name: text for name, text in texts.items() if text != first[name]}


def set_view(figure: Figure, given: Mapping[str, str]) -> None:
    """Set every view field, to what a link gives or else as in the first view."""
    known = {each.name: each.default for each in _view_fields(figure)}
    if unknown := given.keys() - known:
        offered = ", ".join(known) or "nothing"
        raise GameError(f"It has no {quoted(min(unknown))}: a link can set {offered}.")
    vars(figure).update(known)
    for name, text in {**figure.first_view, **given}.items():
        set_field(figure, name, text)


def work_of(figure: Figure) -> dict[str, Any]:
    """The fields that no link carries, such as a tally."""
    view = {each.name for each in _view_fields(figure)}
    return {name: value for name, value in figure.memory.items() if name not in view}


def set_field(figure: Figure, name: str, value: Any) -> None:
    """Set a field from a control or a link, or raise a GameError that says what it takes."""
    field = {each.name: each for each in fields(figure)}[name]
    about = field.metadata
    # By its name, since a module that postpones its annotations leaves them as text.
    kind, _, alternative = getattr(field.type, "__name__", str(field.type)).partition(" | ")
    label = about.get("label", f"The {name.replace('_', ' ')}")
    if value == "" and alternative == "None":
        value = None
    elif choices := about.get("choices"):
        value = _chosen(value, label, {str(choice): choice for choice in choices})
    elif kind == "bool":
        value = _chosen(value, label, _SWITCH)
    elif kind == "int":
        value = whole_number(value, label, *about.get("range", (0, 2**31 - 1)))
    elif kind == "float":
        value = _decimal(value, label, *about.get("range", (0, 1e12)))
    setattr(figure, name, value)


def _view_fields(figure: Figure) -> list[Field[Any]]:
    return [each for each in fields(figure) if each.metadata.get("view")]


def as_text(value: object) -> str:
    """A field's value, as a link writes it."""
    if isinstance(value, dict):
        return as_text(list(value.values()))
    if isinstance(value, list | tuple | range | np.ndarray):
        return ",".join(map(as_text, value))
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))  # JavaScript hands 1.0 back as 1.
    return "" if value is None else str(value)


def _chosen(value: object, label: str, options: Mapping[str, object]) -> object:
    if (word := str(value).strip().lower()) not in options:
        raise GameError(f"{label} must be one of {', '.join(options)}, not {quoted(value)}.")
    return options[word]


def _decimal(text: str, label: str, low: float, high: float) -> float:
    if (number := cell_number(str(text))) is not None and low <= float(number) <= high:
        return float(number)
    raise GameError(f"{label} must be a number from {low:,g} to {high:,g}, not {quoted(text)}.")
