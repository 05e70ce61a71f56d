import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders.publish.authoring.edition import our_programs
from support.essay import live, open_running
from support.hosts import hosting
from support.programs import run_in_page, type_program

LOCK = json.loads(
    (Path(__file__).parents[2] / "node_modules/pyodide/pyodide-lock.json").read_text()
)


@pytest.fixture(scope="module")
def essay(watched_page):
    with watched_page() as page:
        open_running(page, "spinner=15")
        yield page


def editor(page):
    return page.get_by_role("textbox", name="Python code")


def test_the_first_program_solves_the_readers_game_and_draws_a_chart(essay):
    output = run_in_page(essay)
    expect(output).to_contain_text(re.compile(r"Mean +25\.8"))
    expect(output.locator(".plot")).to_have_css("height", "260px")
    output.locator(".plot").press("End")
    expect(output.locator(".readout")).to_contain_text("turns 150")


def test_the_keyboard_enters_the_editor_runs_it_and_leaves(essay):
    essay.locator(".console select").select_option("A blank page")
    essay.locator(".console select").press("Tab")
    expect(editor(essay)).to_be_focused()
    essay.keyboard.type("import asyncio, sqlite3; await asyncio.sleep(0, game)\n")
    essay.keyboard.press("Control+Enter")
    expect(essay.locator(".console-output .jump")).to_have_count(19)
    expect(essay.locator(".console-output .board")).to_have_attribute("style", re.compile("--rows"))
    essay.keyboard.press("Tab")
    expect(essay.locator("[data-run]")).to_be_focused()


def test_a_readers_own_game_is_solved_and_a_large_one_asks_for_scipy(essay):
    (program,) = (path for path in our_programs() if "another-game" in path.name)
    walk = "ladders.custom_chain(0, lambda n: [(n + 1, 1)], lambda n: n == 2000).mean"
    output = run_in_page(essay, program.read_text("utf-8") + walk)
    expect(output).to_contain_text("Solved: 15.8020 turns")
    expect(output).to_contain_text("over 1,000 states needs SciPy")


def test_a_program_reads_a_board_from_bytes(essay):
    program = "import ladders\nprint(ladders.read_board('3 22'.encode('utf-16')).summary)"
    expect(run_in_page(essay, program)).to_contain_text("Read 1 ladder (3→22)")


def test_output_and_tracebacks_are_text(essay):
    output = run_in_page(essay, "print('<i>one</i>')\nraise ValueError('<i>two</i>')")
    expect(output).to_contain_text(re.compile("<i>one</i>.*line 2.*: <i>two</i>", re.DOTALL))
    expect(output.locator("i")).to_have_count(0)


def test_a_carriage_return_overwrites_its_line_and_doctests_run(essay):
    steps = "print('top')\nfor n in (1, 2): print(f'\\rstep {n}', end='')\nprint('\\nsafe\\r')\n"
    doctest = "def f():\n    '>>> 1 / 0'\nimport doctest\ndoctest.testmod()"
    output = run_in_page(essay, steps + doctest)
    assert output.text_content().startswith("top\nstep 2\nsafe")
    expect(output).to_contain_text("failed=1, attempted=1")


def test_a_picture_holds_nothing_but_the_parts_of_pictures(essay):
    markup = '<style>body{display:none}</style><p id="toast" data-action="x" class="kept">Hi</p>'
    output = run_in_page(essay, f"import sys\nsys.stdout.output.emit('picture', {markup!r})")
    assert output.inner_html() == '<p class="kept">Hi</p>'


def test_a_chains_diagram_keeps_its_size_and_its_weights(essay):
    output = run_in_page(essay, "ladders.matrix_chain([[0, 1], [0.5, 0.5]])")
    assert output.locator(".diagram svg").bounding_box()["width"] < 400
    expect(output.locator(".way").first).to_have_css("stroke-width", "2.6px")


def test_an_endless_loop_shows_its_output_and_stops_while_the_figures_go_on(essay):
    code = "ladders.Game.move = None\nfor n in range(2500): print(n)\nprint('so far', end='')"
    code += "\nwhile True: pass"
    type_program(essay, code)
    essay.locator("[data-run]").click()
    expect(essay.locator(".console-output")).to_contain_text("That is a lot of output")
    essay.locator("[name=spinner]").fill("6")
    expect(live(essay, "mean")).to_have_text("39.23")
    essay.locator("[data-stop]").click()
    expect(essay.locator(".console-state")).to_have_text("Stopped.")
    expect(essay.locator(".console-output")).to_contain_text(re.compile(r"2498\s2499\sso far$"))
    expect(editor(essay)).to_have_text(code, use_inner_text=True)
    expect(run_in_page(essay, "game.move(0, 1).end")).to_have_text("38")


