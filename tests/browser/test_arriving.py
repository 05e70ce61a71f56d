"""Where a link opens, and when Python starts. Its files are withheld, since none must wait."""

import random
import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from ladders.game.parameters import FINISH
from ladders.game.presets import PRESETS
from ladders.game.settings import Settings
from support.frames import SAVE_DATA
from support.touch import PHONE, swipe

CHAIN = "any-chain.matrix=sun,0.9,0.1;rain,1/2,1/2"


@pytest.fixture
def reader(new_page):
    def open_essay(address="", script="", **options):
        page = new_page(permissions=["clipboard-read", "clipboard-write"], **options)
        page.context.route("**/*.zip", lambda _: None)
        page.add_init_script(script)
        page.goto(f"index.html{address}")
        return page

    return open_essay


def in_sight(page, place):
    expect(page.locator(place)).to_be_in_viewport(ratio=0.9)


def test_a_copied_link_opens_at_what_was_in_sight(reader):
    page = reader(f"?spinner=15&{CHAIN}#flow", viewport={"width": 1280, "height": 640})
    for place in ("#figure-spinner", "#figure-any-chain", "#search > h2"):
        page.locator(place).evaluate("place => place.scrollIntoView()")
        page.wait_for_timeout(100)
        page.locator("[data-copy-link]:visible").click()
        link = page.evaluate("navigator.clipboard.readText()")
        page.goto("about:blank")
        page.goto(link)
        in_sight(page, place)


def test_a_link_that_names_no_place_opens_at_its_game(reader):
    page = reader()
    for query, figure in [
        ("spinner=15", "play"),
        (f"board=course&{CHAIN}", "any-chain"),
        ("board=classic&utm_source=mail", "challenge"),
    ]:
        page.goto(f"index.html?{query}")
        in_sight(page, f"#figure-{figure}")


def test_on_a_phone_every_link_in_the_prose_shows_the_top_of_its_figure(reader):
    page = reader(**PHONE)
    links = page.locator("a[data-load][href*='.']:not([href*='?board'], details *)").all()
    assert len(links) > 10
    for link in links:
        link.tap()
        name = re.search(r"([a-z-]+)\.[a-z]", link.get_attribute("href"))[1]
        top = page.locator(f"#figure-{name}").bounding_box()["y"]
        assert page.locator(".top").bounding_box()["height"] <= top < 400, name


@pytest.mark.parametrize("saves_data", [False, True])
def test_the_first_touch_starts_python_without_a_word_but_a_scroll_does_not(reader, saves_data):
    page = reader(script=SAVE_DATA * saves_data, **PHONE)
    board, root = page.locator(".challenge .squares"), page.locator("html")
    box = board.bounding_box()
    swipe(page, (box["x"] + 100, box["y"] + 100), (0, -80))
    page.wait_for_function("scrollY > 0")
    assert root.get_attribute("data-python") == "idle"
    board.tap()
    expect(page.locator(".challenge")).not_to_have_attribute("data-state", "start")
    assert root.get_attribute("data-python") == ("idle" if saves_data else "loading")
    expect(page.locator("[data-status]")).to_be_hidden()


def test_the_bar_names_a_figures_game_only_if_the_page_plays_another(reader):
    page = reader()
    for board, figure in [("classic", "challenge"), ("course", "search"), ("tiny", "equations")]:
        for query, is_other in [(f"board={board}&players=3", False), ("board=modern", True)]:
            page.goto(f"index.html?{query}#figure-{figure}")
            in_sight(page, f"#figure-{figure}")
            page.wait_for_timeout(100)
            assert page.locator(".bar .instead").is_visible() == is_other, query


def test_the_contents_are_a_few_keys_from_a_figure_and_never_hide_the_focus(reader):
    page = reader()
    page.locator("#figure-flow [data-lecture]").focus()
    for _ in range(8):
        page.keyboard.press("Tab")
        if page.locator(":focus").text_content() == "Contents":
            break
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator(".contents :focus")).to_be_visible()
    page.locator(".contents a").last.press("Tab")
    expect(page.locator(".contents")).to_be_hidden()


def test_typing_another_game_beside_the_opening_keeps_the_field(reader):
    page = reader()
    expect(page.locator("#figure-challenge")).to_be_in_viewport()
    page.locator("[name=spinner]").select_text()
    page.locator("[name=spinner]").press_sequentially("15", delay=200)
    expect(page.locator("[name=spinner]")).to_be_focused()
    expect(page.locator("[name=spinner]")).to_have_value("15")


def test_the_link_written_before_python_is_the_game_that_python_would_make(reader):
    page, settings, rng = reader(), Settings(), random.Random(31)
    values = {
        "board": [*PRESETS],
        "spinner": ["4", "2d6"],
        "finish": FINISH.choices,
        "players": "35",
    }
    for name in rng.choices(list(values), k=25):
        value, control = rng.choice(values[name]), page.locator(f".bar [data-setting={name}]").first
        control.focus()
        (control.fill if name in ("spinner", "players") else control.select_option)(value)
        settings = settings.changed({name: value})
        page.keyboard.press("Control")
        link = dict(parse_qsl(page.evaluate("location.search")[1:]))
        assert Settings.from_query(link) == settings
