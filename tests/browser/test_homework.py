"""The student edition, from a class list to a gradebook."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders import chain, matrix_csv, read_board
from ladders.formats.hand_in import hand_in_text
from ladders.game.settings import Settings
from ladders.game.students import student_game
from ladders.publish.site.server import running, site_server
from ladders.search.result import find_board
from support.commands import run
from support.essay import begin, settle
from support.frames import spin_once
from support.hand_ins import right_answers, rows_of, two_lists, work
from support.hosts import hosting
from support.programs import run_in_page, type_program

PROBLEM_1, PROBLEM_2 = "Problem 1: the length of a game", "Problem 2: the quickest board"


@pytest.fixture(scope="module")
def edition(student_site):
    with running(site_server(student_site)) as url:
        yield url


def editor(page):
    return page.get_by_role("textbox", name="Python code")


def choose(page, title):
    page.get_by_role("combobox", name="Program").select_option(title)


def field(page, name):
    return page.locator(f"[data-answer={name}]")


def climbs(game):
    return (
        f"climb {', '.join(map(str, sorted(jump.length for jump in game.board.ladders)))} squares"
    )


def hand_in(page, answers):
    for name, text in answers.items():
        field(page, name).fill(text)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download your hand-in").click()
    return download.value.path()


def not_you(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Not you?").first.click()


def without_python(new_page, url, stored=()):
    page = new_page(base_url=url)
    page.add_init_script(
        "delete window.WebAssembly;"
        f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(dict(stored))})"
    )
    return page


def test_two_students_share_a_link_and_a_browser_and_their_downloads_become_a_gradebook(
    edition, new_page, tmp_path
):
    class_list = tmp_path / "class.csv"
    class_list.write_text("Section,Code\nx,ab123\ny,O'Neil\nz,ef789\n")
    a, b = (student_game(code, "spring") for code in ("ab123", "O'Neil"))
    quick = find_board(a, steps=100)
    page = new_page(base_url=edition)

    page.goto("index.html?salt=spring")
    expect(page.locator("#design")).to_be_hidden()
    begin(page, " AB123")
    expect(page.locator("#design")).to_contain_text(climbs(a))
    expect(page).to_have_url(f"{edition}index.html?salt=spring")
    expect(page.locator(".place")).to_contain_text("1. The game")
    spin_once(page)
    choose(page, PROBLEM_1)
    type_program(page, "def mine(): return game.board.jumps[0]")
    choose(page, PROBLEM_2)
    expect(run_in_page(page, "print(mine())")).to_contain_text(str(a.board.jumps[0]))
    output = run_in_page(page, "mine\nimport ladders.analysis")
    expect(output).to_contain_text("No module named 'ladders.analysis'")
    page.locator("[name=spinner]").fill("9")
    expect(page).to_have_url(re.compile("spinner=9"))

    bookmark = page.url
    page.goto("about:blank")
    page.goto(bookmark)
    expect(page.locator(".hand-in")).to_contain_text("Press Reset")
    best = {"placement": two_lists(quick.game), "claimed_mean": f"{quick.mean:.2f}"}
    from_a = hand_in(page, right_answers(a) | best)
    expect(page.locator(".asked .checked")).to_have_count(3)
    page.locator("[data-reset]:visible").click()
    expect(page.locator("[name=spinner]")).to_have_value("6")
    settle(page)
    expect(page.locator("#design")).to_contain_text(climbs(a))

    type_program(page, "newer = 3")
    field(page, "placement").fill("")
    page.locator(".hand-in [type=file]").set_input_files(from_a)
    expect(field(page, "placement")).to_have_value(best["placement"])
    expect(page.locator("[data-note]")).to_contain_text(f"as “{PROBLEM_2} (set aside)”")
    choose(page, f"{PROBLEM_2} (set aside)")
    expect(editor(page)).to_have_text("newer = 3")

    not_you(page)
    begin(page, "O’Neil")
    expect(page.locator("#design")).to_contain_text(climbs(b))
    expect(field(page, "placement")).to_be_empty()
    choose(page, PROBLEM_1)
    expect(page.locator(".console-code")).not_to_contain_text("def mine")
    page.locator(".hand-in [type=file]").set_input_files(from_a)
    expect(page.get_by_role("button", name="The file’s: AB123")).to_be_visible()
    expect(field(page, "placement")).to_be_empty()
    page.get_by_role("button", name="The one I typed: O'Neil").click()
    expect(page.locator("[data-note]")).to_contain_text("Your code has another board")
    expect(page.locator(".console-code")).to_contain_text("def mine")
    from_b = hand_in(page, right_answers(b) | {"mean_by_solve": "12"})
    expect(page.locator(".asked .bad")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("button", name="Matrix", exact=True).click()
    assert download.value.path().read_text() == matrix_csv(b)
    page.locator(".hand-in [type=file]").set_input_files(from_a)
    page.get_by_role("button", name="The file’s: AB123").click()
    expect(page.locator("#bar-student")).to_contain_text("AB123")
    expect(page).to_have_url(re.compile(r"index.html\?salt=spring(#|$)"))

    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.write(from_a, "2_hand-in.txt")
        archive.write(from_b, "1_hand-in.txt")
    flags = "--class", class_list, "--salt", "spring", "--seconds", 0.05
    rows = rows_of(run("mark", tmp_path / "submissions.zip", *flags).out)
    assert [(row["Section"], row["status"], row["problem_1"]) for row in rows] == [
        ("x", "valid", "right"),
        ("y", "valid", "wrong"),
        ("z", "missing", ""),
    ]
    assert [float(row["mean"]) for row in rows[:2]] == pytest.approx([quick.mean, chain(b).mean])
    assert float(rows[0]["claimed_mean"]) == round(quick.mean, 2)


def test_a_hand_in_for_another_board_and_code_brings_both(edition, new_page, tmp_path):
    game, page = student_game("ab123"), new_page(base_url=edition)
    (tmp_path / "old.txt").write_text(hand_in_text(work(game, guess="Up", code="ab123")))
    page.goto("index.html")
    begin(page, "ab123")
    field(page, "guess").fill("Down")
    not_you(page)
    begin(page, "ab132")
    page.locator(".hand-in [type=file]").set_input_files(tmp_path / "old.txt")
    page.get_by_role("button", name="The file’s: ab123").click()
    expect(page.locator("[data-note]")).to_contain_text("are back")
    expect(field(page, "guess")).to_have_value("Up")
    expect(page.locator("#bar-student")).to_contain_text("ab123")
    assert read_board(page.url).game == game
    field(page, "guess").fill("Sideways")
    page.locator(".hand-in [type=file]").set_input_files(tmp_path / "old.txt")
    expect(page.locator("[data-note]")).to_contain_text("as “Answers (set aside)”")
    page.goto("index.html")
    not_you(page)
    begin(page, "ab123")
    expect(field(page, "guess")).to_have_value("Down")


def test_each_assignment_keeps_its_own_work_and_takes_in_what_was_stored_for_it(edition, new_page):
    boards = {s: Settings(student_game("ab123", s)).to_link() for s in ("spring", "resit")}
    stored = {"@code=ab123 #answer guess": "Stored", "@code=ab123 #board": boards["spring"]}
    for salt, board in boards.items():
        stored |= {f"!salt={salt} #answer code": "ab123", f"!salt={salt} #board": board}
    page = without_python(new_page, edition, {f"ladders /{k}": text for k, text in stored.items()})
    for link, found in [
        *(("salt=resit", ""), ("salt=spring", "Stored"), ("salt=resit", "salt=resit")),
        (boards["spring"], "salt=spring"),  # As in an embed, or a personal link.
    ]:
        page.goto(f"index.html?{link}")
        expect(page.locator("#student-known")).to_be_visible()
        expect(field(page, "guess")).to_have_value(found)
        field(page, "guess").fill(link)


def test_on_a_shared_board_each_code_has_its_own_work_and_none_is_handed_in_without(
    edition, new_page
):
    page = without_python(new_page, edition, {"ladders / #answer guess": "From before"})
    page.goto("index.html")
    expect(field(page, "guess")).to_have_value("From before")
    page.get_by_role("button", name="Download your hand-in").click()
    expect(page.locator("#student-code")).to_be_focused()
    for code, found in [("Zoë  7", "From before"), ("cd456", ""), ("ZOE\u0308 7", "By Zoë  7")]:
        begin(page, code)
        expect(field(page, "guess")).to_have_value(found)
        field(page, "guess").fill(f"By {code}")
        not_you(page)
        expect(field(page, "guess")).to_be_hidden()


@pytest.mark.parametrize("link", ["", "?board=classic&jumps=3-22"], ids=["shared", "personal"])
def test_a_bookmark_of_a_changed_game_leads_back_to_the_game_that_was_set(link, edition, new_page):
    page = without_python(new_page, edition)
    page.goto(f"index.html{link}")
    begin(page, "ab123")
    page.locator("[name=spinner]").fill("9")
    expect(page).to_have_url(re.compile("spinner=9"))
    elsewhere = without_python(new_page, edition)
    elsewhere.goto(page.url)
    begin(elsewhere, "ab123")
    elsewhere.locator("[data-reset]:visible").click()
    expect(elsewhere).to_have_url(f"{edition}index.html{link}")


def test_a_diagram_made_from_the_game_follows_it_as_its_sentence_does(new_page, tmp_path):
    (tmp_path / "course.toml").write_text('student = true\nchapters = ["own.md"]')
    (tmp_path / "own.md").write_text(
        "# Own\n\n{% set n = game.spinner.highest %}One face in {{ n }} wins.\n\n"
        """{{ diagram("play," ~ (n - 1) ~ "/" ~ n ~ ",1/" ~ n ~ ";won,0,1") }}"""
    )
    assert run("build", "--config", tmp_path / "course.toml", "--out", tmp_path / "s").status == 0
    with running(site_server(tmp_path / "s")) as url:
        page = new_page(base_url=url)
        page.goto("index.html?board=course&spinner=9")
        expect(page.locator("#own")).to_contain_text("One face in 9")
        expect(page.locator("#own .chances").first).to_contain_text("8/9")


def test_a_choice_is_kept_for_the_student_who_made_it(new_page, tmp_path):
    config = Path(__file__).parents[2] / "examples/questions.toml"
    assert run("build", "--config", config, "--out", tmp_path / "site").status == 0
    with running(site_server(tmp_path / "site")) as url:
        page = without_python(new_page, url)
        page.goto("index.html?board=course")
        for code, stored, choice in [("ab123", [], "2"), ("cd456", [], "3"), ("ab123", ["2"], "4")]:
            begin(page, code)
            chosen = page.locator("[data-answer=period]:checked")
            assert chosen.evaluate_all("all => all.map(each => each.value)") == stored
            page.get_by_role("radio", name=choice).check()
            not_you(page)


def test_work_outlasts_moodles_revisions(student_site, new_page):
    path = "/pluginfile.php/{}/mod_resource/content/{}/".format
    released = {
        f"ladders {path(7, 9)} {PROBLEM_1}": "older",
        f"ladders {path(7, 10)} {PROBLEM_1}": "newer",
        f"ladders {path(7, 10)} #answer code": "ab123",
        f"ladders {path(8, 10)} #answer guess": "Another resource's",
    }
    with hosting(student_site, folder=path(7, 11)) as host:
        page = without_python(new_page, host.url, released)
        page.goto("index.html")
        expect(field(page, "guess")).to_be_empty()
        field(page, "guess").fill("Up")
        host.folder = path(7, 12)
        page.goto(f"{host.folder}index.html")
        expect(page.locator("#bar-student")).to_contain_text("ab123")
        expect(field(page, "guess")).to_have_value("Up")
        for title, text in [(PROBLEM_1, "newer"), (f"{PROBLEM_1} (revision 9)", "older")]:
            choose(page, title)
            expect(editor(page)).to_have_text(text)


def test_without_python_no_other_board_is_shown_and_work_from_before_is_in_reach(edition, new_page):
    page = without_python(new_page, edition, {f"ladders / {PROBLEM_1}": "a=1"})
    page.goto("index.html?board=classic&jumps=3-22")
    expect(page.locator("html")).to_have_attribute("data-python", "failed")
    begin(page, "ab123")
    expect(page.locator("#design").get_by_text("The page is playing")).to_be_hidden()
    expect(page.locator("#figure-play .board")).to_be_hidden()
    choose(page, f"{PROBLEM_1} (written without a link)")
    expect(editor(page)).to_have_text("a=1")

    field(page, "median").fill("30")
    expect(page.locator("[data-other-board]")).to_be_hidden()
    page.goto("index.html?board=classic&jumps=3-22&spinner=4")
    expect(page.locator("[data-other-board]")).to_be_visible()
