"""What the benchmarks share: the built site in Chromium, and one form of report."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, expect, sync_playwright
from rich import box
from rich.console import Console
from rich.table import Table

from ladders.publish.site.server import running, site_server
from support.browsers import launch_chromium

PATIENCE_MS = 120_000
SIX_PROBLEMS = [
    f"problems/{name}"
    for name in ("two-machines", "gambler", "classes", "balance", "fitting", "coin")
]


def site() -> Path:
    """The site that `npm run bench` built."""
    return Path(os.environ["LADDERS_SITE"])


@contextmanager
def fresh_page(folder: Path | None = None) -> Iterator[Page]:
    """A blank page in a new Chromium with nothing cached. Addresses are relative to the site."""
    with (
        running(site_server(folder or site())) as url,
        sync_playwright() as playwright,
        launch_chromium(playwright) as browser,
    ):
        page = browser.new_page(base_url=url, viewport={"width": 1280, "height": 900})
        page.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        yield page


class Line(NamedTuple):
    """One measurement beside its baseline. `met` is None where there is no target."""

    what: str
    measured: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None


def report(*lines: Line) -> None:
    table = Table("What", "Measured", "Baseline", "Target", "", box=box.SIMPLE_HEAD)
    verdicts = {True: "[green]met", False: "[red]missed", None: ""}
    for *cells, met in lines:
        table.add_row(*map(str, cells), verdicts[None if met is None else bool(met)])
    Console(width=120).print(table)
