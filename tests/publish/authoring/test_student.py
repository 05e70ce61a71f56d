import ast
import csv
import io
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from ladders import chain, preset
from ladders.page.registry import FIGURES
from ladders.page.templating import TEMPLATES
from ladders.publish.authoring.edition import our_programs
from ladders.publish.authoring.student import may_hold
from ladders.search.stored import found_game
from support.books import unpacked
from support.commands import run
from support.programs import run_here

MEANS = [chain(game).mean for game in (preset("classic"), preset("course"), found_game())]
GIVEAWAYS = [
    *(rf"(?<![\d.,-]){re.escape(f'{mean:.2f}')}(?!\d)" for mean in MEANS),
    *(re.escape(str(mean)[:7]) for mean in MEANS),
    r"linalg\.(solve|inv)",
    "mean_if_finished",
    "metropolis_step",
    "found_game",
    'data-value="mean',
    'data-figure=.?"editor',
]


@pytest.fixture(scope="module")
def files(student_site):
    return unpacked(student_site)


def giveaways(files):
    """Those in any file but Python's, NumPy's and Pyodide's own."""
    ours = re.compile(r"site-packages/ladders/|(?!assets/worker).*\.(html|js|css|svg|json)$")
    files = {name: files[name] for name in files if "diagram/places" not in name}  # It lays out.
    texts = [content.decode("latin-1") for name, content in files.items() if ours.match(name)]
    return {sign for sign in GIVEAWAYS if any(re.search(sign, text) for text in texts)}


def test_no_file_holds_an_answer_or_a_way_to_one(files, site):
    assert giveaways(files) == set()
    assert len(giveaways(unpacked(site))) >= len(GIVEAWAYS) - 3, "The control: the essay has them."


def test_the_analysis_the_search_and_their_figures_are_absent(files):
    parts = {name.split("/")[2] for name in files if name.startswith("site-packages/ladders/")}
    assert {part.partition(".")[0] for part in parts} == {
        *("__init__", "api", "browser", "compiled_templates", "console", "drawing", "errors"),
        *("figures", "formats", "game", "markov", "notebook", "page", "pictured", "prose"),
        *("book", "questions", "words"),
    }
    of_chains = {Path(name).stem for name in files if "/ladders/markov/" in name}
    assert of_chains == {"__init__", "arrays", "chances", "moves"}
    everything = b"".join(content for name, content in files.items() if "ladders/" in name)
    drawn = {name for name in FIGURES if f"figures/{name}.html".encode() in everything}
    assert drawn == {"play", "console"}
    assert {name for name in files if name.startswith("embed/")} == {
        *("embed/play.html", "embed/console.html", "embed/resize.js")
    }
    assert not any(name.startswith("assets/main-") and name.endswith(".js") for name in files)


def test_every_style_sheet_that_a_saved_picture_needs_is_there():
    sheets = [path.relative_to(TEMPLATES.parent) for path in TEMPLATES.glob("parts/**/*.css")]
    assert len(sheets) > 2
    assert [sheet for sheet in sheets if not may_hold(sheet.as_posix())] == []


def test_every_module_has_the_modules_that_it_imports(files):
    sources = {n: text for n, text in files.items() if re.match(r"site-packages/ladders/.*py$", n)}
    wanted = {
        f"site-packages/{statement.module.replace('.', '/')}"
        for source in sources.values()
        for statement in ast.parse(source).body
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("ladders")
    }
    assert wanted
    assert [m for m in wanted if not {f"{m}.py", f"{m}/__init__.py"} & sources.keys()] == []


def test_what_the_second_starter_prints_can_be_handed_in_for_a_students_own_board():
    [theirs] = csv.DictReader(io.StringIO(run("assign", "-", stdin="ab123").out))
    query = dict(parse_qsl(urlsplit(theirs["link"]).query))
    printed = run_here(our_programs("student")[-1].read_text("utf-8"), query).text()
    marked = run("check", "-", "--code", "ab123", "--json", stdin=printed).json
    assert (marked["valid"], marked["mean"]) == (True, pytest.approx(float(theirs["mean"])))


@pytest.mark.parametrize("program", our_programs("student"), ids=lambda path: path.stem)
def test_every_starter_runs_as_it_stands(program):
    ran = run_here(program.read_text("utf-8"), {"board": "course"})
    assert (ran.failed, bool(ran.text())) == (False, True)
