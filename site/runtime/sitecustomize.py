"""Python runs this as it starts. In a worker for figures, it skips what figures never use.

Such a worker holds only the modules that a build-time trace saw imported. If more is wanted after
all, the page starts a worker with the whole library and asks again, so a miss costs only time.
"""

import gc
import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import NoReturn


class LibraryNeeded(BaseException):
    """It is no ImportError, so that no `except` clause takes it for an absent module."""


class Hollow(ModuleType):
    """Stands in for a module that libraries import as a matter of course."""

    def __getattr__(self, name: str) -> NoReturn:
        missing = AttributeError if name.startswith("__") else LibraryNeeded
        raise missing(f"{self.__name__}.{name}")


class LeftOut:
    """The finder that the import system asks last."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in Path(os.environ["PYTHONPATH"], "left-out.txt").read_text().split():
            raise LibraryNeeded(name)


def _nothing() -> None:
    pass


class _Unavailable:
    """Stands in for a function or a class: `default_rng` asks if its seed is a RandomState."""

    def __init__(self, *args: object, **options: object) -> None:
        raise LibraryNeeded


# Each module to hollow out, with the names that are read from it on import.
HOLLOW: dict[str, dict[str, object]] = {
    # These three would bring in ssl, subprocess, zipfile and some sixty more.
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": _nothing},
    "pyodide._package_loader": {
        "SITE_PACKAGES": Path("/lib/python3.14/site-packages"),
        "DSO_DIR": Path("/usr/lib"),
        "init_loaded_packages": _nothing,
    },
    "jinja2.bccache": dict.fromkeys(
        ["BytecodeCache", "FileSystemBytecodeCache", "MemcachedBytecodeCache"], _Unavailable
    ),
    "numpy._core._add_newdocs": {},
    "numpy._core._add_newdocs_scalars": {},
    "numpy.random._mt19937": {"MT19937": _Unavailable},
    "numpy.random._philox": {"Philox": _Unavailable},
    "numpy.random._pickle": {},
    "numpy.random.mtrand": dict.fromkeys(["RandomState", "rand", "randint", "seed"], _Unavailable),
    "ctypes": {},
    "ipaddress": {},
    "pickle": {},
    "platform": {},
}


def trim() -> None:
    for name, contents in HOLLOW.items():
        sys.modules[name] = Hollow(name)
        vars(sys.modules[name]).update(contents)


def open_door() -> Callable[[str], str]:
    """Import our package, and give the worker the one function that it calls."""
    from ladders.browser import handle

    gc.freeze()
    gc.enable()
    requests = count(1)

    def handle_and_tidy(request: str) -> str:
        # A render leaves a few cycles that hold large arrays. The collector counts objects, not
        # bytes, so left to itself it would let them pile up, and then pause in mid-redraw.
        gc.disable()
        try:
            return handle(request)
        finally:
            gc.collect(2 if next(requests) % 500 == 0 else 0)
            gc.enable()

    return handle_and_tidy


gc.disable()  # Importing makes many objects and little garbage.
if os.environ.get("LADDERS_LIBRARY") == "traced":
    trim()
    sys.meta_path.append(LeftOut())
