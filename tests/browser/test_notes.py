"""The example of lecture notes: three chains with models, and no board."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ladders.publish.site.build import build_site
from ladders.publish.site.server import running, site_server
from support.browsers import run_python, wait_for_python
from support.essay import settle


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    site = tmp_path_factory.mktemp("notes") / "site"
    build_site(site, Path(__file__).parents[2] / "examples/notes/course.toml")
    with running(site_server(site)) as url:
        yield url


def slider(page, name):
    return page.locator(f'[data-setting="{name}"]')


def test_everything_in_a_chapter_follows_its_control_and_the_link_holds_it(new_page, notes):
    page = new_page(base_url=notes)
    page.goto("index.html")
    assert not re.search("(?i)board|spinner|ladder|chute|mean turns", page.inner_text("body"))
    ruin = page.locator("#ruin")
    expect(page.locator("html")).to_have_attribute("data-python", "idle")
    built = ruin.inner_text()
    slider(page, "pagerank.damping").press("ArrowLeft")
    for _ in range(2):
        slider(page, "ruin.p").press("ArrowRight")
    page.wait_for_url(re.compile(r"(?=.*ruin\.p=0\.5\b)(?=.*pagerank\.damping=)"))
    settle(page)
    expect(ruin).to_contain_text("with chance 40.0%")
    expect(ruin.locator("[data-figure=any-chain] tr.exact").first).to_contain_text("3/5")
    ruin.locator("[data-answer=bets]").fill("6")
    page.keyboard.press("Enter")
    expect(ruin.locator(".remarks")).to_have_text("Right.")
    page.go_back()
    expect(ruin).not_to_contain_text("with chance 40.0%")
    page.get_by_role("button", name="Reset").click()
    page.wait_for_url("**/index.html")
    settle(page)
    assert ruin.inner_text().partition("CHECK")[0] == built.partition("CHECK")[0]
    wait_for_python(page)
    model = 'Model("m.py", "import numpy\\nx = numpy.arange(10**5).sum()")'
    total = run_python(
        page, f'from ladders.prose.models import Model\nint({model}.run().names["x"])'
    )
    assert total == sum(range(10**5)), "A model's integers have 64 bits, as in the build."


def test_a_named_figures_embed_has_its_picture_and_its_chapters_controls(new_page, notes):
    page = new_page(base_url=notes)
    page.context.route("**/*.zip", lambda _: None)
    page.goto("embed/gambler.html")
    arrow = page.locator('.chances[data-state="1"] [data-to="2"]').first
    expect(arrow).to_have_text("0.4")
    slider(page, "ruin.p").press("ArrowRight")
    expect(arrow).to_have_text("0.45")
