"""The main path in WebKitGTK, the nearest thing to Safari that runs here."""

import pytest

from ladders import chain, preset
from support.browsers import find_browser, wait_until
from support.frames import iframe
from support.hosts import hosting
from support.webkit import webkit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.lengthy,
    pytest.mark.skipif(not find_browser("WEBKIT"), reason="WebKitWebDriver is not installed."),
]

MEAN = "[data-view=bar] [data-value=mean]"
BACKSPACE, END = "\ue003", "\ue010"
SPILLING = """[...document.querySelectorAll("figure svg:not(svg *)")].flatMap((picture) => {
  const figure = picture.closest("[data-figure]");
  const [inner, outer] = [picture, figure].map((each) => each.getBoundingClientRect());
  return inner.right > outer.right + 1 || inner.bottom > outer.bottom ? figure.dataset.figure : [];
})"""


@pytest.fixture(scope="module")
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture(scope="module")
def window():
    with webkit() as window:
        window.send("window/rect", width=1280, height=900)
        yield window


def test_the_console_runs_a_program_and_starts_no_second_python(window, host):
    window.goto(host.url + "index.html")
    window.click("[data-run]")
    window.find("#console-frame[data-state=done]")
    window.wait_for_text(".console-output samp", f"{chain(preset()).mean:.4f}")
    assert window.evaluate("document.documentElement.dataset.python") == "idle"


def test_a_reader_reads_changes_the_spinner_edits_and_searches(window, host):
    window.goto(host.url + "index.html")
    window.wait_for_text(MEAN, "39.23")
    assert window.evaluate(SPILLING) == []
    assert window.evaluate("document.documentElement.dataset.python") == "idle"

    window.find("[data-figure=distribution]")
    window.type("[name=spinner]", f"{END}{BACKSPACE}15")
    window.wait_for_text(MEAN, "25.81")

    game = preset().replace(spinner=15, board=preset().board.adding(90, 10))
    for square in (90, 10):
        window.click_at(f"[data-figure=editor] g.numbers text:nth-child({square + 1})")
    window.wait_for_text(MEAN, f"{chain(game).mean:.2f}")

    window.click("[data-figure=search] [data-action=start]")
    found = "document.querySelector('[data-figure=search] [data-action=play_it]').ariaDisabled"
    best = "Number(document.querySelector('[data-figure=search] [data-mean]').dataset.mean)"
    window.find("[data-figure=search] [data-action=pause]:not([data-best-board])")
    assert wait_until(lambda: window.evaluate(f"{found} !== 'true' && {best} < 20"))
    window.click("[data-figure=search] [data-action=pause]")


def test_a_figure_works_in_another_sites_frame(window, host):
    frame = iframe("embed/play.html").replace("SITE/", host.cross_site_url)
    host.pages["parent.html"] = f"<!doctype html>{frame}"
    window.goto(host.url + "parent.html")
    window.send("frame", id=0)
    window.click("[data-action=spin]")
    window.wait_for_text(".story", " spun ")
    window.find("html[data-python=ready]")
