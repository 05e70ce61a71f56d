"""Running a program as the console does, on CPython or in a page."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from playwright.sync_api import expect

from ladders.console.running import run


@dataclass
class Run:
    failed: bool
    emitted: list[tuple[str, str]]

    def all(self, kind):
        return [text for its_kind, text in self.emitted if its_kind == kind]

    def text(self, kind="text"):
        return "".join(self.all(kind))


def run_here(code, query=None, index="https://packages.example/simple", earlier=()):
    emitted = []
    running = run(
        code, query or {}, index, lambda kind, text: emitted.append((kind, text)), earlier
    )
    # Playwright may be running an event loop in this thread.
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(asyncio.run, running).result()
    return Run(outcome["failed"], emitted)


def type_program(page, code):
    page.locator(".console-code").click()
    page.get_by_role("textbox", name="Python code").fill(code)


def run_in_page(page, code=None):
    """Run `code`, or else the program that is showing, and return the output's element."""
    if code is not None:
        type_program(page, code)
    page.locator("[data-run]").click()
    expect(page.locator("#console-frame")).to_have_attribute("data-state", "done")
    return page.locator(".console-output")
