"""The student edition, from a class list to a gradebook."""

import zipfile

import pytest
from playwright.sync_api import expect

from ladders import chain
from ladders.game.students import student_game
from ladders.publish.site.server import running, site_server
from ladders.search.result import find_board
from support.commands import run
from support.essay import settle
from support.frames import spin_once
from support.hand_ins import right_answers, rows_of, two_lists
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


def test_two_students_share_a_browser_and_their_downloads_become_a_gradebook(
    edition, new_page, tmp_path
):
    class_list = tmp_path / "class.csv"
    class_list.write_text("Section,Code\nx,ab123\ny,cd456\nz,ef789\n")
    key = rows_of(run("assign", class_list, "--address", edition, "--salt", "spring").out)
    a, b = (student_game(row["code"], "spring") for row in key[:2])
    quick = find_board(a, steps=100)
    page = new_page(base_url=edition)

    page.goto(key[0]["link"])
    expect(page.locator("#design")).to_contain_text(climbs(a))
    spin_once(page)
    choose(page, PROBLEM_1)
    type_program(page, "def mine(): return game.board.jumps[0]")
    choose(page, PROBLEM_2)
    expect(run_in_page(page, "print(mine())")).to_contain_text(str(a.board.jumps[0]))
    output = run_in_page(page, "mine\nimport ladders.analysis")
    expect(output).to_contain_text("No module named 'ladders.analysis'")
    page.locator("[name=spinner]").fill("9")
    expect(page.locator(".hand-in")).to_contain_text("Press Reset")
    best = {"placement": two_lists(quick.game), "claimed_mean": f"{quick.mean:.2f}"}
    from_a = hand_in(page, right_answers(a) | best)
    expect(page.locator(".asked .checked")).to_have_count(3)
    page.locator("[data-reset]:visible").click()
    expect(page.locator("[name=spinner]")).to_have_value("6")
    settle(page)
    expect(page.locator("#design")).to_contain_text(climbs(a))

    page.goto(key[1]["link"])
    expect(field(page, "placement")).to_be_empty()
    choose(page, PROBLEM_1)
    expect(page.locator(".console-code")).not_to_contain_text("def mine")
    type_program(page, "theirs = 2")
    from_b = hand_in(page, right_answers(b) | {"mean_by_solve": "12"})
    expect(page.locator(".asked .bad")).to_have_count(2)

    page.goto(key[0]["link"])
    choose(page, PROBLEM_1)
    expect(editor(page)).to_contain_text("def mine")

    # As on another computer, where something else has been written for the same board.
    type_program(page, "other = 3")
    field(page, "placement").fill("")
    page.goto("index.html")
    page.locator(".hand-in [type=file]").set_input_files(from_a)
    expect(field(page, "placement")).to_have_value(best["placement"])
    expect(editor(page)).to_contain_text("def mine")
    choose(page, f"{PROBLEM_1} (set aside)")
    expect(editor(page)).to_have_text("other = 3")
    expect(page.locator("#design")).to_contain_text(climbs(a))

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


def test_without_python_no_other_board_is_shown_and_drafts_from_before_are_in_reach(
    edition, new_page
):
    page = new_page(base_url=edition)
    page.add_init_script(
        f"delete window.WebAssembly; localStorage['ladders / {PROBLEM_1}'] = 'a=1'"
    )
    page.goto("index.html?board=classic&jumps=3-22")
    expect(page.locator("html")).to_have_attribute("data-python", "failed")
    expect(page.locator("#design").get_by_text("climb")).to_be_hidden()
    expect(page.locator("#figure-play .board")).to_be_hidden()
    choose(page, f"{PROBLEM_1} (written without a link)")
    expect(editor(page)).to_have_text("a=1")
