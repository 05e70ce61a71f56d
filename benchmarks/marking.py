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

from harness import Line, report

from ladders.game.students import student_game
from support.hand_ins import hand_in, rows_of

ROOT = Path(__file__).parents[1]
RELEASE = "720d2c8"
TARGET_SECONDS = 10
RUNS = 3
SALT = "spring"


def write_class(folder: Path, students: int) -> None:
    codes = [f"s{number:05}" for number in range(students)]
    (folder / "class.csv").write_text("\n".join(["code", *codes]))
    with zipfile.ZipFile(folder / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for code in codes:
            archive.writestr(f"{code}.txt", hand_in(student_game(code, SALT), code=code))


def check_out_release(folder: Path) -> Path:
    command = ["git", "archive", "--format=zip", RELEASE, "py", "templates"]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(folder)
    return folder


def seconds_to_mark(checkout: Path, folder: Path, students: int) -> float:
    """The whole command, Python's start included."""
    flags = ["--class", "class.csv", "--salt", SALT, "--seconds", "0"]
    command = [sys.executable, "-m", "ladders.cli", "mark", "in.zip", *flags]
    env = os.environ | {"PYTHONPATH": str(checkout / "py")}
    began = perf_counter()
    ran = subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True, text=True)
    seconds = perf_counter() - began
    assert [row["problem_1"] for row in rows_of(ran.stdout)] == ["right"] * students
    return seconds


def marking(students: int) -> Line:
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_class(folder, students)
        checkouts = ROOT, check_out_release(folder / "release")
        runs = [
            [seconds_to_mark(each, folder, students) for each in checkouts] for _ in range(RUNS)
        ]
    now, then = map(median, zip(*runs, strict=True))
    return Line(
        f"Marking {students:,} hand-ins, median of {RUNS}",
        f"{now:.1f} s",
        f"{then:.1f} s in {RELEASE}",
        f"under {TARGET_SECONDS} s, or the release's",
        now < max(TARGET_SECONDS, then),
    )


if __name__ == "__main__":
    report(marking(int(sys.argv[1]) if len(sys.argv) > 1 else 1_200))
