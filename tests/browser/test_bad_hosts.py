"""Hosts on which Python cannot start: the page stays readable, and says why."""

import pytest
from playwright.sync_api import expect

from support.browsers import wait_for_python
from support.essay import live
from support.hosts import STRICT_POLICY, hosting

pytestmark = pytest.mark.slow

# One figure alone has the same runtime as the essay, and loads several times faster.
LIGHT_PAGE = "embed/distribution.html"
FILES = ["worker", "engine", "python", "numpy", "ladders"]
SAYS = {
    "missing": "is missing",
    "cut": "cut short",
    "dropped": "cut short",
    "login": "login page",
    "stalled": "stalled",
}


@pytest.fixture
def open_page(new_page):
    """Pages in which the browser may log failed requests, but no script may throw."""
    pages = []
    yield lambda **options: pages.append(new_page(**options)) or pages[-1]
    for page in pages:
        page.problems[:] = [each for each in page.problems if not each.startswith("console error")]


def expect_no_python_ever(page, reason):
    page.locator("[name=spinner]").fill("25")  # Which is not recorded.
    wait_for_python(page, "failed")
    expect(page.locator("[data-status]")).to_contain_text(reason)
    expect(page.locator("[data-action=retry]")).to_be_hidden()
    expect(page.locator("[data-status] progress")).to_be_hidden()
    expect(page.locator("[data-figure] svg").first).to_be_visible()
    expect(live(page, "mean")).to_have_text("39.23")


