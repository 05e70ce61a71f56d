"""Courses, as an instructor's files."""

import tempfile
from pathlib import Path

from ladders.teach.marking import homework_in


def questions_set_by(course=""):
    """What marking makes of the text of a course.toml alone."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "course.toml").write_text(course, "utf-8")
        return list(homework_in(Path(folder, "course.toml"), "").questions)


WEEK = {
    "course.toml": """student = true
title = "Week 3"
salt = "spring"
chapters = ["problems/two-machines", "problems/gambler", "problems/classes", "coin.md", "workbench"]

[questions.wait]
ask = "How many tosses does the first head take, on average?"
answer = "secret_chain.mean"
points = 2
why = "A hidden reason."
""",
    "coin.md": """---
model: coin.py
---
# A coin

It shows heads once in {{ control("n") }} tosses.

{{ figure("any-chain", of=secret_chain) }}

{{ question("wait") }}
""",
    "coin.py": """from ladders import matrix_chain, parameter

n = parameter("n", range(2, 40))
secret_chain = matrix_chain([[1 - 1 / n, 1 / n], [0, 1]], ["tails", "heads"])
""",
}
"""Three problems of the bank and one of the course's own, for 9 points."""


def write_week(folder):
    for name, text in WEEK.items():
        (folder / name).write_text(text, "utf-8")
    return folder / "course.toml"
