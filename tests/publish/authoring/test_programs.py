import sys
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from ladders import GameError
from ladders.publish.authoring.course import read_course
from ladders.publish.authoring.edition import our_programs
from ladders.publish.authoring.programs import read_programs
from support.programs import run_here


@pytest.mark.parametrize("query", [{}, {"board": "tiny", "spinner": "1"}], ids=["classic", "tiny"])
@pytest.mark.parametrize("program", our_programs(), ids=lambda path: path.stem)
def test_every_program_of_the_essay_runs_and_shows_something(program, query, monkeypatch):
    micropip = SimpleNamespace(install=AsyncMock(), set_index_urls=Mock())
    monkeypatch.setitem(sys.modules, "micropip", micropip)
    run = run_here(program.read_text(encoding="utf-8"), query)
    assert run.text("error") + run.text("warning") == ""
    assert run.emitted


def test_a_course_brings_its_own_programs_and_packages(tmp_path):
    (tmp_path / "warm-up.py").write_text("# Warm up\nprint('<b>')\n")
    (tmp_path / "course.toml").write_text(
        'programs = ["warm-up.py"]\npyodide_packages = "https://example.edu/pyodide"\n'
    )
    edition = read_course(tmp_path / "course.toml")
    ((title, code),) = read_programs(edition.programs)
    assert (title, edition.pyodide_packages) == ("Warm up", "https://example.edu/pyodide/")
    assert "&lt;b&gt;" in code


@pytest.mark.parametrize(("text", "said"), [("print(1)", "starts with its title"), ("# A", "too")])
def test_a_program_needs_a_title_of_its_own(tmp_path, text, said):
    (tmp_path / "a.py").write_text("# A\n")
    (tmp_path / "b.py").write_text(text)
    with pytest.raises(GameError, match=f"b.py, line 1: .*{said}"):
        read_programs(sorted(tmp_path.iterdir()))


def test_the_spinner_exercise_done_as_it_says_reaches_the_best_mean():
    (program,) = (path for path in our_programs() if "choose" in path.name)
    solution = """
def average(square, size):
    ends = [classic.move(square, spin).end for spin in range(1, size + 1)]
    return sum(turns_left[end] for end in ends) / size

for _ in range(10):
    choose = {s: min((3, 6), key=lambda size: average(s, size)) for s in mine.states}.get
    mine = ladders.custom_chain(0, turn, lambda square: square == 100)
    turns_left |= zip(mine.states, mine.turns_left)
print(f"{mine.mean:.9f}")
"""
    assert "27.016692890" in run_here(program.read_text("utf-8") + solution).text()
