"""Chutes and Ladders as a Markov chain.

>>> import ladders
>>> ladders.transition_matrix(ladders.preset("classic")).shape
(101, 101)

The public names are in `ladders.api`, which is imported when one is first used, so that the page
and the commands load only what they need.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ladders.api import *  # noqa: F403
else:

    def __dir__() -> list[str]:
        return [name for name in vars(import_module("ladders.api")) if not name.startswith("_")]

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        if name in __dir__():
            return getattr(import_module("ladders.api"), name)
        hint = "" if find_spec("ladders.analysis") else ". This edition leaves out the analysis"
        raise AttributeError(f"module 'ladders' has no attribute {name!r}{hint}")
