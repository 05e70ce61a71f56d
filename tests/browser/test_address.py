"""The address is the page's state, and the browser's history is its undo."""

import re
from dataclasses import fields
from urllib.parse import parse_qsl, urlencode

import pytest
from playwright.sync_api import expect

from ladders import browser
from ladders.game.settings import Settings
from ladders.page import registry
from support.essay import live, open_running, settle

BURST = """() => {
    const post = Worker.prototype.postMessage;
    window.requests = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
        window.requests += JSON.stringify(message).includes('"change');
        return post.call(this, message, ...rest);
    };
    for (let n = 0; n < 200; n++) {
        const [name, value] = [
            ["spinner", 1 + n % 20], ["players", 1 + n % 7], ["finish", n % 2 ? "exact" : "bounce"],
        ][n % 3];
        const field = document.querySelector(`[name=${name}]`);
        field.value = value;
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }
}"""
REVEAL = """(it) => {
    it.closest("details")?.setAttribute("open", "");
    it.scrollIntoView({ block: "center" });
}"""
ADDRESS_IS = """(link) => {
    const sorted = (pairs) => JSON.stringify([...pairs].sort());
    const address = new URLSearchParams(location.search || "board=classic");
    return sorted(address) === sorted(Object.entries(link));
}"""


@pytest.fixture(scope="module")
def running(watched_page):
    with watched_page(has_touch=True) as page:
        open_running(page)
        yield page


@pytest.fixture
def essay(running):
    running.evaluate("location.hash = 'spinner'")
    running.locator("[data-reset]:visible").click()
    expect_address(running, "")
    expect(running.locator('[data-view="bar"]')).to_have_attribute("aria-busy", "false")
    return running


def expect_address(page, search):
    page.wait_for_function("search => location.search === search", arg=search)


def visit(page, search):
    """Arrive at an address as Back and Forward do, with Python already running."""
    go = "s => { history.pushState(null, '', s); dispatchEvent(new PopStateEvent('popstate')) }"
    page.evaluate(go, search)


def other_views(names):
    """A link's parameters that take every view field of these figures from its default."""
    link = {}
    for name in names:
        for field in fields(registry.create(name, Settings())):
            if values := field.metadata.get("choices") or field.metadata.get("range"):
                link[f"{name}.{field.name}"] = next(v for v in values if v != field.default)
            elif field.metadata.get("view") and field.type is bool:
                link[f"{name}.{field.name}"] = int(not field.default)
    return link


def test_back_and_forward_restore_the_game_across_a_chapter_link(essay):
    essay.fill("[name=spinner]", "15")
    essay.locator(".top").get_by_role("button", name="Contents").click()
    essay.locator('nav a[href="#players"]').click()
    essay.fill("[name=spinner]", "9")
    expect_address(essay, "?board=classic&spinner=9")
    essay.go_back()
    expect(live(essay, "mean")).to_have_text("25.81")
    expect(essay.locator("[name=spinner]")).to_have_value("15")
    essay.go_forward()
    expect(essay.locator("[name=spinner]")).to_have_value("9")


def test_a_run_of_one_control_is_one_step_back_and_a_preset_is_another(essay):
    for size in range(7, 11):
        essay.press("[name=spinner]", "ArrowUp")
        expect_address(essay, f"?board=classic&spinner={size}")
    essay.locator("[data-setting=board]:visible").select_option("tiny")
    expect_address(essay, "?board=tiny")
    essay.go_back()
    expect(essay.locator("[name=spinner]")).to_have_value("10")
    essay.go_back()
    expect(live(essay, "mean")).to_have_text("39.23")


def test_a_board_that_a_figure_changed_is_one_step_back(essay):
    essay.locator('[data-figure="editor"] [data-action=clear]').click()
    expect(live(essay, "mean")).not_to_have_text("39.23")
    expect_address(essay, "?board=empty")
    essay.go_back()
    expect(live(essay, "mean")).to_have_text("39.23")


def test_work_that_a_change_of_game_discards_is_one_step_back(essay):
    play = essay.locator('[data-figure="play"]')
    play.get_by_role("button", name="Spin", exact=True).click()
    expect(play).to_contain_text(" spun ")
    essay.locator("[data-setting=board]:visible").select_option("tiny")
    expect(play).not_to_contain_text(" spun ")
    expect_address(essay, "?board=tiny")
    essay.go_back()
    expect(play).to_contain_text(" spun ")
    expect(play.locator(".rules")).to_contain_text("classic")


def test_work_is_kept_for_the_last_hundred_games_and_no_more(essay):
    play = essay.locator('[data-figure="play"]')
    play.scroll_into_view_if_needed()
    play.evaluate(
        """async (play) => {
        const drawn = () => new Promise((go) => play.addEventListener("drawn", go, { once: true }));
        for (let seed = 2; seed <= 102; seed++) {
            play.querySelector("[data-action=spin]").click();
            await drawn();
            const field = document.querySelector("[name=seed]");
            field.value = seed;
            field.dispatchEvent(new Event("input", { bubbles: true }));
            await drawn();
        }
    }"""
    )
    essay.get_by_role("button", name="More settings").click()
    for seed, is_kept in (("1", False), ("2", True)):
        essay.fill("[name=seed]", seed)
        expect(play.locator(".rules")).to_have_text(re.compile(f"seed {seed}$"))
        assert (" spun " in play.locator(".story").inner_text()) == is_kept


