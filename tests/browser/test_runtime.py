"""The worker: what it holds, and how it recovers."""

import pytest
from playwright.sync_api import expect

from support.browsers import run_python, start_python_alone, wait_for_python
from support.essay import live, open_running, settle

MEAN_BY_SPINNER = {"15": "25.81", "6": "39.23"}


@pytest.fixture(scope="module")
def running(watched_page):
    with watched_page() as page:
        page.clock.install()
        page.goto("embed/distribution.html?board=classic&spinner=15")
        wait_for_python(page)
        settle(page)
        yield page


def change_and_read(page):
    spinner = page.locator("[name=spinner]")
    other = "6" if spinner.input_value() == "15" else "15"
    spinner.fill(other)
    return lambda: expect(live(page, "mean")).to_have_text(MEAN_BY_SPINNER[other], timeout=120_000)


def on_next_change(page, statement):
    """Make the worker's next change of settings run `statement` first."""
    run_python(
        page,
        "from ladders.browser import TASKS\n"
        "change = TASKS['change']\n"
        f"def sabotaged(**request):\n    {statement}\n    return change(**request)\n"
        "TASKS['change'] = sabotaged",
    )


def test_a_worker_that_crashes_is_replaced_and_the_change_is_kept(running):
    first = running.workers[0]
    on_next_change(running, "import os; os.abort()")
    change_and_read(running)()
    assert first not in running.workers
    running.problems.clear()  # Pyodide reports its own death.


def test_a_worker_that_vanishes_without_a_word_is_replaced_too(running):
    with running.workers[0].expect_event("close"):
        running.workers[0].evaluate("setTimeout(close)")
    check = change_and_read(running)
    running.clock.fast_forward(50_000)
    check()


def test_a_second_crash_on_one_request_offers_retry_and_keeps_the_change(new_page):
    page = new_page()
    page.add_init_script(
        """const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
            const isChange = JSON.stringify(message).includes("change");
            if (window.crashing && isChange) this.onerror();
            else post.call(this, message, ...rest);
        };
        window.crashing = true;"""
    )
    page.goto("embed/play.html?board=classic&spinner=15")
    wait_for_python(page, "failed")
    page.evaluate("window.crashing = false")
    page.get_by_role("button", name="Retry").click()
    expect(live(page, "mean")).to_have_text(MEAN_BY_SPINNER["15"], timeout=120_000)


def test_reaching_for_the_browsers_keys_brings_address_and_print_up_to_date_at_once(new_page):
    page = new_page()
    page.clock.install()
    open_running(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    page.locator("[name=spinner]").fill("15")
    expect(live(page, "mean")).to_have_text(MEAN_BY_SPINNER["15"])
    expect(page.locator('[data-figure="worth"]')).to_have_attribute("aria-busy", "true")
    assert "spinner=15" not in page.url
    page.keyboard.press("Control")
    settle(page)
    assert "spinner=15" in page.url


def test_a_module_that_the_trace_missed_costs_only_time(running):
    on_next_change(running, "import sqlite3")
    with running.expect_request("**/library-*"):
        change_and_read(running)()
    assert run_python(running, "import sqlite3; sqlite3.paramstyle") == "qmark"
    assert "LibraryNeeded: sqlite3" in running.problems.pop()


def test_the_whole_python_has_every_standard_module_and_all_of_numpy(page):
    start_python_alone(page)
    code = """
import importlib.util, inspect, sys
import micropip, numpy as np, numpy.fft, numpy.ma, numpy.polynomial, numpy.testing
from ladders.game import board
{
    "absent": [name for name in ("decimal", "doctest", "email.mime.text", "pdb", "pickle",
               "statistics", "tomllib", "unittest.mock") if not importlib.util.find_spec(name)],
    "legacy": np.random.RandomState(0).randint(100),
    "documented": [bool(each.__doc__) for each in (np.array, np.mean, inspect.getsource)],
    "source": "class Board" in inspect.getsource(board),
}"""
    expected = {"absent": [], "legacy": 44, "documented": [True] * 3, "source": True}
    assert run_python(page, code) == expected


def test_after_dying_as_python_started_the_page_waits_to_be_asked(page):
    # A page that is killed has no time to tidy up.
    page.add_init_script("onbeforeunload = () => { Storage.prototype.removeItem = () => {} }")
    page.context.route("**/*.zip", lambda _: None)
    page.goto("embed/spinner.html?spinner=15")
    wait_for_python(page, "loading")
    page.reload()
    page.context.unroute("**/*.zip")
    wait_for_python(page, "failed")
    expect(page.locator("[data-status]")).to_contain_text("stopped while Python was starting")
    page.locator("[data-action=retry]").click()
    expect(page.locator("[data-view=bar] [data-value=mean]")).to_have_text("25.81")
