"""Both promises for chains in links, a course's own questions, and work that is kept by code."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

import ladders
from promises.pages import bar, parameters, served, wait_until_drawn, words
from promises.release import THIRD, assert_as_released, lines
from support.commands import run


@pytest.fixture(scope="module")
def course_url(tmp_path_factory):
    """The essay edition, with the student edition in a folder of its site."""
    site = tmp_path_factory.mktemp("course") / "site"
    for name, folder in (("essay", site), ("student", site / "salted")):
        built = run("build", "--config", THIRD / f"editions/{name}-1.toml", "--out", folder)
        assert built.status == 0, built.err
    with served(site) as url:
        yield url


@pytest.fixture
def course(course_url, new_page):
    return new_page(base_url=course_url)


def begin(page, code):
    page.get_by_label("student code").fill(code)
    page.get_by_role("button", name="Begin").click()


def downloaded(page):
    wait_until_drawn(page)
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download your hand-in").click()
    return tomllib.loads(download.value.path().read_text("utf-8"))


def game_of(work):
    return ladders.read_board(f"?{work['board']}").game


def assert_holds(page, code):
    """The page shows what this student handed in, and hands it in again."""
    work = tomllib.loads((THIRD / f"hand-ins/{code}.txt").read_text("utf-8"))
    for name in work["answers"].keys() - {"code"}:
        field = page.locator(f"[data-answer={name}]:is(:checked, :not([type=radio]))")
        expect(field).to_have_value(work["answers"][name])
    again = downloaded(page)
    assert again["answers"].items() >= work["answers"].items()
    assert again["programs"] == work["programs"]
    assert game_of(again) == game_of(work)


def test_a_link_with_a_chain_and_the_later_views_opens_whole(page):
    link = lines(THIRD / "links.txt")[0]
    page.goto(link)
    wait_until_drawn(page)
    figure = page.locator("#any-chain [data-figure=any-chain]")
    for text in ("rain, cold", "grêle", "4/5", "4/25", "1/25"):  # Two states' names, and π.
        expect(figure).to_contain_text(text)
    # A change makes the page write its address afresh, from what it understood.
    page.locator("[data-figure=spinner] [type=checkbox]").check()
    page.wait_for_url("**/*spinner.wide*")
    lost = dict(parameters(link) - parameters(page.url))
    assert lost.keys() <= {"any-chain.matrix"}  # Its chances may be spelled another way.


def test_own_chapters_keep_their_tags_values_and_first_views(course):
    course.goto("index.html")
    weather, values = course.locator("#weather"), course.locator("#values")
    for text in ("Sun and rain", "Stationary distributions", "Rows are “from”."):
        expect(weather).to_contain_text(text)
    for part in ("svg:has-text('rain')", "math[display=block] mtable", "details .exact", "img"):
        expect(weather.locator(part).first).to_be_attached()
    expect(values.locator("p > [href='#weather']")).to_have_count(2)
    for name in ("flow", "any-chain", "challenge"):
        expect(values.locator(f"figure[data-figure={name}]")).to_have_count(1)
    expect(values.locator("[data-figure=any-chain]").get_by_role("combobox")).to_have_value("rain")
    expect(values.locator("[data-figure=any-chain]")).to_contain_text("5/6")
    expect(values.locator("[data-figure=flow]").get_by_text("20 turns").first).to_be_attached()

    def shown():
        starts = ("Live:", "Sums:", "Fixed:")
        return bar(course) | {text: words(values.locator("p", has_text=text)) for text in starts}

    answers = {"at first": shown()}
    values.get_by_role("link", name="wait longer").click()
    course.wait_for_url("**/*flow.turn=30*")
    wait_until_drawn(course)
    assert_as_released(THIRD, "chapters", answers | {"after its link": shown()})


def test_own_questions_check_themselves_in_the_essay(course):
    course.goto("index.html")
    for name in ("median", "return_time", "again", "rain-share", "ends", "recurrent", "period"):
        expect(course.locator(f"[data-answer={name}]").first).to_be_visible()
    for typed, reply in (("3", "until you pass one half"), ("30", "pull the mean up to 36.19")):
        expect(course.get_by_text(reply)).to_be_hidden()
        course.locator("[data-answer=median]").fill(typed)
        course.locator("#weather").get_by_role("button", name="Check").first.click()
        expect(course.get_by_text(reply)).to_be_visible(timeout=120_000)


def test_each_code_finds_its_stored_answers_and_programs(course):
    stored = json.loads((THIRD / "drafts.json").read_bytes())["salted"]
    course.add_init_script(
        f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(stored)})"
    )
    course.goto("salted/index.html")
    assert_holds(course, "cd456")  # The last to have worked here.
    with course.expect_event("load"):
        course.get_by_role("button", name="Not you?").first.click()
    begin(course, "ab123")
    assert_holds(course, "ab123")


def test_a_hand_in_opens_whole_in_another_browser(course):
    course.goto("salted/index.html")
    begin(course, "ab123")
    wait_until_drawn(course)
    with course.expect_file_chooser() as chooser:
        course.get_by_role("button", name="Open a hand-in").click()
    chooser.value.set_files(THIRD / "hand-ins/ab123.txt")
    assert_holds(course, "ab123")


def test_a_students_bookmark_leads_back_to_the_game_that_was_set(course_url, new_page):
    answers = {}
    for link in lines(THIRD / "bookmarks.txt"):
        page = new_page(base_url=course_url)
        page.goto(link)
        begin(page, "ab123")
        answers[link] = json.loads(ladders.board_json(game_of(downloaded(page))))
    assert_as_released(THIRD, "bookmarks", answers)