def test_a_worker_that_holds_much_memory_is_replaced(essay):
    run_in_page(essay, "1")
    with essay.workers[-1].expect_event("close"):
        output = run_in_page(essay, "held = np.empty(600_000_000, 'u1')\nraise MemoryError")
    expect(output).to_contain_text(re.compile("MemoryError.*fresh Python", re.DOTALL))


def test_a_program_that_kills_python_is_reported(essay):
    output = run_in_page(essay, "import os\nos._exit(1)")
    expect(output).to_contain_text("brought Python down")
    expect(editor(essay)).to_contain_text("os._exit(1)")


def test_edits_outlast_a_change_of_program_starting_over_and_a_reload(page):
    page.goto("embed/console.html")
    assert (
        page.evaluate("performance.getEntries().some(({name}) => /code-editor/.test(name))")
        is False
    )
    menu = page.locator(".console select")
    menu.select_option(index=1)
    type_program(page, "mine = 1")
    menu.select_option(index=0)
    expect(editor(page)).to_contain_text("ladders.analyze")
    menu.select_option(index=1)
    page.get_by_role("button", name="Start over").click()
    expect(editor(page)).to_contain_text("transition_matrix")
    type_program(page, "later = 2")
    page.goto("index.html")
    expect(editor(page)).to_have_text("later = 2")
    menu.select_option("The mean, from scratch (set aside)")
    expect(editor(page)).to_have_text("mine = 1")
    assert page.workers == []


def test_a_second_tab_follows_the_first_and_never_brings_old_text_back(page):
    other = page.context.new_page()
    for tab, code in [(page, "old = 1"), (other, "new = 2")]:
        tab.goto("embed/console.html")
        type_program(tab, code)
    expect(editor(page)).to_have_text("new = 2")
    editor(page).press("Control+End")
    editor(page).press("3")
    expect(editor(other)).to_have_text("new = 23")


