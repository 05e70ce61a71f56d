"""Marking a large class with no search, beside the last release. Give a number for another size."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import SIX_PROBLEMS, Line, report

from ladders.game.students import student_game
from ladders.teach.marking import homework_in
from ladders.teach.setting import course_of
from support.hand_ins import hand_in, problem_work, rows_of
from support.platforms import zipped

ROOT = Path(__file__).parents[1]
RELEASE = "720d2c8"
RUNS = 3
SALT = "spring"


def write_class(folder: Path, students: int) -> None:
    """The built-in homework in board.zip, and six problems of the bank in problems.zip."""
    codes = [f"s{number:05}" for number in range(students)]
    (folder / "class.csv").write_text("\n".join(["code", *codes]))
    (folder / "course.toml").write_text(course_of(SALT, SIX_PROBLEMS))
    homework = homework_in(folder / "course.toml", "")
    works = {
        "board": lambda code: hand_in(student_game(code, SALT), code=code),
        "problems": lambda code: problem_work(homework, code),
    }
    for name, work in works.items():
        (folder / f"{name}.zip").write_bytes(zipped({f"{code}.txt": work(code) for code in codes}))


def check_out_release(folder: Path) -> Path:
    command = ["git", "archive", "--format=zip", RELEASE, "py", "templates"]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(folder)
    return folder


def seconds_to_mark(checkout: Path, folder: Path, students: int, *flags: str) -> float:
    """The whole command, Python's start included."""
    command = [sys.executable, "-m", "ladders.cli", "mark", *flags, "--class", "class.csv"]
    env = os.environ | {"PYTHONPATH": str(checkout / "py")}
    began = perf_counter()
    ran = subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, text=True)
    seconds = perf_counter() - began
    assert sum(float(row["points"]) >= 10 for row in rows_of(ran.stdout)) == students
    return seconds


def marking(students: int) -> list[Line]:
    with TemporaryDirectory() as name:
        folder, board = Path(name), ["board.zip", "--salt", SALT, "--seconds", "0"]
        write_class(folder, students)
        release = check_out_release(folder / "release")
        cases = (ROOT, board), (ROOT, ["problems.zip", "--config", "course.toml"]), (release, board)
        runs = [
            [seconds_to_mark(checkout, folder, students, *flags) for checkout, flags in cases]
            for _ in range(RUNS)
        ]
    *ours, then = map(median, zip(*runs, strict=True))
    return [
        Line(
            f"{students:,} hand-ins of {what}, median of {RUNS}",
            f"{now:.1f} s",
            f"{then:.1f} s in {RELEASE}",
            "level",
            now < 1.05 * then,
        )
        for what, now in zip(("the built-in homework", "six problems"), ours, strict=True)
    ]


if __name__ == "__main__":
    report(*marking(int(sys.argv[1]) if len(sys.argv) > 1 else 1_200))
