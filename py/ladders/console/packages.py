"""Points micropip at the index that the site's owner chose, or turns it off."""

from importlib import import_module
from typing import Any, NoReturn

from ladders.errors import GameError


def use_index(index: str) -> None:
    micropip: Any = import_module("micropip")
    if index:
        # A browser ends a bare host with a slash, and micropip adds one of its own.
        micropip.set_index_urls(index if "{" in index else index.rstrip("/"))
    else:
        micropip.install = _refuse


async def _refuse(*_: object, **__: object) -> NoReturn:
    raise GameError("The owner of this site has turned off the installing of packages.")


def advice(module: str, index: str) -> str:
    """What to say when an import fails."""
    package = module.partition(".")[0]
    if package == "ladders":
        return "This edition of ladders has no such module."
    if not index:
        return "It is not installed, and this site does not install packages."
    return f'To install a package: import micropip; await micropip.install("{package}")'
