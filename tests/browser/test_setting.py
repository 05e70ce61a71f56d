"""teach.html: from ticks or a course's files, to a quiz or a site that students use."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders.publish.archives import read_tree
from ladders.publish.site.server import running, site_server
from support.bank import classes, gambler, two_machines
from support.books import unpacked
from support.commands import run
from support.courses import WEEK, write_week
from support.essay import begin
from support.hand_ins import rows_of
from support.platforms import zipped
from support.quizzes import groups_in
from support.teaching import mark_in_page


@pytest.fixture(scope="module")
def teach(watched_page):
    with watched_page() as page:
        page.goto("index.html")
        page.get_by_role("link", name="Teach with it").click()
        yield page


def given(page, button, name):
    page.get_by_role("button", name=button).click()
    page.locator("#given:visible, #refusal:visible").wait_for(timeout=120_000)
    assert not page.locator("#refusal").text_content()
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download {name}").click()
    return download.value.path().read_bytes()


def choose(page, course):
    page.locator("[name=own]").set_input_files([course.with_name(name) for name in WEEK])


def hand_in(page, code, mistakes):
    """Solve the four problems from the page's own words."""
    begin(page, code)
    expect(page.locator("[data-awaited]")).to_have_count(0)
    assert page.locator("html").get_attribute("data-python") != "ready"
    assert not re.search(r"(?i)\b(board|spinner|game)\b", page.inner_text("body"))

    def text(name):
        said = page.locator(f"#{name} .picture:not(.upright) .state").evaluate_all(
            "states => states.map((state) => state.ariaLabel + '.')"
        )
        return " ".join([*said, *page.locator(f"#{name}").inner_text().split()])

    [matrix], [endings] = two_machines(text("two-machines")), gambler(text("gambler"))
    recurrent, count = classes(text("classes"))
    wait = re.search(r"once in (\d+)", text("coin"))[1]
    typed = dict(enumerate([*matrix, *endings, count, wait])) | mistakes
    for index, field in enumerate(page.locator(".asked input[type=text]").all()):
        field.fill(str(typed[index]))
    for state in recurrent:
        page.get_by_role("checkbox", name=state, exact=True).check()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download your hand-in").click()
    work = download.value.path().read_bytes()
    with page.expect_event("load"):
        page.get_by_role("button", name="Not you?").first.click()
    return work


def test_ticked_problems_are_shown_and_become_the_commands_quizzes(teach, tmp_path):
    teach.get_by_role("button", name="Moodle quiz").click()
    expect(teach.get_by_role("alert")).to_contain_text("Tick a problem", timeout=120_000)
    teach.locator('[value="problems/gambler"]').check()
    teach.get_by_role("button", name="See a version").click()
    expect(teach.locator("#seen")).to_contain_text("A gambler has")
    (course := tmp_path / "course.toml").write_bytes(given(teach, "Student site", "course.toml"))
    run("quiz", "--config", course, "--format", "moodle", "--out", tmp_path / "quiz.xml")
    assert given(teach, "Moodle quiz", "quiz-moodle.xml") == (tmp_path / "quiz.xml").read_bytes()
    [items] = groups_in(zipfile.ZipFile(io.BytesIO(given(teach, "Canvas quiz", "quiz-canvas.zip"))))
    assert len(items) >= 30


def test_a_mistake_names_its_file_and_line_and_work_can_be_stopped(teach, tmp_path):
    course = write_week(tmp_path)
    course.with_name("coin.py").write_text(WEEK["coin.py"] + "1 / (n - 7)\n")
    choose(teach, course)
    teach.get_by_role("button", name="Student site").click()
    expect(teach.get_by_role("alert")).to_contain_text(re.compile("^coin.py, line 5.*n = 7"))
    choose(teach, write_week(tmp_path))
    teach.get_by_role("button", name="Student site").click()
    expect(teach.locator("#working")).to_contain_text("Writing chapters")
    teach.get_by_role("button", name="Stop").click()
    expect(teach.get_by_role("button", name="Student site")).to_be_enabled()
    expect(teach.locator("#given")).to_be_hidden()


def test_a_site_made_here_holds_no_answer_and_marks_as_the_commands_does(teach, new_page, tmp_path):
    choose(teach, course := write_week(tmp_path))
    site, by_command = tmp_path / "site", tmp_path / "by-command"
    zipfile.ZipFile(io.BytesIO(given(teach, "Student site", "site.zip"))).extractall(site)
    everything = b"".join(unpacked(site).values())
    for secret in (
        b"A hidden reason",
        b"range(2, 40)",
        b"secret_chain.mean",
        b"ruin.endings",
        b"Ruin has the rest",
    ):
        assert secret not in everything
    run("build", "--config", course, "--out", by_command)
    versions = [read_tree(each / "assets/versions") for each in (site, by_command)]
    assert versions[0] == versions[1]

    with running(site_server(site)) as url:
        page = new_page(base_url=url)
        page.goto("index.html")
        works = {
            "a.txt": hand_in(page, "ab123", {}),
            "b.txt": hand_in(page, "Иван 7", {0: 2, 12: 1}),
        }
    assert len({re.search(rb"(?s)\[numbers\].*\[answers", work)[0] for work in works.values()}) == 2
    (hand_ins := tmp_path / "in.zip").write_bytes(zipped(works))
    (listed := tmp_path / "class.csv").write_text("code\nab123\nИван 7\n", "utf-8")
    files = [Path(tmp_path, name) for name in WEEK]
    marked = mark_in_page(teach, hand_ins, listed, column="Add new columns", course=files)
    rows = rows_of(run("mark", hand_ins, "--class", listed, "--config", course).out)
    assert [float(row["points"]) for row in rows] == [9, 6]
    assert rows_of(marked.decode("utf-8-sig")) == rows
