"""Lets a notebook ask a board or a chain for its picture, which a layer above supplies."""

from functools import singledispatch


@singledispatch
def picture_of(subject: object) -> str | None:
    """An SVG file's text, or None if there is no picture. `notebook` registers each kind."""
    return None


class Pictured:
    def _repr_svg_(self) -> str | None:
        return picture_of(self)
