"""Courses, as an instructor's files."""

import tempfile
from pathlib import Path

from ladders.teach.marking import homework_in


def questions_set_by(course=""):
    """What marking makes of the text of a course.toml alone."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "course.toml").write_text(course, "utf-8")
        return list(homework_in(Path(folder, "course.toml"), "").questions)
