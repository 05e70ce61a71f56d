"""Both promises in a browser: editions, addresses, markup, links and drafts."""

import json
import re
import tomllib
import zipfile

import pytest
from playwright.sync_api import expect

import ladders
from promises.pages import bar, parameters, served, wait_until_drawn, words
from promises.release import FIGURES, FIRST, PLACES, SECOND, assert_as_released, lines
from support.commands import run

EVERY_SETTING = (
    "?board=course&jumps=3-22%2C27-1&size=30&start=1&spinner=1,1,2,5&finish=bounce&again=1"
    "&players=3&seed=4294967295&utm_source=mail"
)


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The course's edition, with the others in folders of its site."""
    site = tmp_path_factory.mktemp("editions") / "site"
    for release, name, *flags in (
        (FIRST, "course", "--out", site),
        (FIRST, "student", "--out", site / "student"),
        (FIRST, "own-chapters", "--out", site / "own", "--zip"),
        (SECOND, "own-student", "--out", site / "own-student"),
        (SECOND, "house-rules", "--out", site / "house-rules"),
    ):
        built = run("build", "--config", release / f"editions/{name}-1.toml", *flags)
        assert built.status == 0, built.err
    return site


@pytest.fixture(scope="module")
def editions_url(editions):
    with served(editions) as url:
        yield url


def chapter_values(page):
    text = words(page.locator("#chapter-1")).removesuffix(" Contents")
    return text.partition("Every value of version 1 ")[2]


def store_drafts(page, edition, release=FIRST):
    """Fill localStorage with what the release left there, and return that."""
    stored = json.loads((release / "drafts.json").read_bytes())[edition]
    page.add_init_script(
        f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(stored)})"
    )
    return stored


def test_a_course_of_version_1_builds_the_same_edition(editions, editions_url, new_page):
    page = new_page(base_url=editions_url)
    page.goto("index.html")
    expect(page.locator("h1")).to_have_text("Week 6")
    for name in FIGURES:
        expect(page.locator(f"#{name} figure[data-figure={name}]")).to_have_count(1)
    expect(page.locator("[data-figure=console]")).to_contain_text('print("Hello")')
    html = (editions / "index.html").read_text("utf-8")
    for text in ("Absorbing chains.", "example.edu/~stats/ladders/", "example.edu/simple"):
        assert text in html
    assert "cdn.jsdelivr.net" not in html
    expect(page.locator("[data-setting=seed]").first).to_have_value("7")
    assert_as_released(FIRST, "course", bar(page) | {"chapter": chapter_values(page)})


def test_every_tag_of_a_chapter_keeps_its_meaning(editions, editions_url, new_page):
    page = new_page(base_url=editions_url)
    page.goto("own/index.html")
    tags, values = page.locator("#tags"), page.locator("#chapter-1")
    expect(tags.get_by_text("It ends.")).to_be_visible()
    for part in (
        *(
            "[data-figure=play]",
            "math[display=block]",
            "td [href='#chapter-1']",
            "td [href='#tags']",
        ),
        *("p > .chute", "p > .exact", "p > .simulated", "p > .mean"),
    ):
        expect(tags.locator(part).first).to_be_attached()
    expect(values.locator("details:has(summary .ladder) math")).to_be_attached()
    expect(values.get_by_role("link", name="try it")).to_have_attribute(
        "href", re.compile("spinner=15")
    )
    with zipfile.ZipFile(editions / "own.zip") as archive:
        assert b"chapter 11" in archive.read(tags.get_by_text("Notes").get_attribute("href"))
        assert b"<circle" in archive.read(tags.get_by_alt_text("A die").get_attribute("src"))
    assert_as_released(FIRST, "own-chapters", bar(page) | {"chapter": chapter_values(page)})


def test_every_figure_keeps_its_anchor_and_its_embed_address(page):
    page.goto("index.html")
    expect(page.locator("html")).to_have_attribute("data-python", "idle")
    for chapter, name in PLACES:
        expect(page.locator(f"#{chapter} figure[data-figure={name}]")).to_have_count(1)
        assert f'data-figure="{name}"' in page.request.get(f"embed/{name}.html").text()


