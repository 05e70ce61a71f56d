"""Which game and view a figure has in an embed, in a snippet and in an edition."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from support.commands import run
from support.frames import SAVE_DATA
from support.hosts import hosting

CHAPTER = """# Mine

{{ load("Later", **{"flow.turn": 10}) }}

{{ figure("flow", turn=20) }}

{{ figure("search") }}
"""
COURSE = 'version = 1\nchapters = ["mine.md"]\n[game]\nboard = "course"\nspinner = 8\n'


def without_python(page):
    page.context.route("**/*.zip", lambda _: None)
    return page


def snippet_address(page, name):
    page.locator(f'[data-embed="{name}"]').click()
    snippet = page.locator("#offer textarea").input_value()
    page.keyboard.press("Escape")
    return unescape(re.search(r'embed/([^"]*)', snippet)[1])


def test_an_embed_offers_to_run_only_what_it_will_draw(page):
    offers = {
        **{f"{name}.html?spinner=8": "" for name in ("equations", "fundamental", "metropolis")},
        "metropolis.html?spinner=8&seed=5": "seed 5",
        "fundamental.html?spinner=8&fundamental.board=page": "spinner 8",
        "wall.html?board=classic&players=3": "",
        "wall.html?board=modern": "modern board",
        "search.html?board=modern&search.board=course": "",
    }
    frames = "".join(f'<iframe src="embed/{address}"></iframe>' for address in offers)
    host = f'<link rel="icon" href="data:,">{frames}'
    page.route("**/host.html", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.add_init_script(SAVE_DATA)
    page.goto("host.html")
    for index, offer in enumerate(offers.values()):
        frame = page.frame_locator("iframe").nth(index)
        expect(frame.locator("[data-unscripted]")).to_have_count(0)
        button = frame.locator("[data-action=run]")
        expect(button).to_be_visible(visible=bool(offer))
        expect(button).to_contain_text(offer)
        plays_the_links = offer not in ("", "seed 5")
        expect(frame.locator(".bar .instead")).to_be_visible(visible=not plays_the_links)


def test_a_snippet_holds_a_game_only_if_its_figure_plays_it(page):
    without_python(page).goto("index.html?board=modern&seed=5&compare.board=page")
    assert snippet_address(page, "equations") == "equations.html?board=classic"
    assert snippet_address(page, "landscape") == "landscape.html?board=classic&seed=5"
    assert snippet_address(page, "compare") == "compare.html?board=modern&seed=5&compare.board=page"


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "mine.md").write_text(CHAPTER)
    (tmp_path / "course.toml").write_text(COURSE)
    built = run("build", "--config", tmp_path / "course.toml", "--out", tmp_path / "site")
    assert built.status == 0, built.err
    with hosting(tmp_path / "site") as host:
        yield host.url


def test_a_first_view_is_drawn_embedded_and_returned_to(edition, new_page):
    page = without_python(new_page(base_url=edition))
    flow = page.locator('[data-figure="flow"]')
    for address in ("embed/flow.html", "index.html"):
        page.goto(address)
        expect(flow).to_contain_text("after 20 turns")
    expect(page.locator('[data-figure="search"] .rules')).to_contain_text("spinner 1–8")
    page.get_by_role("link", name="Later").click()
    expect(flow).to_contain_text("after 10 turns")
    assert snippet_address(page, "flow") == "flow.html?board=course&spinner=8&flow.turn=10"
    page.locator("[data-reset]:visible").click()
    expect(flow).to_contain_text("after 20 turns")
    expect(page).to_have_url(re.compile(r"index\.html$"))
