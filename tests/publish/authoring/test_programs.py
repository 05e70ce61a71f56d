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
