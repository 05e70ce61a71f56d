"""The essay for every reader: any screen, either theme, a keyboard, a printer."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders.page.registry import FIGURES
from support.essay import SMALL_TEXT
from support.frames import iframe, parent_page

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def violations(page):
    page.add_script_tag(path=AXE)
    rules = page.evaluate(
        """axe.run({resultTypes: ["violations"], rules: {"target-size": {enabled: true}}})
            .then(found => found.violations)"""
    )
    return [(rule["id"], node["html"]) for rule in rules for node in rule["nodes"]]


def unfolded(page):
    page.goto("index.html")
    page.evaluate(
        "document.querySelectorAll('details.fold:not([data-memory])').forEach(d => d.open = true)"
    )
    return page


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_axe_finds_nothing(new_page, scheme, width):
    page = unfolded(new_page(color_scheme=scheme, viewport={"width": width, "height": 900}))
    assert violations(page) == []


def test_axe_finds_nothing_in_an_embed_or_its_dialog(watched_page, site):
    with parent_page(watched_page, site, iframe("embed/play.html?spinner=15")) as page:
        page.goto("parent.html")
        assert violations(page.frames[1]) == []
        page.frames[1].locator("[data-embed]").click()
        assert violations(page.frames[1]) == []


@pytest.mark.parametrize("width", [320, 700, 1920])
def test_nothing_scrolls_sideways_and_no_text_is_tiny(new_page, width):
    page = unfolded(new_page(viewport={"width": width, "height": 900}))
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator("main").evaluate(SMALL_TEXT, 11.5) == []


def test_a_chart_reads_out_by_keyboard_without_python(page):
    page.goto("index.html")
    plot = page.locator('[data-figure="distribution"] .plot').first
    plot.press("Home")
    first = plot.locator(".readout").text_content()
    plot.press("Shift+ArrowRight")
    expect(plot.locator(".readout")).not_to_have_text(first)
    expect(page.locator("#announcer")).to_contain_text("%")
    expect(page.locator("html")).to_have_attribute("data-python", "idle")


def test_reduced_motion_stills_the_token(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("index.html")
    expect(page.locator("#play-tokens .player").first).to_have_css("transition-duration", "0s")


def test_a_print_has_every_figure_with_its_rules_and_no_controls(page):
    page.goto("index.html")
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator("figure .colophon .rules:visible").count() == len(FIGURES)
    assert page.locator("figure button:visible").count() == 0
    expect(page.locator('[data-figure="simulation"] .colophon .rules')).to_contain_text("seed 1")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