def test_a_draft_whose_program_was_renamed_stays_in_the_menu_and_can_be_downloaded(page):
    page.add_init_script("localStorage['ladders / An old title'] = 'zoë = 1'")
    page.goto("embed/console.html")
    page.locator(".console select").select_option("An old title")
    expect(editor(page)).to_have_text("zoë = 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "an_old_title.py"
    assert download.value.path().read_text("utf-8") == "# An old title\nzoë = 1\n"


def test_on_paper_the_first_program_has_its_output_until_it_is_edited(page):
    page.goto("embed/console.html")
    mean = page.get_by_text(re.compile(r"Mean +39\.2251"))
    expect(mean).to_be_hidden()
    page.emulate_media(media="print")
    expect(mean).to_be_visible()
    type_program(page, "mine = 1")
    expect(mean).to_be_hidden()


def test_without_storage_edits_last_as_long_as_the_page_and_it_says_so(page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.goto("embed/console.html")
    type_program(page, "mine = 1")
    expect(page.locator(".console-state")).to_contain_text("will not store your work")
    for index in (1, 0):
        page.locator(".console select").select_option(index=index)
    expect(editor(page)).to_have_text("mine = 1")


def test_with_scripts_off_every_program_can_be_read(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("embed/console.html")
    for words in ("ladders.analyze", "micropip.install"):
        expect(page.locator("pre", has_text=words)).to_be_visible()


def wheel(name, version, code):
    """A package of one module, which needs NumPy."""
    info = f"{name}-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nRequires-Dist: numpy>=2\n"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"{name}/__init__.py", code)
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        archive.writestr(f"{info}/RECORD", "")
    return content.getvalue()


@pytest.fixture
def mirror(site, tmp_path):
    """The site beside an index that has `dice`, and a distribution with a stand-in for SciPy."""
    folder = shutil.copytree(site, tmp_path / "site")
    scipy, pandas = (LOCK["packages"][name] for name in ("scipy", "pandas"))
    stand_in = wheel("scipy", scipy["version"], "made_by = 'the test'")
    (folder / scipy["file_name"]).write_bytes(stand_in)
    (folder / pandas["file_name"]).write_bytes(wheel("pandas", pandas["version"], "altered = 1"))
    (folder / "dice-1.0-py3-none-any.whl").write_bytes(wheel("dice", "1.0", "faces = 6"))
    (lock,) = folder.glob("assets/distribution-*.js")
    lock.write_text(lock.read_text().replace(scipy["sha256"], hashlib.sha256(stand_in).hexdigest()))

    with hosting(folder) as host:
        link = f'<a href="{host.url}dice-1.0-py3-none-any.whl">dice-1.0-py3-none-any.whl</a>'
        host.pages["simple/dice/"] = link
        host.types[""] = "text/html"
        host.headers["Access-Control-Allow-Origin"] = "*"
        html = (folder / "embed/console.html").read_text(encoding="utf-8")
        settings = (
            f'<meta name="package-index" content="{host.cross_site_url}simple">'
            f'<meta name="pyodide-packages" content="{host.cross_site_url}">'
        )
        host.pages["embed/console.html"] = re.sub('<meta name="package-index".*', settings, html)
        yield host


def test_packages_come_from_where_the_owner_says_and_leave_our_numpy_alone(mirror, new_page):
    page = new_page(base_url=mirror.url, also=[mirror.cross_site_url])
    page.goto("embed/console.html")
    expect(page.locator("#console-packages")).to_contain_text("fetched from localhost")
    code = (
        "import micropip\nawait micropip.install(['dice', 'scipy'])\n"
        "import dice, scipy\nprint(dice.faces, scipy.made_by)"
    )
    expect(run_in_page(page, code)).to_have_text("6 the test")
    assert [name for name in mirror.requests if re.match("(simple/)?numpy", name)] == []
    assert page.problems == []

    output = run_in_page(page, "import micropip\nawait micropip.install('pandas')")
    expect(output.locator(".emitted-error")).to_contain_text("loading pandas")
    page.problems.clear()  # The browser logs the hash that did not match.

    page.locator("meta[name=package-index]").evaluate("meta => { meta.content = '' }")
    output = run_in_page(page, "import micropip\nawait micropip.install('pytz')")
    expect(output).to_contain_text("turned off")


WHOLE_NUMBERS = """
import numpy, numpy.linalg as la
from numpy import arange as count
big, rng = [100_000] * 50_000, np.random.default_rng(1)
x = np.array(big)
for value in [
    np.arange(100000).sum(), count(100000) ** 2, numpy.asarray(big) ** 2, np.full(9, 10**9) * 9,
    np.zeros(2, int) + 2**40, np.ones(2, dtype=int) * 2**40, np.ones(2).astype(int) << 40,
    np.sum(big), np.cumsum(big), np.prod(range(1, 16)), np.dot(big, big), np.square(big),
    np.power(10, 12), np.add.reduce(big), np.outer(big[:2], big[:2]), np.einsum("i,i", big, big),
    la.matrix_power([[1, 1], [1, 0]], 80), (x > 0).sum() ** 2, (x > 0).cumsum() ** 2,
    np.bincount(x) ** 2, np.unique(x, return_counts=True)[1] ** 2, np.where(x, x, 0) ** 2,
    np.concatenate([big, big]) ** 2, np.tile([10**5], 2) ** 2, np.append([10**5], [1]) ** 2,
    x.argsort() ** 2, np.nonzero(x)[0] ** 2, rng.permutation(big) ** 2, rng.choice(big, 2) ** 2,
    np.random.randint(10**5, 10**5 + 1, 2) ** 2, np.add.reduceat(x, np.array([0, 9])),
    np.count_nonzero(x) ** 2, np.digitize(x, big) ** 2, np.repeat(x[:2], x[:2] // 10**5),
    np.array(big, np.int32), np.array(big, "int32").sum(), np.sort(x.astype(np.int32)),
    np.add(np.ones(2, np.uint8), 1), np.sum([0.5, 1]), np.sum(big, dtype=float), np.iinfo(int).max,
]:
    print(getattr(value, "dtype", "int"), np.ravel(value)[-1])
np.nanmax([np.nan])
"""


def test_whole_numbers_have_64_bits_as_on_a_laptop(essay):
    laptop = subprocess.check_output(
        [sys.executable, "-W", "ignore", "-c", "import numpy as np" + WHOLE_NUMBERS], text=True
    )
    shown = run_in_page(essay, WHOLE_NUMBERS).text_content()
    assert shown.splitlines()[: laptop.count("\n")] == laptop.splitlines()
    assert re.search(r"<your code>:\d+: RuntimeWarning", shown)