def test_an_embedded_link_fits_its_frame_and_shows_its_game(page, site_url):
    host = """<link rel="icon" href="data:,"><script src="embed/resize.js"></script>
        <script>onmessage = ({data}) => { window.posted = data }</script>
        <iframe src="embed/spinner.html?board=course&spinner=15" height="50"></iframe>"""
    page.route("**/host.html", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.goto("host.html")
    page.wait_for_function("window.posted?.subject === 'lti.frameResize' && posted.height > 200")
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 200")
    frame = page.frames[1]
    wait_until_drawn(frame)
    assert_as_released(FIRST, "embed", bar(frame))


def test_a_link_with_every_setting_opens_whole_and_a_stored_draft_runs_on_it(page):
    store_drafts(page, "essay")
    page.goto(f"index.html{EVERY_SETTING}#console")
    console = page.locator("[data-figure=console]")
    expect(console).to_be_in_viewport()
    console.get_by_role("button", name="Run", exact=True).click()
    wait_until_drawn(page)
    output = console.get_by_role("region", name="output")
    expect(output).to_contain_text("The end.")
    expect(output).to_contain_text("Two curves")
    printed = re.search("Settings: (.*?) Drawing", words(output))[1]
    assert_as_released(FIRST, "link-in-page", bar(page) | {"draft": json.loads(printed)})


@pytest.mark.parametrize(
    ("edition", "address"),
    [("essay", "embed/console.html"), ("student", "student/index.html#workbench")],
)
def test_every_draft_opens_under_its_program(edition, address, site_url, editions_url, new_page):
    page = new_page(base_url=site_url if edition == "essay" else editions_url)
    drafts = {key.split(" ", 2)[2]: text for key, text in store_drafts(page, edition).items()}
    page.goto(address)
    editor = page.get_by_role("textbox", name="Python code")
    editor.scroll_into_view_if_needed()
    menu = page.locator("[data-figure=console]").get_by_role("combobox", name="Program")
    expect(menu).to_have_value(drafts.pop("#chosen"))
    for title, text in drafts.items():
        menu.select_option(title)
        expect(editor).to_have_text(text, use_inner_text=True)


def test_a_course_with_house_rules_and_the_later_figures_builds_the_same(editions_url, new_page):
    page = new_page(base_url=editions_url)
    page.goto("house-rules/index.html")
    for name in ("landscape", "wall", "small-chain"):
        expect(page.locator(f"figure[data-figure={name}]")).to_have_count(1)
    values = words(page.locator("#later").get_by_text("Its own names"))
    assert_as_released(SECOND, "house-rules", bar(page) | {"chapter": values})


def test_a_link_with_a_pin_and_every_view_opens_whole(page):
    link = lines(SECOND / "links.txt")[0]
    page.goto(link)
    wait_until_drawn(page)
    values = {
        name: page.locator(f"[data-value={name}]").first.text_content()
        for name in ("best-share", "hitting-time")
    }
    assert_as_released(SECOND, "views", bar(page) | values)
    expect(page.locator("[data-view=bar]")).to_contain_text("36.19")  # The pinned game's mean.
    # A change makes the page write its address afresh, from what it understood.
    page.locator("[data-figure=spinner] [type=checkbox]").uncheck()
    expect(page).not_to_have_url(re.compile("spinner.wide"))
    assert parameters(link) - parameters(page.url) == {("spinner.wide", "1")}


@pytest.mark.parametrize("board", ["own", "shared"])
def test_a_students_stored_answers_and_programs_open(board, editions_url, new_page):
    page = new_page(base_url=editions_url)
    work = tomllib.loads((SECOND / f"hand-ins/{board}/from-the-page.txt").read_text("utf-8"))
    store_drafts(page, board, SECOND)
    page.goto("student/index.html" + f"?{work['board']}" * (board == "own"))
    code = work["answers"].pop("code")
    for name, text in work["answers"].items():
        expect(page.locator(f"[data-answer={name}]")).to_have_value(text)
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download your hand-in").click()
    again = tomllib.loads(download.value.path().read_text("utf-8"))
    assert again["answers"].items() >= (work["answers"] | {"code": code}).items()
    assert again["programs"] == work["programs"]
    assert (
        ladders.read_board(f"?{again['board']}").game
        == ladders.read_board(f"?{work['board']}").game
    )


def test_a_students_chapter_of_ones_own_keeps_its_form(editions_url, new_page):
    page = new_page(base_url=editions_url)
    page.goto("own-student/index.html")
    for name in ("mean_by_solve", "median", "placement", "comparison"):
        expect(page.locator(f"[data-answer={name}]")).to_have_count(1)
