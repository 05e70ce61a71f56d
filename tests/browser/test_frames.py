"""Embeds under the habits of course platforms: sandboxes, resizing, and many frames at once."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from ladders import chain, preset
from support.browsers import find_browser, wait_for_python, wait_until
from support.essay import live, settle
from support.frames import GOOGLE_SITES, expect_fitted, frame_height, iframe, parent_page
from support.hosts import hosting

pytestmark = pytest.mark.slow

REFUSE_STORAGE_AND_CLIPBOARD = """
const refuse = () => { throw new DOMException("Refused", "SecurityError"); };
for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, { get: refuse });
}
navigator.clipboard.writeText = async () => refuse();
"""

LIKE_CANVAS = """<script>
const heights = [];
addEventListener("message", ({ data }) => {
  if (data.subject !== "lti.frameResize") return;
  heights.push(data.height);
  document.querySelector("iframe").style.height = `${data.height}px`;
});
</script>"""

TWENTY_PAINTS = (
    "async () => { for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame) }"
)


@pytest.mark.parametrize(
    "sandbox", [GOOGLE_SITES, "allow-scripts allow-same-origin"], ids=["google-sites", "strictest"]
)
def test_a_sandbox_gets_right_answers_and_text_to_select(watched_page, site, sandbox):
    body = iframe("embed/play.html?spinner=15", height=500, more=f'sandbox="{sandbox}"')
    with parent_page(watched_page, site, body) as page:
        page.add_init_script(REFUSE_STORAGE_AND_CLIPBOARD)
        page.goto("parent.html")
        frame = page.frames[1]
        wait_for_python(frame)
        expect(live(frame, "mean")).to_have_text("25.81")

        text = frame.locator("#offer textarea")
        frame.get_by_role("button", name="More settings").click()
        frame.get_by_role("button", name="Copy link").click()
        expect(text).to_have_value(
            f"{page.host.cross_site_url}embed/play.html?board=classic&spinner=15"
        )
        assert text.evaluate(
            "field => field.selectionEnd - field.selectionStart === field.textLength"
        )
        frame.get_by_role("button", name="Close").click()

        frame.get_by_role("button", name="Save").click()
        frame.get_by_role("button", name="The board (SVG)").click()
        expect(text).to_be_visible()
        assert text.input_value().rstrip().endswith("</svg>")
        page.problems[:] = [each for each in page.problems if "Download is disallowed" not in each]


def test_a_frame_grows_shrinks_and_settles(browser, site):
    # Scroll bars that take up room are what can make a frame swing between two heights.
    real = browser.browser_type.launch(
        executable_path=find_browser("CHROMIUM"), ignore_default_args=["--hide-scrollbars"]
    )
    with real, hosting(site) as host:
        body = LIKE_CANVAS + iframe("embed/editor.html", height=150).replace("900", "600")
        host.pages["parent.html"] = "<!doctype html>" + body.replace("SITE/", host.cross_site_url)
        page = real.new_page(viewport={"width": 1000, "height": 1600})
        page.goto(f"{host.url}parent.html")
        frame = page.frames[1]

        def settled_height():
            frame.evaluate("document.fonts.ready")
            expect_fitted(page)
            reports = page.evaluate("heights.length")
            frame.evaluate(TWENTY_PAINTS)
            assert page.evaluate("heights.length") == reports
            return frame_height(page)

        folded = settled_height()
        frame.get_by_text("Paste or open a board").click()
        assert settled_height() > folded + 50
        frame.get_by_text("Paste or open a board").click()
        assert settled_height() == folded


def test_embeds_that_show_their_built_pictures_load_nothing_heavy(watched_page, site):
    links = ["play.html", "editor.html?board=classic", "powers.html?spinner=9", "console.html"]
    with parent_page(watched_page, site, "".join(iframe(f"embed/{it}") for it in links)) as page:
        page.goto("parent.html")
        for element in page.locator("iframe").all():
            element.evaluate("frame => frame.scrollIntoView()")
            page.evaluate(TWENTY_PAINTS)
            expect(element.content_frame.locator(".figure-body")).to_be_visible()
        assert [name for name in page.host.requests if ".zip" in name or "worker" in name] == []


OWN_GAMES = {
    "play.html?spinner=15": "spinner 1–15",
    "play.html?board=empty&size=30&jumps=3-22": "30 squares",
    "any-chain.html?any-chain.matrix=Bull,9/10,1/10;Bear,1/2,1/2": "5/6",
    "distribution.html?spinner=15": "25.81",
    "flow.html?flow.turn=33": "after 33 turns",
}
NOTE_STATES = """new MutationObserver(() => top.postMessage(
  { state: document.documentElement.dataset.python }, "*"
)).observe(document, { subtree: true, attributeFilter: ["data-python"] })"""
COUNT_STARTING = """<script>
const starting = new Set();
let most = 0;
addEventListener("message", ({ source, data: { state } }) => {
  if (state) starting[state === "loading" ? "add" : "delete"](source);
  most = Math.max(most, starting.size);
});
</script>"""


def test_five_embeds_show_their_own_games_to_someone_who_only_scrolls(watched_page, site):
    frames = "".join(iframe(f"embed/{link}", more='loading="lazy"') for link in OWN_GAMES)
    body = f'{COUNT_STARTING}<input autofocus>{frames}<script src="SITE/embed/resize.js"></script>'
    with parent_page(watched_page, site, body, viewport={"width": 1000, "height": 1000}) as page:
        page.host.headers["Cache-Control"] = "no-store"
        page.add_init_script(NOTE_STATES)
        page.goto("parent.html")
        for element, shown in zip(page.locator("iframe").all(), OWN_GAMES.values(), strict=True):
            element.evaluate("frame => frame.scrollIntoView()")
            figure = element.content_frame.locator("figure")
            expect(figure.locator(".figure-body")).to_be_visible()
            expect(figure).to_contain_text(shown)
        expect(page.locator("input")).to_be_focused()
        assert page.evaluate("most") == 1
        assert set(Counter(it for it in page.host.requests if ".zip" in it).values()) == {1}


def test_a_frame_holds_its_host_still_and_later_gives_its_worker_back(watched_page, site):
    frame = iframe("embed/simulation.html?spinner=15", height=700)
    body = f'{LIKE_CANVAS}<p style="height: 3000px"></p>{frame}'
    with parent_page(watched_page, site, body) as page:
        page.clock.install()
        page.goto("parent.html")
        embed, python = page.frames[1], page.frames[1].locator("html")
        page.clock.run_for(1000)
        expect(python).to_have_attribute("data-python", "idle")

        page.locator("iframe").scroll_into_view_if_needed()
        expect(live(embed, "mean")).to_have_text("25.81")
        expect(embed.locator(".figure-body")).to_be_visible()
        assert page.evaluate("heights") == [700]

        for games in ("100", "200"):
            embed.get_by_role("button", name="Play 100").click()
            expect(embed.locator(".stat dd").first).to_have_text(games)
            wait_for_python(embed)
            page.evaluate("scrollTo(0, 0)")
            assert wait_until(lambda: page.clock.fast_forward(31_000) or not page.workers, 10)
            expect(python).to_have_attribute("data-python", "idle")


def test_a_drag_that_is_released_outside_the_frame_ends(watched_page, site):
    with parent_page(watched_page, site, iframe("embed/editor.html?spinner=8")) as page:
        page.goto("parent.html")
        frame = page.frames[1]
        wait_for_python(frame)
        settle(frame)
        handle = frame.locator('[data-grip="87 24 end"]').bounding_box()
        x, y = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2

        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 60, y, steps=3)
        expect(frame.locator(".editor.holding")).to_be_visible()
        page.mouse.move(1200, y, steps=5)
        page.mouse.up()
        page.mouse.move(x + 60, y, steps=5)
        expect(frame.locator(".editor.holding")).to_have_count(0)
        settle(frame)
        unchanged = chain(preset("classic").replace(spinner=8)).mean
        expect(live(frame, "mean")).to_have_text(f"{unchanged:.2f}")
