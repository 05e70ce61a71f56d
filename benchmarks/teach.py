"""Marking a class in teach.html, beside the command. Give a number for another size."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from harness import SIX_PROBLEMS, Line, fresh_page, report

from ladders.game.students import student_game
from support.hand_ins import hand_in
from support.platforms import zipped
from support.teaching import mark_in_page

SALT = "spring"


def write_class(folder: Path, size: int) -> tuple[Path, Path]:
    """Canvas's zip and gradebook, for students who typed their logins into the class's link."""
    rows = ["Student,ID,SIS User ID,SIS Login ID,Section,Ladders (9001)", "Points Possible,,,,,10"]
    files = {}
    for n in range(size):
        rows.append(f'"Student, Number {n}",{40_000 + n},{900_000 + n},s{n},STAT 101,')
        work = hand_in(student_game(f"s{n}", SALT), code=f"s{n}", programs={"One": "x = 1\n" * 300})
        files[f"student_{40_000 + n}_{n}_hand-in.txt"] = work
    hand_ins, gradebook = folder / f"{size}.zip", folder / f"{size}.csv"
    hand_ins.write_bytes(zipped(files))
    gradebook.write_text("\n".join(rows))
    return hand_ins, gradebook


def by_command(hand_ins: Path, gradebook: Path) -> tuple[bytes, float]:
    flags = ["--class", gradebook, "--salt", SALT, "--into", "Ladders", "--out-of", "10"]
    start = perf_counter()
    command = [sys.executable, "-m", "ladders.cli", "mark", hand_ins, *flags]
    return subprocess.run(command, capture_output=True, check=True).stdout, perf_counter() - start


def in_page(folder: Path, size: int) -> Line:
    """From opening the page to the download, so with the start of Python itself."""
    files = write_class(folder, size)
    expected, baseline = by_command(*files)
    with fresh_page() as page:
        page.goto("teach.html")
        start = perf_counter()
        marked = mark_in_page(page, *files, salt=SALT)
        seconds = perf_counter() - start
    met = seconds <= 15 and marked == expected
    what = f"{size:,} hand-ins in teach.html, with Python's start"
    return Line(what, f"{seconds:.1f} s", f"command: {baseline:.1f} s", "15 s, same file", met)


def building() -> Line:
    with fresh_page() as page:
        page.goto("teach.html")
        start = perf_counter()
        for name in SIX_PROBLEMS:
            page.locator(f'[value="{name}"]').check()
        page.get_by_role("button", name="Student site").click()
        page.get_by_role("link", name="Download site.zip").wait_for()
        seconds = perf_counter() - start
    return Line("A site of six problems, likewise", f"{seconds:.1f} s", "", "60 s", seconds < 60)


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 120
    with tempfile.TemporaryDirectory() as folder:
        report(in_page(Path(folder), size), building())
