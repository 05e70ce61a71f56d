"""First touches are answered from the build's recordings, until Python takes over."""

import json

import pytest
from playwright.sync_api import expect

from ladders import browser
from support.books import manifest_of
from support.browsers import run_python, wait_for_python
from support.essay import live, settle
from support.hosts import STRICT_POLICY, hosting

BUSY = "aria-busy"
ASK_EACH = """
from ladders.browser import handle
def finished(request):
    # On a busy machine a simulation may need more than its one slice of time.
    return next(reply for reply in map(handle, [request] * 99) if '"running": true' not in reply)
list(map(finished, requests))
"""


def view(page, name):
    return page.locator(f'[data-view="{name}"]')


def test_first_presses_need_no_python_which_then_carries_on_from_them(page):
    page.context.route("**/*.zip", lambda _: None)
    page.goto("index.html")
    for name, control, presses in [
        ("guess/length", "button", 1),
        ("simulation", '[data-action=play][value="100"]', 2),
        ("metropolis", "[data-action=step]", 2),
        ("play", "[data-action=spin]", 3),
    ]:
        before = view(page, name).text_content()
        view(page, name).locator(control).first.click(click_count=presses)
        expect(view(page, name)).to_have_attribute(BUSY, "false")
        assert view(page, name).text_content() != before
    expect(page.locator("html")).to_have_attribute("data-python", "loading")

    page.context.unroute("**/*.zip")
    wait_for_python(page)
    view(page, "play").locator("[data-action=spin]").click()
    settle(page)
    fourth = browser.draw("play", {}, {}, {}, [{"action": "spin"}] * 4)["announcement"]
    expect(view(page, "play")).to_contain_text(fourth)


def test_links_that_only_set_a_view_need_no_python_in_any_order_and_nor_does_back(page):
    page.context.route("**/*.zip", lambda _: None)
    page.goto("index.html")
    page.locator("details:has(a[href$=lopsided]) > summary").click()
    share = page.locator("[data-value=best-share]")
    for field, expected in [("temperature=1", "2.13"), ("show=lopsided", "31.63")]:
        page.locator(f'a[href="?metropolis.{field}"]').click()
        expect(share).to_have_text(expected)
    page.go_back()
    expect(share).to_have_text("2.13")
    expect(page.locator("html")).to_have_attribute("data-python", "loading")


def test_where_python_is_forbidden_one_change_works_and_a_second_is_seen_to_wait(site, new_page):
    policy = {"Content-Security-Policy": STRICT_POLICY.replace(" 'wasm-unsafe-eval'", "")}
    with hosting(site, headers=policy) as host:
        page = new_page(base_url=host.url)
        page.goto("index.html#spinner")
        page.locator("[name=spinner]").fill("1")
        expect(live(page, "mean")).to_have_text("∞")
        page.keyboard.type("5")
        expect(page.locator('.passage[aria-busy="true"]')).to_have_count(0)
        assert set(page.locator('[data-value="mean"]').all_text_contents()) == {"25.81"}
        expect(view(page, "spinner").locator(".rules")).to_contain_text("spinner 1–15")
        expect(view(page, "flow")).to_have_attribute(BUSY, "true")
        expect(page.locator("[data-status]")).to_contain_text("Whatever stays faded needs Python")
        view(page, "expected").scroll_into_view_if_needed()
        for stale in (".picture", ".stat dd", ".readout"):
            expect(view(page, "expected").locator(stale).first).to_have_css("opacity", "0.45")

        page.locator("[name=players]").fill("3")
        expect(view(page, "bar")).to_have_attribute("data-late", "")
        page.problems[:] = [each for each in page.problems if "WebAssembly" not in each]


def recorded(site, file):
    for entry in json.loads((site / "assets" / file["name"]).read_bytes()):
        yield from [entry] if "reply" in entry else recorded(site, entry["file"])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "least"), [("index.html", 500), ("practice.html", 100)])
def test_every_recorded_reply_is_the_one_that_pyodide_gives(page, site, name, least):
    entries = list(recorded(site, manifest_of(site, name)["replies"]))
    assert len(entries) > least
    page.goto(name)
    page.locator("input[type=text]").first.click()
    wait_for_python(page)
    # Memory goes by way of JavaScript, as it does in the page, which makes 1.0 into 1.
    requests = page.evaluate(
        "text => JSON.parse(text).map((each) => JSON.stringify(each.request))", json.dumps(entries)
    )
    replies = run_python(page, f"requests = {requests!r}\n{ASK_EACH}")
    for entry, reply in zip(entries, replies, strict=True):
        assert json.loads(reply) == entry["reply"], entry["request"]
