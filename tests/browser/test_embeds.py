"""Single figures in other people's pages. The hosts' own habits are in test_frames.py."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from ladders.game.settings import Settings
from ladders.page import registry
from ladders.page.registry import FIGURES
from support.browsers import wait_for_python
from support.essay import live, settle
from support.frames import SAVE_DATA, expect_fitted, frame_height, iframe, parent_page


def test_every_figure_has_a_page_with_controls_a_caption_and_a_way_back(page, site):
    assert {path.stem for path in site.glob("embed/*.html")} == set(FIGURES)
    page.set_viewport_size({"width": 320, "height": 600})
    essay = (site / "index.html").read_text("utf-8")
    for name in FIGURES:
        page.goto(f"embed/{name}.html")
        expect(page.locator(f'[data-figure="{name}"] > figcaption')).to_be_visible()
        has_own_game = bool(registry.create(name, Settings()).own_game)
        expect(page.locator("[name=spinner]")).to_be_visible(visible=not has_own_game)
        assert f'id="{page.locator("[data-essay]").get_attribute("href").split("#")[1]}"' in essay
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def test_the_snippet_holds_the_game_and_is_about_as_tall_as_its_figure(page, watched_page, site):
    page.route("**/*.zip", lambda _: None)  # The snippet must not have to wait for Python.
    page.goto("index.html?board=course")
    page.locator("[name=spinner]").fill("15")
    page.locator('[data-embed="play"]').click()
    snippet = page.locator("#offer textarea").input_value()
    address = unescape(re.search('src="(.+?)"', snippet)[1])
    assert re.search(r"/embed/play\.html\?board=course&.*spinner=15", address)
    assert re.search(r'<script src=".+/embed/resize\.js"', snippet)
    assert 'title="Chutes and Ladders: One game"' in snippet

    pasted = re.sub('src=".+?/embed/', 'src="SITE/embed/', snippet.splitlines()[0])
    with parent_page(watched_page, site, pasted) as parent:
        parent.goto("parent.html")
        expect(parent.frame_locator("iframe").locator("[data-essay]")).to_be_visible()
        parent.frames[1].wait_for_load_state()  # A lazy frame does not hold up its parent's load.
        needed = parent.frames[1].evaluate("document.body.offsetHeight")
        assert 0 <= frame_height(parent) - needed < 60


def test_to_save_data_a_framed_link_waits_and_any_control_takes_it_up_first(watched_page, site):
    body = iframe("embed/play.html?spinner=15&players=3")
    with parent_page(watched_page, site, body) as page:
        page.add_init_script(SAVE_DATA)
        page.goto("parent.html")
        frame = page.frames[1]
        run = frame.locator('[data-action="run"]')
        expect(run).to_have_text("Run with spinner 15 and 3 players")
        expect(frame.locator(".squares")).to_be_hidden()
        expect(live(frame, "mean")).to_be_hidden()
        expect(frame.locator("html")).to_have_attribute("data-python", "idle")
        essay = frame.locator("[data-essay]")
        assert essay.get_attribute("href").endswith("?board=classic&spinner=15&players=3#play")

        frame.get_by_role("button", name="Players: one more").click()
        wait_for_python(frame)
        settle(frame)
        expect(live(frame, "mean")).to_have_text("25.81")
        expect(run).to_be_hidden()
        assert essay.get_attribute("href").endswith("?board=classic&spinner=15&players=4#play")
        expect(frame.locator(".squares")).to_be_visible()


def test_an_embed_begins_with_its_links_game_and_resets_to_it(watched_page, site):
    link = "board=empty&size=30&jumps=3-22"
    with parent_page(watched_page, site, iframe(f"embed/editor.html?{link}")) as page:
        page.goto("parent.html")
        frame, entries = page.frames[1], page.evaluate("history.length")
        wait_for_python(frame)
        settle(frame)
        mean = live(frame, "mean").text_content()
        expect(frame.locator("[data-action=undo]")).to_have_attribute("aria-disabled", "true")
        frame.locator("[data-action=clear]").click()
        expect(live(frame, "mean")).not_to_have_text(mean)
        frame.get_by_role("button", name="More settings").click()
        frame.get_by_role("button", name="Reset").click()
        expect(live(frame, "mean")).to_have_text(mean)
        assert page.evaluate("history.length") == entries


@pytest.mark.parametrize(
    ("address", "button"),
    [
        ("embed/play.html?board=classic&seed=1", None),
        ("embed/play.html?utm_source=mail", None),
        ("embed/play.html?board=classic&jumps=3-22&finish=bounce", "its own jumps and the bounce"),
        ("embed/play.html?board=%3Cb%3Ex", "the <b>x board"),
        ("embed/play.html?board=course&finish=overshoot&again=1", "the course board and highest"),
        ("embed/new-jump.html?new-jump.to_square=9&pin.spinner=3", "a pinned game and to square 9"),
        ("embed/any-chain.html?any-chain.matrix=up,1,0;down,1/2,1/2", "its own matrix"),
        ("index.html?board=course#spinner", "the course board"),
    ],
)
def test_the_button_names_only_what_differs_from_the_picture(watched_page, site, address, button):
    with parent_page(watched_page, site, iframe(address)) as page:
        page.add_init_script(SAVE_DATA)
        page.goto("parent.html")
        run = page.frames[1].locator('[data-action="run"]')
        if button:
            expect(run).to_contain_text(f"Run with {button}")
            expect(run).to_be_in_viewport(ratio=1)
        else:
            expect(run).to_be_hidden()
        expect(page.frames[1].locator("html")).to_have_attribute("data-python", "idle")


@pytest.mark.parametrize("withheld", ["**/main-*.js", "**/*.zip"])
def test_the_built_picture_never_stands_in_for_a_links(watched_page, site, withheld):
    with parent_page(watched_page, site, iframe("embed/play.html?board=tiny")) as page:
        page.route(withheld, lambda _: None)
        page.goto("parent.html", wait_until="commit")
        frame = page.frame_locator("iframe")
        expect(frame.locator("[data-essay]")).to_be_visible()
        assert not frame.locator(".squares").is_visible()
        if "zip" in withheld:
            expect(frame.locator("[data-status] progress")).to_be_in_viewport()
            bar, space = (frame.locator(it).bounding_box() for it in ("[data-status]", "figure"))
            assert space["y"] < bar["y"] < space["y"] + space["height"] - bar["height"]


def test_the_resizing_script_fits_a_frame_that_loaded_before_it(watched_page, site):
    with parent_page(watched_page, site, iframe("embed/play.html", height=200)) as page:
        page.goto("parent.html")
        page.frames[1].evaluate("document.fonts.ready")
        assert frame_height(page) == 200
        page.add_script_tag(url=f"{page.host.cross_site_url}embed/resize.js")
        expect_fitted(page)


@pytest.mark.parametrize(("frame", "window"), [(260, 900), (3000, 500)], ids=["short", "tall"])
def test_menus_dialogs_and_messages_appear_where_the_reader_is(watched_page, site, frame, window):
    body = iframe("embed/play.html", height=frame)
    with parent_page(watched_page, site, body, viewport={"width": 1000, "height": window}) as page:
        page.route("**/*.zip", lambda _: None)  # So the message about starting Python stays.
        page.goto("parent.html")
        embed = page.frames[1]
        for button, opened in [("Embed", "#offer"), ("Save", ".menu"), ("More settings", ".panel")]:
            embed.get_by_role("button", name=button).click()
            expect(embed.locator(opened)).to_be_in_viewport(ratio=0.99)
            page.keyboard.press("Escape")
        embed.get_by_role("button", name="Spin", exact=True).click()
        expect(embed.locator("[data-status]")).to_be_in_viewport(ratio=0.99)
