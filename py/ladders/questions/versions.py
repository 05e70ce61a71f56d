"""Which version of a problem a student gets, and what their hand-in records of it.

Courses rely on both in every release, so nothing here may change. The page's script repeats the
first, in site/figures/student/versions.ts.
"""

import unicodedata
from collections.abc import Collection, Mapping
from numbers import Real
from zlib import crc32

import numpy as np

from ladders.game.transitions import is_chain
from ladders.prose.models import Model

_BITS = 2**32
_MOST_SHOWN = 250
"""No page shows the matrix of a chain with more states."""


def version_for(code: str, salt: str, problem: str, versions: int) -> int:
    """FNV-1a, and then MurmurHash3's last mixing. Only a code's letters and digits count."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).lower()))
    mixed = 0x811C9DC5
    for byte in f"{salt.strip()}\n{problem}\n{letters}".encode(errors="replace"):
        mixed = (mixed ^ byte) * 0x01000193 % _BITS
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        mixed = (mixed ^ mixed >> shift) * factor % _BITS
    return mixed % versions


def record(model: Model, number: int, used: Collection[str], printed: Collection[str]) -> str:
    """As in "7 1a2b3c4d; p = 2/5; ruin # 5e6f7a8b": the version, and the names that its text uses.

    Only a number that is `printed` as it stands can be read here. Another might be the answer.
    """
    run = model.run(model.version(number))
    parts = [f"{number} {_digest(run.chosen)}"]
    for name in sorted(run.names.keys() & {*used}):
        value = run.names[name]
        if name in printed and isinstance(value, Real):
            parts.append(
                f"{name} = {value:.9g}" if isinstance(value, float) else f"{name} = {value}"
            )
        elif plain(value):
            parts.append(f"{name} # {_digest(value)}")
    return "; ".join(parts)


def recorded_version(model: Model, recorded: str) -> int | None:
    """The version's number, or None if the model no longer gives what was recorded."""
    first, *parts = (part.split(" ") for part in recorded.split("; "))
    if not (first[0].isdecimal() and len(first[0]) < 5):
        return None
    used, printed = [part[0] for part in parts], [part[0] for part in parts if "=" in part]
    return int(first[0]) if record(model, int(first[0]), used, printed) == recorded else None


def _digest(value: object) -> str:
    return f"{crc32(plain(value).encode()):08x}"


def plain(value: object) -> str:
    """A value as every machine writes it. Nothing for a function or the like."""
    if is_chain(value):
        P = value.P if len(value.states) <= _MOST_SHOWN else ""
        return plain([value.states, P, value.start if value.has_start else ""])
    if isinstance(value, Mapping):
        return plain(list(value.items()))
    if isinstance(value, np.ndarray):
        return plain(value.tolist())
    if isinstance(value, list | tuple | range | set | frozenset):
        parts = list(map(plain, value))
        return f"[{','.join(sorted(parts) if isinstance(value, set | frozenset) else parts)}]"
    if isinstance(value, Real):
        return f"{round(float(value), 12):z.8g}"
    return value if isinstance(value, str) else ""
