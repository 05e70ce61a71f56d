"""What people made with a release, and the answers that it gave them.

Nothing in a release's folder is ever edited: a test that fails here means a broken promise.
"""

import csv
import json
import math
import os
from pathlib import Path

import numpy as np
import pytest

RELEASES = FIRST, SECOND, THIRD = [
    Path(__file__).with_name(commit) for commit in ("0bc25f2", "269299b", "720d2c8")
]
EACH_RELEASE = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
FIGURES = [
    *("play", "simulation", "matrix", "flow", "distribution", "expected", "closed-form"),
    *("spinner", "players", "worth", "editor", "search", "compare", "console"),
]
"""The first release's figures. Each is a chapter too."""
LATER_FIGURES = {
    "matrix": ["small-chain"],
    "expected": ["equations", "fundamental"],
    "closed-form": ["powers"],
    "worth": ["new-jump"],
    "compare": ["wall"],
    **{name: [name] for name in ("landscape", "metropolis", "mixing")},
}
"""Those that the second release added, by chapter."""
PLACES = [(name, name) for name in FIGURES] + [
    (chapter, name) for chapter, names in LATER_FIGURES.items() for name in names
]
_OUT_OF_10 = {"9.84": "8.59", "7.91": "6.9"}  # Written answers keep their 3 points of 23.5.
CHANGED = {
    (SECOND, "gradebooks"): {'"ef789","status":"invalid"': '"ef789","status":"valid"'},
    (SECOND, "commands"): {
        'no-placement.txt --json":[1,{"valid":false,"broken":["a sentence"]': (
            'no-placement.txt --json":[0,{"valid":true,"broken":[]'
        )
    },
    (THIRD, "gradebooks"): _OUT_OF_10,
    (THIRD, "commands"): {f",{then}]": f",{now}]" for then, now in _OUT_OF_10.items()},
}
"""What has changed on purpose in a recorded file's text. Each has its step in CHANGELOG.md."""
SENTENCES = {"notes", "broken", "stopped", "feedback"}
"""Keys that hold prose, which may be reworded but must not come or go."""


def lines(file):
    return file.read_text("utf-8").splitlines()


def table(text):
    """The rows of a CSV text, with decimals as numbers."""
    rows = csv.reader(text.splitlines())
    return [[_cell(cell) for cell in row] for row in rows]


def assert_as_released(release, name, answers, gone=()):
    """Compare with answers/NAME.json. With LADDERS_RECORD=1, write that file if it is missing."""
    file, answers = release / "answers" / f"{name}.json", _plain(answers)
    if os.environ.get("LADDERS_RECORD") and not file.exists():
        rows = (f"{_compact(key)}:{_compact(value)}" for key, value in answers.items())
        file.write_bytes(("{\n" + ",\n".join(rows) + "\n}\n").encode())
    text = file.read_text("utf-8")
    for then, now in CHANGED.get((release, name), {}).items():
        text = text.replace(then, now)
    released = json.loads(text)
    _compare(answers, {key: released[key] for key in released if key not in gone}, name)


def _compare(now, then, where):
    """Objects may have gained keys, but a board may not have gained jumps."""
    if isinstance(then, dict) and not where.endswith("jumps"):
        for key in then:
            assert key in now, f"{where} has lost {key!r}"
            _compare(now[key], then[key], f"{where} › {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(now, then, strict=True)):
            _compare(*pair, f"{where}[{index}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-9, abs=1e-13), where
    else:
        assert (now, type(now)) == (then, type(then)), where


def _plain(value, key=None):
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {name: _plain(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, key) for item in value]
    if isinstance(value, complex):
        return _plain([value.real, value.imag])
    if isinstance(value, float):
        return float(f"{value:.12g}") if math.isfinite(value) else str(value)
    return "a sentence" if isinstance(value, str) and key in SENTENCES else value


def _cell(text):
    try:
        return text if text.isdigit() else float(text)
    except ValueError:
        return text


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
