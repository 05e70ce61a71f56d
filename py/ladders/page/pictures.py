"""Keeps note of the pictures that a template draws, so that each can be saved by itself."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from markupsafe import Markup


class Picture(NamedTuple):
    file: str
    """What follows the figure's name in its file's name. Once released, it never changes."""
    title: str
    svg: Markup
    width: int
    height: int
    legend: Sequence[tuple[str, str]]
    """Each entry is the classes of a mark and its label."""
    is_chart: bool


_drawn: ContextVar[list[Picture]] = ContextVar("drawn")


def picture(
    title: str,
    width: int,
    height: int,
    legend: Sequence[tuple[str, str]] = (),
    is_chart: bool = False,
    *,
    file: str,
    caller: Callable[[], str],
) -> Markup:
    """Used as `{% call picture(title, width, height, file="NAME") %}<svg>…</svg>{% endcall %}`."""
    svg = Markup(caller())
    _drawn.get([]).append(Picture(file, title, svg, width, height, legend, is_chart))
    return svg


@contextmanager
def collecting() -> Iterator[list[Picture]]:
    """The pictures drawn inside the block, as they are drawn."""
    token = _drawn.set([])
    try:
        yield _drawn.get()
    finally:
        _drawn.reset(token)