def test_a_view_rides_in_the_address_and_in_its_own_snippet_alone(essay):
    visit(essay, "?board=course&new-jump.from_square=30")
    field = essay.locator("[data-memory=to_square]")
    expect(essay.locator("[data-memory=from_square]")).to_have_value("30")
    field.fill("12")
    expect_address(essay, "?board=course&new-jump.from_square=30&new-jump.to_square=12")
    for name, holds_it in {"new-jump": True, "play": False}.items():
        essay.locator(f'[data-embed="{name}"]').click()
        assert ("to_square=12" in essay.locator("#offer textarea").input_value()) == holds_it
        essay.keyboard.press("Escape")
    essay.go_back()
    expect(field).not_to_have_value("12")


def test_every_link_in_the_prose_shows_its_whole_view_and_back_returns_to_it(essay):
    links = essay.locator("a[data-load]").all()
    assert len(links) > 20
    for link in links:
        asked = dict(parse_qsl(link.get_attribute("href")[1:], keep_blank_values=True))
        names = {key.partition(".")[0] for key in asked if "." in key} - {"pin"}
        disturbed = {"board": "tiny", "spinner": "3"} if "board" in asked else {"board": "classic"}
        visit(essay, "?" + urlencode(disturbed | other_views(names)))
        link.evaluate(REVEAL)
        link.click()
        expected = Settings.from_query(disturbed).changed(asked).to_query()
        for name in names:
            view = {key.partition(".")[2]: asked[key] for key in asked if f"{name}." in key}
            fresh = browser.draw(name, expected, expected, {}, [{"view": view}])
            assert fresh["error"] == ""
            assert ">0 steps" not in fresh["html"]
            expected |= {f"{name}.{field}": text for field, text in fresh["view"].items()}
            figure = essay.locator(f'[data-figure="{name}"]')
            expect(figure).to_have_attribute("aria-busy", "false")
            expect(figure).to_be_in_viewport()
        essay.wait_for_function(ADDRESS_IS, arg={"board": "classic"} | expected)
        essay.go_back()
        expect(link).to_be_in_viewport()


def test_copy_link_in_full_screen_names_the_figure_in_sight(essay):
    essay.evaluate("() => { navigator.clipboard.writeText = (text) => { window.copied = text } }")
    essay.locator('[data-figure="equations"] [data-lecture]').click()
    expect(essay.locator(".bar .instead")).to_contain_text("the nine squares")
    essay.locator("[data-copy-link]:visible").click()
    essay.locator("[data-lecture-end]").click()
    assert essay.evaluate("copied").endswith("#figure-equations")


def test_the_bar_gives_way_to_a_figures_own_game_without_moving(essay):
    note, game = essay.locator(".bar .instead"), essay.locator(".bar-game")
    essay.locator('[data-figure="expected"]').scroll_into_view_if_needed()
    expect(note).to_be_hidden()
    box = game.bounding_box()
    essay.locator('[data-figure="fundamental"]').evaluate(REVEAL)
    expect(note).to_be_visible()
    expect(essay.locator(".bar .result").first).to_have_css("opacity", "0")
    assert game.bounding_box() == box
    essay.locator("[name=fundamental-board][value=page]").check()
    expect(note).to_be_hidden()


def test_a_bad_view_is_refused_in_words_and_stays_to_be_mended(essay):
    visit(essay, "?board=course&new-jump.to_square=far")
    expect(essay.locator("[data-notice]")).to_contain_text("not “far”")
    expect(live(essay, "mean")).to_have_text("36.19")
    settle(essay)
    assert "to_square=far" in essay.url


@pytest.mark.parametrize("leave", ["Enter", "Tab"])
def test_a_refused_value_gives_way_to_the_one_in_play(essay, leave):
    field = essay.locator(".stepper.inline [data-setting=players]").first
    field.fill("200")
    expect(field).to_have_attribute("aria-invalid", "true")
    field.press(leave)
    expect(field).to_have_value("2")
    expect(essay.locator("[data-notice]")).to_contain_text("not “200”")


def test_dice_can_be_typed_in_peace_and_then_stepped(essay):
    field = essay.locator("[name=spinner]")
    field.fill("2d")
    settle(essay)
    expect(essay.locator("[data-notice]")).to_be_hidden()
    field.press("6")
    field.press("ArrowUp")
    expect_address(essay, "?board=classic&spinner=2d7")


def test_a_burst_across_three_controls_skips_to_the_last(essay):
    essay.evaluate(BURST)
    expect_address(essay, "?board=classic&spinner=19&players=4")
    assert 0 < essay.evaluate("requests") <= 4


def test_printing_waits_for_every_view_or_else_leaves_out_the_stale_ones(essay):
    essay.emulate_media(media="print")
    stale = essay.evaluate(
        """() => new Promise((resolve) => {
        const field = document.querySelector("[name=spinner]");
        field.value = 15;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        const { visibility } = getComputedStyle(document.querySelector("figure"));
        window.print = () => resolve([visibility, document.querySelector("[aria-busy=true]")]);
        field.dispatchEvent(new KeyboardEvent("keydown", { key: "p", ctrlKey: true }));
    })"""
    )
    essay.emulate_media(media="screen")
    assert stale == ["hidden", None]
