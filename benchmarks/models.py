"""Any chain beside the board: a parameter and the spinner, the target and the editor; practice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import Line, fresh_page, report
from playwright.sync_api import Locator, Page
from redraw import (
    PAUSES_MS,
    TARGET_MS,
    add_stopwatch,
    in_view,
    open_timed,
    slowest,
    spread,
    time_drags,
)

from ladders.figures.target import LAP
from ladders.publish.site.build import build_site
from support.browsers import wait_for_python
from support.essay import settle

NOTES = Path(__file__).parents[1] / "examples/notes"
TARGET_STEPS = 100_000
ENTER = "(it, n) => { it.value = n; it.dispatchEvent(new Event('input', {bubbles: true})) }"


def timed(view: Locator, event: str, gestures: list[Callable[[], None]]) -> list[float]:
    times: list[float] = []
    for gesture in gestures:
        view.page.wait_for_timeout(PAUSES_MS[len(times)])
        view.evaluate("(it, type) => { window.timed = stopwatch.timeNext(it, type) }", event)
        gesture()
        times.append(view.page.evaluate("timed"))
    return times


def parameter() -> Line:
    """The figure `distribution`, of the gambler and of the game, on one page."""
    with TemporaryDirectory() as folder:
        course = Path(folder, "course.toml")
        text = (NOTES / "course.toml").read_text("utf-8").replace('"pagerank.md"', '"distribution"')
        for name in ("weather.md", "ruin.md"):
            text = text.replace(name, (NOTES / name).as_posix())
        course.write_text(text, "utf-8")
        build_site(Path(folder, "site"), course)
        with fresh_page(Path(folder, "site")) as page:
            open_timed(page)
            times = []
            for view, setting in (("bets", "ruin.p"), ("distribution", "spinner")):
                figure = page.locator(f'[data-view="{view}"]')
                figure.evaluate("it => it.scrollIntoView({ behavior: 'instant' })")
                settle(page)
                control = page.locator(f'[data-setting="{setting}"]').first
                changes = [partial(control.evaluate, ENTER, n) for n in (4, *range(6, 19), 3, 2)]
                times.append(timed(figure, "input", changes))
    own, spinner = times
    is_level = median(own) <= median(spinner)
    return Line("A parameter, beside the spinner", spread(own), spread(spinner), "level", is_level)


def target(page: Page) -> list[Line]:
    editor, figure = time_drags(page), in_view(page, "target")
    lane = figure.locator('[data-handle="4"] .lane')
    lane.hover()
    box = lane.bounding_box()
    page.mouse.down()
    heights = (box["y"] + box["height"] * (0.1 + 0.8 * (step * 0.618 % 1)) for step in range(80))
    drags = timed(figure, "pointermove", [partial(page.mouse.move, box["x"], y) for y in heights])
    page.mouse.up()
    began = perf_counter()
    figure.get_by_role("button", name="Run", exact=True).click()
    figure.get_by_text(f"{LAP:,} steps").first.wait_for()
    rate = LAP / (perf_counter() - began)
    is_quick = slowest(drags) <= max(TARGET_MS, slowest(editor))
    return [
        Line("A target's bar, beside the editor", spread(drags), spread(editor), "level", is_quick),
        Line("Its steps a second", f"{rate:,.0f}", "", f"{TARGET_STEPS:,}", rate >= TARGET_STEPS),
    ]


def practice(page: Page) -> list[Line]:
    """Each problem twice. Try another is timed to the problem's own wording or picture."""
    page.goto("practice.html")
    page.locator("input").first.click()
    wait_for_python(page)
    add_stopwatch(page)
    times: dict[str, list[float]] = {"Try another": [], "Check": []}
    for problem in page.locator(".chapter").all() * 2:
        problem.scroll_into_view_if_needed()
        another = problem.get_by_role("button", name="Try another")
        times["Try another"] += timed(
            problem.locator("[data-view]").first, "click", [another.click]
        )
        settle(page)
        asked = problem.locator(".asked:has([type=text])").first
        asked.locator("[type=text]").first.fill("1/2")
        check = asked.get_by_role("button", name="Check")
        times["Check"] += timed(asked.locator(".remarks"), "click", [check.click])
    return [Line(what, spread(ms), "", "100 ms", slowest(ms) < 100) for what, ms in times.items()]


if __name__ == "__main__":
    lines = [parameter()]
    with fresh_page() as page:
        open_timed(page)
        lines += target(page) + practice(page)
    report(*lines)
