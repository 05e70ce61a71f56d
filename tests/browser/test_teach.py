"""teach.html: from one link for the class to each platform's gradebook. One Python marks all."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from ladders.formats.hand_in import HandIn, hand_in_text
from ladders.formats.sheets import read_sheet
from ladders.game.students import student_game
from ladders.publish.site.server import running, site_server
from support.commands import run
from support.essay import begin
from support.hand_ins import right_answers, rows_of
from support.platforms import CANVAS, LOGINS, PLATFORMS, zipped
from support.teaching import downloaded, mark_in_page

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def works(watched_page, student_site):
    """What three students download from the class's link: A is right, and B and C less so."""
    mistakes = {"A": {}, "B": {"median": "1"}, "C": {"median": "1", "mode": "1"}}
    files = {}
    with running(site_server(student_site)) as url, watched_page(base_url=url) as page:
        page.goto("index.html?salt=spring")
        for student, login in LOGINS.items():
            begin(page, login)
            answers = right_answers(student_game(login, "spring")) | mistakes[student]
            for name, text in (answers | {"guess": f"{login} says <b>early"}).items():
                page.locator(f"[data-answer={name}]").fill(text)
            with page.expect_download(timeout=120_000) as download:
                page.get_by_role("button", name="Download your hand-in").click()
            files[student] = download.value.path().read_bytes()
            with page.expect_event("load"):
                page.get_by_role("button", name="Not you?").first.click()
    return files


@pytest.fixture(scope="module")
def teach(watched_page, site, site_url):
    with watched_page() as page:
        page.goto("teach.html")
        page.sent = []
        page.context.on("request", lambda request: page.sent.append(request))
        yield page
        fetched = {(each.method, each.url) for each in page.sent if each.url.startswith("http")}
        ours = {("GET", site_url + file.relative_to(site).as_posix()) for file in site.rglob("*")}
        assert fetched <= ours, "The page only fetches the site's files."


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_a_zip_past_the_limit_is_refused_at_once(teach, tmp_path):
    with (tmp_path / "huge.zip").open("wb") as file:
        file.truncate(1_000_000_001)
    teach.locator("[name=hand_ins]").set_input_files(file.name)
    expect(teach.get_by_role("alert")).to_have_text("“huge.zip” is over the limit of 1 GB.")


@pytest.mark.parametrize("platform", PLATFORMS, ids=lambda each: each.name)
def test_three_students_go_from_one_link_to_the_gradebook(platform, works, teach, tmp_path):
    files = {platform.file(student): work for student, work in works.items()} | platform.extras
    hand_ins = saved(tmp_path / "submissions.zip", zipped(files))
    marked = mark_in_page(teach, hand_ins, platform.gradebook, "spring")

    before, after = (read_sheet(each).rows for each in (platform.gradebook.read_bytes(), marked))
    changes = [
        next(new for old, new in zip(given.cells, row.cells, strict=True) if new != old)
        for given, row in zip(before, after, strict=True)
        if row != given
    ]
    assert changes == ["6", "5.5", "5"]
    expect(teach.locator(".warnings")).to_have_count(0)

    flags = "--salt", "spring", "--into", platform.column, "--out-of", 10
    outputs = "--out", tmp_path / "marked.csv", "--report", tmp_path / "report.html"
    run("mark", hand_ins, "--class", platform.gradebook, *flags, *outputs)
    assert marked == outputs[1].read_bytes()
    report = downloaded(teach, "report")
    assert report == outputs[3].read_bytes()
    assert b"sc3 says &lt;b&gt;early" in report


def test_ones_own_questions_and_board_are_marked_into_a_workbook(teach, tmp_path):
    board = saved(tmp_path / "board.txt", "size = 30\n3 22")
    course = saved(
        tmp_path / "course.toml",
        'student = true\nchapters = ["absent.md"]\n[game]\nboard = "boards/board.txt"\n'
        '[questions.size]\nask = "?"\nanswer = "game.board.size"\npoints = 3\n',
    )
    work = HandIn("board=empty&size=30&jumps=3-22", answers={"code": "7", "size": "30"})
    hand_ins = saved(tmp_path / "in.zip", zipped({"a": hand_in_text(work), "<img src=x>": "?"}))
    book = Workbook()
    for row in [("id", "Quiz", "Week 6"), (7, 2.5, 1), (8, 1, 2)]:
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")

    mark_in_page(teach, hand_ins, tmp_path / "class.xlsx", "", "Week 6", [board, course])
    expect(teach.locator(".warnings")).to_contain_text("keeps “1”")
    teach.get_by_label("Replace").check()
    teach.get_by_role("button", name="Mark the class").click()
    marked = downloaded(teach, "gradebook")
    assert list(load_workbook(io.BytesIO(marked)).active.values)[1:] == [(7, 2.5, 3), (8, 1, 2)]
    expect(teach.locator(".warnings")).to_contain_text("“<img src=x>”")
    teach.evaluate(AXE.read_text("utf-8"))
    assert teach.evaluate("axe.run().then(found => found.violations.map(each => each.id))") == []


def test_a_mistake_is_named_and_can_be_mended(works, teach, tmp_path):
    alert, button = teach.get_by_role("alert"), teach.get_by_role("button", name="Mark the class")
    hand_ins, listed = saved(tmp_path / "in.zip", "Not yet"), saved(tmp_path / "class.txt", "sa1")
    with pytest.raises(AssertionError, match="neither a folder nor a whole zip"):
        mark_in_page(teach, hand_ins, CANVAS.gradebook)
    hand_ins.unlink()
    button.click()
    expect(alert).to_contain_text("has changed or moved")

    saved(hand_ins, zipped({"a": works["A"]}))
    marked = mark_in_page(teach, hand_ins, listed, "spring")
    assert [row["problem_1"] for row in rows_of(marked.decode("utf-8-sig"))] == ["right"]
    teach.get_by_label("Salt").fill("autumn")
    expect(teach.locator("#results")).to_be_hidden()
    button.click()
    expect(teach.locator(".warnings")).to_contain_text("the salt “spring”")
