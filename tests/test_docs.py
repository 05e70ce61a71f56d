"""Runs the examples in the manual. In their output, `...` stands for any text.

A page's `pycon` blocks are one Python session. In its `console` blocks, each `$ ladders` line is
run, unless it builds, serves or searches by the clock. `$ cat FILE` creates the file that it
shows, or checks it if a command has written it.
"""

import doctest
import re
import runpy
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pytest
from jinja2 import ChoiceLoader, DictLoader

from ladders import browser, preset
from ladders.analysis.plain import survival_by_stepping
from ladders.page.templating import environment
from ladders.publish.authoring.course import read_course
from ladders.publish.site.pages import Pages
from support.books import words
from support.commands import run

ROOT = Path(__file__).parents[1]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
TESTED_ELSEWHERE = {"build", "serve", "--seconds"}


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE))


def pages_with(language):
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
    return [pytest.param(page, id=page.name) for page in pages if blocks(page, language)]


def output_of(words, shown):
    """What a line prints, or None if it is not ours to run."""
    match words:
        case ["echo", text, "|", "ladders", *arguments]:
            return ladders_output(arguments, shown, stdin=text)
        case ["ladders", *arguments] if not TESTED_ELSEWHERE.intersection(arguments):
            return ladders_output(arguments, shown)
        case ["cat", name]:
            if not Path(name).exists():
                Path(name).write_text(shown.rstrip("\n") + "\n", encoding="utf-8")
            return Path(name).read_text(encoding="utf-8")
    return None


def ladders_output(arguments, shown, stdin=""):
    target = arguments[-1] if arguments[-2:-1] == [">"] else None
    result = run(*(arguments[:-2] if target else arguments), stdin=stdin)
    assert (result.status != 0) == ("Error:" in shown), result.err
    if target:
        Path(target).write_text(result.out, encoding="utf-8")
    return result.err + ("" if target else result.out)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples_print_what_the_page_shows(page):
    session = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=FLAGS, verbose=False).run(session)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_page_shows(page):
    for example in re.split(r"^\$ ", blocks(page, "console"), flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        printed = output_of(shlex.split(line, comments=True), shown)
        if printed is not None and shown.strip():
            matches = doctest.OutputChecker().check_output(shown.strip(), printed.strip(), FLAGS)
            assert matches, f"$ {line}\n{printed}"


def test_the_model_that_the_authors_page_begins_with_builds_and_runs_by_itself():
    page = ROOT / "docs/instructors/courses.md"
    for name, language in {
        "ruin.py": "python",
        "ruin.md": "markdown",
        "course.toml": "toml",
    }.items():
        Path(name).write_text(blocks(page, language), encoding="utf-8")
    assert runpy.run_path("ruin.py")["p"] == 0.4
    built = Pages(read_course(Path("course.toml")))
    assert f"chance {(1 - 1.5**2) / (1 - 1.5**5):.1%}." in words(built.chapters[0].html)


@pytest.mark.parametrize("preamble", ["", "from __future__ import annotations\n"])
def test_the_figure_that_the_architecture_page_adds_works(preamble, monkeypatch):
    page, module = (
        ROOT / "docs/developers/architecture.md",
        ModuleType("ladders.figures.still_playing"),
    )
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(preamble + blocks(page, "python"), vars(module))
    template = DictLoader({"figures/still-playing.html": blocks(page, "jinja")})
    monkeypatch.setattr(environment(), "loader", ChoiceLoader([template, environment().loader]))
    events = [{"memory": "turns", "value": "32"}]
    html = browser.draw("still-playing", {}, {}, {}, events)["html"]
    assert f"After 32 turns, {survival_by_stepping(preset(), 32)[-1]:.1%} still play." in html
