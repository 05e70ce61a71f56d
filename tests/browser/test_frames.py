"""Embeds under the habits of course platforms: sandboxes, resizing, and many frames at once."""

import pytest
from playwright.sync_api import expect

from ladders import chain, preset
from support.browsers import find_browser, wait_for_python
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
        frame.locator('[data-action="run"]').press("Enter")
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


def test_five_embeds_load_nothing_heavy_and_leave_focus_and_scroll_alone(watched_page, site):
    names = ["play", "simulation", "editor", "search", "console"]
    frames = "".join(iframe(f"embed/{name}.html?spinner=15") for name in names)
    body = f'<input autofocus>{frames}<script src="SITE/embed/resize.js"></script>'
    with parent_page(watched_page, site, body) as page:
        page.goto("parent.html")
        page.keyboard.type("notes")
        assert page.evaluate("scrollY") == 0
        for element in page.locator("iframe").all():
            element.evaluate("frame => frame.scrollIntoView()")
            page.evaluate(TWENTY_PAINTS)
        expect(page.locator("input")).to_be_focused()
        assert [name for name in page.host.requests if ".zip" in name or "worker" in name] == []

        used = page.frames[2]
        used.locator('[data-action="run"]').click()
        place = page.evaluate(
            "document.querySelector('input').focus({preventScroll: true}), scrollY"
        )
        wait_for_python(used)
        settle(used)
        expect(live(used, "mean")).to_have_text("25.81")
        expect(page.locator("input")).to_be_focused()
        assert page.evaluate("scrollY") == place
        states = [frame.locator("html").get_attribute("data-python") for frame in page.frames[1:]]
        assert states == ["idle", "ready", "idle", "idle", "idle"]


def test_a_drag_that_is_released_outside_the_frame_ends(watched_page, site):
    with parent_page(watched_page, site, iframe("embed/editor.html?spinner=8")) as page:
        page.goto("parent.html")
        frame = page.frames[1]
        frame.locator('[data-action="run"]').click()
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
