"""Fixtures for tests that need the built site or a browser."""

import logging
import os
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from ladders.publish.site.server import running, site_server
from support.browsers import launch_chromium, origin, watch_for_problems

QUICK_WASM = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation"
"""A test's Python is gone before an optimising compiler pays off. Benchmarks keep the usual one."""
PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)
# It reports each request that a test held back, whenever that is collected: in some other test.
logging.getLogger("asyncio").disabled = True


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site: the folder in LADDERS_SITE, else one build that all processes share."""
    if given := os.environ.get("LADDERS_SITE"):
        return Path(given).resolve()
    return _built(tmp_path_factory, "site")


@pytest.fixture(scope="session")
def student_site(tmp_path_factory):
    return _built(tmp_path_factory, "student", Path(__file__).parents[1] / "examples/student.toml")


def _built(tmp_path_factory, name, config=None):
    from ladders.publish.site.build import build_site

    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with FileLock(shared / f"{name}.lock"):
        if not (shared / name).exists():
            build_site(shared / name, config)
    return shared / name


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address on a loopback server. It ends with a slash."""
    with running(site_server(site)) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright, QUICK_WASM) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def watched_page(browser, site_url):
    """A context manager for a fresh page, for fixtures that share one page among tests.

    It takes Playwright's context options, and fails on leaving if the page logged an error or
    asked anything of an origin but the site's and those of the addresses in `also`. A test that
    expects errors clears `page.problems`.
    """

    @contextmanager
    def open_page(also=(), base_url=site_url, **options):
        options.setdefault("viewport", {"width": 1280, "height": 900})
        with browser.new_context(base_url=base_url, **options) as context:
            context.set_default_timeout(PATIENCE)
            page = context.new_page()
            page.problems = watch_for_problems(context, set(map(origin, [base_url, *also])))
            yield page
            assert page.problems == []

    return open_page


@pytest.fixture
def new_page(watched_page):
    """Opens watched pages that last until the end of the test."""
    with ExitStack() as pages:
        yield lambda **options: pages.enter_context(watched_page(**options))


@pytest.fixture
def page(new_page):
    """A blank watched page, in which `page.goto("index.html")` opens the essay."""
    return new_page()


@pytest.fixture
def cut_short():
    """A context manager in which writing a file fails halfway, with the error that it is given."""

    def failing(error):
        def write_half(path, content):
            with path.open("wb") as file:
                file.write(content[: len(content) // 2])
            raise error

        return patch.object(Path, "write_bytes", write_half)

    return failing