def test_with_scripts_off_the_page_says_so(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("index.html")
    assert "Scripts are off" in page.locator("noscript p").first.inner_text()
    expect(live(page, "mean")).to_have_text("39.23")


def test_a_double_clicked_file_says_to_use_a_server(site, open_page):
    page = open_page()
    page.goto((site / "index.html").as_uri())
    expect_no_python_ever(page, "opened as a file")


def test_an_opaque_origin_names_the_sandbox_flag(site, open_page):
    with hosting(site, headers={"Content-Security-Policy": "sandbox allow-scripts"}) as host:
        page = open_page(base_url=host.url)
        page.goto("index.html")
        expect_no_python_ever(page, "allow-same-origin")


@pytest.mark.parametrize(
    ("policy", "reason"),
    [
        (STRICT_POLICY.replace(" 'wasm-unsafe-eval'", ""), "forbids WebAssembly"),
        (STRICT_POLICY + "; worker-src 'none'", "forbids workers"),
    ],
    ids=["wasm", "workers"],
)
def test_a_policy_that_forbids_python_is_named(site, open_page, policy, reason):
    with hosting(site, headers={"Content-Security-Policy": policy}) as host:
        page = open_page(base_url=host.url)
        page.goto("index.html")
        expect_no_python_ever(page, reason)


def test_a_page_whose_own_script_is_missing_says_so(site, open_page):
    script = next(site.glob("assets/main-*.js")).name
    with hosting(site, faults={script: "missing"}) as host:
        page = open_page(base_url=host.url)
        page.goto(LIGHT_PAGE)
        page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
        expect(page.get_by_text("script has not loaded")).to_be_visible()


def wait_until_only_stalled(page, file):
    """Let every other download finish, and the stalled one get its half."""
    arrived = """(stalled) => [...laddersDownloads.keys()].some(n => n.startsWith("engine"))
        && [...laddersDownloads.values()].every(
            ({ file, received }) => received >= file.bytes >> file.name.startsWith(stalled))"""
    page.wait_for_function(arrived, arg=file)


@pytest.mark.parametrize("fault", SAYS)
def test_each_bad_file_is_explained_and_retry_keeps_the_change(site, open_page, fault):
    with hosting(site) as host:
        page = open_page(base_url=host.url)
        page.clock.install()
        # The last file differs by fault, so that between them every file is retried.
        last = list(SAYS).index(fault)
        for file in [*FILES[last + 1 :], *FILES[: last + 1]]:
            host.faults = {f"{file}-": fault}
            page.goto(LIGHT_PAGE)
            page.locator("[name=spinner]").fill("15")
            status = page.locator("[data-status]")
            if fault == "stalled":
                wait_until_only_stalled(page, file)
                while page.locator("html").get_attribute("data-python") == "loading":
                    page.clock.fast_forward(25_000)
            wait_for_python(page, "failed")
            expect(status).to_contain_text(SAYS[fault])
            if (file, fault) != ("worker", "stalled"):
                expect(status).to_contain_text(f"{file}-")
            expect(page.locator("[data-figure] svg").first).to_be_visible()
            expect(page.locator("[data-action=retry]")).to_be_visible()
        host.faults = {}
        page.locator("[data-action=retry]").click()
        wait_for_python(page)
        expect(live(page, "mean")).to_have_text("25.81")


@pytest.mark.parametrize("file", ["engine", "ladders"])
def test_one_wrong_bit_is_caught_and_retry_goes_past_the_cache(site, open_page, file):
    cached = {"Cache-Control": "max-age=600"}
    with hosting(site, headers=cached, faults={f"{file}-": "damaged"}) as host:
        page = open_page(base_url=host.url)
        page.goto(LIGHT_PAGE)
        page.locator("[name=spinner]").fill("15")
        expect(page.locator("[data-status]")).to_contain_text("arrived damaged")
        host.faults = {}
        page.locator("[data-action=retry]").click()
        wait_for_python(page)
        expect(live(page, "mean")).to_have_text("25.81")


def test_the_check_page_gives_up_on_a_script_that_stalls(site, open_page):
    with hosting(site, faults={"code-editor-": "stalled", "engine-": "missing"}) as host:
        page = open_page(base_url=host.url)
        page.clock.install()
        with page.expect_request("**/code-editor-*"):
            page.goto("check.html")
        page.clock.fast_forward(61_000)
        expect(page.locator("[data-outcome=fail]").first).to_contain_text("code-editor-")


def findings(page, outcome):
    return " ".join(page.locator(f"[data-outcome={outcome}]").all_text_contents())


def test_the_check_page_passes_a_good_host(site, new_page):
    with hosting(site, headers={"Content-Security-Policy": STRICT_POLICY}) as host:
        page = new_page(base_url=host.url)
        page.goto("check.html")
        expect(page.locator("#verdict")).to_have_text("This host runs the essay.", timeout=120_000)


def test_the_check_page_misses_no_file(site, open_page):
    faults = {"main-": "missing", "resize.js": "login", "flow.html": "missing"}
    with hosting(site, faults=faults | {"engine-": "missing"}) as host:
        page = open_page(base_url=host.url)
        page.goto("check.html")
        expect(page.locator("#verdict")).to_have_attribute("data-verdict", "fail")
        for file in faults:
            assert file in findings(page, "fail")


def test_a_slow_processor_is_waited_for_and_its_connection_is_not_blamed(page):
    page.clock.install()
    busy = "addEventListener('message', () => setTimeout(() => { for (;;); }));"
    page.context.route(
        "**/worker-*",
        lambda route: route.fulfill(response=(got := route.fetch()), body=busy + got.text()),
    )
    page.goto(f"{LIGHT_PAGE}?spinner=15")
    status = page.locator("[data-status]")
    expect(status).to_contain_text("Starting Python")
    page.wait_for_timeout(1_000)
    page.clock.fast_forward(60_000)
    expect(status).to_contain_text("Starting Python")
    page.clock.fast_forward(300_000)
    expect(status).to_contain_text("this device has not started it")


def test_the_check_page_lists_all_that_a_host_gets_wrong(site, open_page):
    headers = {
        "Content-Security-Policy": STRICT_POLICY.replace(" 'unsafe-inline'", ""),
        "X-Frame-Options": "DENY",
        "Cache-Control": "max-age=86400",
    }
    faults = {"numpy-": "missing", "library-": "cut", "source-serif": "missing"}
    with hosting(site, headers=headers, faults=faults) as host:
        page = open_page(base_url=host.url)
        page.goto("check.html")
        expect(page.locator("#verdict")).to_have_attribute("data-verdict", "fail")
        for problem in ["unsafe-inline", "numpy-", "is missing", "library-", "cut short"]:
            assert problem in findings(page, "fail")
        for note in ["X-Frame-Options", "24 hours", ".woff2"]:
            assert note in findings(page, "warn")
