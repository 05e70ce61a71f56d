"""Each exercise on samplers tells a wrong answer from the right one."""

import pytest

from ladders.page.templating import TEMPLATES
from support.programs import run_here

LOPSIDED = {"RIGHT = 0.5": "RIGHT = 0.8"}
METROPOLIS = {"1 if change < 0 else 0": "min(1, math.exp(-change / temperature))"}
HASTINGS = {"return 1 ": "return ((1 - RIGHT) / RIGHT) ** by "}
BATCHES = {
    "    return values.std": "    values = values.reshape(20, -1).mean(1)\n    return values.std"
}


@pytest.mark.parametrize(
    ("name", "edits", "verdict"),
    [
        ("acceptance", {}, "Not yet."),
        ("acceptance", METROPOLIS, "That is Metropolis!"),
        ("symmetry", {}, "On target."),
        ("symmetry", LOPSIDED, "Biased by"),
        ("symmetry", LOPSIDED | HASTINGS, "On target."),
        ("error-bar", {}, "Aim for about 38."),
        ("error-bar", BATCHES, "An honest error bar!"),
    ],
)
def test_the_exercise_judges_an_attempt(name, edits, verdict):
    (path,) = (TEMPLATES / "essay/programs").glob(f"*-{name}.py")
    code = path.read_text(encoding="utf-8")
    for old, new in edits.items():
        code = code.replace(old, new)
    assert verdict in run_here(code).text()
