"""Hosts on which live results must be right."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from ladders.publish.site.server import TYPES
from support.books import manifest_of
from support.browsers import wait_for_python
from support.essay import live
from support.firefox import firefox
from support.hosts import STRICT_POLICY, hosting

pytestmark = pytest.mark.slow

IIS_EXTENSIONS = {".html", ".css", ".js", ".json", ".zip", ".svg", ".png", ".txt"}
MOODLE = {
    "types": TYPES | {".js": "application/x-javascript", ".woff2": "application/octet-stream"},
    "headers": {"X-Content-Type-Options": "nosniff"},
    "cookie": "MoodleSession=1",
}


def jekyll(path):
    return not any(part.startswith(("_", ".")) for part in path.parts)


def expect_a_live_result(page):
    page.goto("index.html")
    page.locator("[name=spinner]").fill("15")
    wait_for_python(page)
    page.locator("[name=players]").fill("1")  # No recording holds a second change.
    expect(live(page, "mean-rounds")).to_have_text("25.81")


def test_a_deep_path_with_a_space_and_a_tilde_behind_jekyll(site, new_page):
    with hosting(site, folder="/~ada/stat 243/week.5/", serves=jekyll) as host:
        expect_a_live_result(new_page(base_url=host.url))
    assert all(jekyll(path.relative_to(site)) for path in site.rglob("*"))


def test_moodles_types_with_nosniff_behind_a_session_cookie(site, new_page):
    with hosting(site, **MOODLE) as host:
        page = new_page(base_url=host.url)
        page.context.add_cookies([{"name": "MoodleSession", "value": "1", "url": host.url}])
        expect_a_live_result(page)


def test_a_host_that_serves_only_eight_extensions(site, new_page):
    with hosting(site, serves=lambda path: path.suffix in IIS_EXTENSIONS) as host:
        page = new_page(base_url=host.url)
        expect_a_live_result(page)
        page.problems[:] = [problem for problem in page.problems if ".woff2" not in problem]
    assert {path.suffix for path in site.rglob("*.*")} <= IIS_EXTENSIONS | {".woff2"}


@pytest.mark.parametrize("compresses", [False, True])
def test_no_content_length_with_or_without_gzip_on_the_fly(site, new_page, compresses):
    with hosting(site, compresses=compresses, sends_length=False) as host:
        expect_a_live_result(new_page(base_url=host.url))


def test_a_strict_security_policy_is_never_violated(site, new_page):
    with hosting(site, headers={"Content-Security-Policy": STRICT_POLICY}) as host:
        page = new_page(base_url=host.url)
        page.add_init_script(
            "addEventListener('securitypolicyviolation', (e) => console.error(e.blockedURI))"
        )
        expect_a_live_result(page)
        assert page.context.cookies() == []


def test_after_a_new_build_one_reload_keeps_the_game_and_mixes_nothing(site, new_page, tmp_path):
    old = tmp_path / "old"
    shutil.copytree(site, old)
    package = old / "assets" / manifest_of(old)["archives"]["ladders"]["name"]
    package.rename(package.with_stem("ladders-old"))
    html = (old / "index.html").read_bytes()
    (old / "index.html").write_bytes(html.replace(package.stem.encode(), b"ladders-old"))

    with hosting(old, headers={"Cache-Control": "max-age=600"}) as host:
        page = new_page(base_url=host.url)
        page.goto("index.html")
        page.goto("about:blank")
        host.site = site
        host.requests.clear()
        page.goto("index.html")
        assert "index.html" not in host.requests
        page.locator("[name=spinner]").fill("15")
        expect(page.locator("[data-status]")).to_contain_text("This page has been updated")
        assert f"assets/{package.name}" not in host.requests
        page.locator("[data-action=retry]").click()
        wait_for_python(page)
        expect(live(page, "mean")).to_have_text("25.81")
        assert all("ladders-old" in problem for problem in page.problems)
        page.problems.clear()


def test_on_a_slow_link_progress_shows_and_nothing_is_called_a_stall(site, new_page):
    with hosting(site, compresses=True) as host:
        page = new_page(base_url=host.url)
        page.goto("index.html")
        host.bytes_per_second = 1.5e6 / 8
        page.locator("[name=spinner]").fill("15")
        progress = page.locator("[data-status] progress")
        # Each step is some 8 s, so the last is well past the 20 s of the stall watch.
        for fraction in (0.2, 0.4, 0.6, 0.8):
            page.wait_for_function(f"bar => bar.value >= {fraction}", arg=progress.element_handle())
            expect(progress).to_be_visible()
        wait_for_python(page)
        expect(live(page, "mean")).to_have_text("25.81")


def test_firefox_redraws_for_a_typed_spinner_and_for_four_players(site, tmp_path):
    policy = {"Content-Security-Policy": STRICT_POLICY}
    with hosting(site, headers=policy) as host, firefox(tmp_path) as tab:

        def enter(name, keys):
            control = f"document.querySelector({json.dumps(f'[name={name}]')})"
            tab.evaluate(f"{control}.focus(), {control}.select()")
            tab.press(keys)

        tab.goto(host.url + "index.html")
        enter("players", "1")  # No recording holds a second change.
        enter("spinner", "15")
        tab.wait_for_text("[data-view=bar] [data-value=mean]", "25.81")
        enter("spinner", "6")
        enter("players", "4")
        tab.wait_for_text("[data-view=bar] [data-value=mean-rounds]", "19.27")
        assert tab.errors == []
