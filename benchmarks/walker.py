"""The small landscape: from a change of temperature to the repainted figure, and a run's speed."""

from functools import partial
from time import perf_counter

from harness import Line, fresh_page, report
from playwright.sync_api import Locator, Page
from redraw import IN_PAGE, PAUSES_MS, TARGET_MS, in_view, slowest, spread

from ladders.views.walking import TEMPERATURES
from support.essay import open_running, settle

VIEWS = {"metropolis": ["visits", "traffic", "lopsided"], "mixing": ["burn-in", "hitting"]}
TARGET_STEPS = 20_000
RUN_MS = 5_000


def time_temperatures(page: Page, figure: Locator, show: str) -> list[float]:
    """Each stop of the slider once, so that a figure's first view finds none in a cache."""
    figure.locator(f'[value="{show}"]').check()
    settle(page)
    slider, times = figure.locator('[data-action="heat"]'), []
    for stop in range(len(TEMPERATURES)):
        page.wait_for_timeout(PAUSES_MS[stop])
        figure.evaluate("it => { window.timed = stopwatch.timeNext(it, 'input') }")
        slider.fill(str(stop))
        times.append(page.evaluate("timed"))
    return times


def steps_a_second(page: Page) -> float:
    """From Run to Pause, slow start included."""
    figure = in_view(page, "metropolis")
    button = partial(figure.get_by_role, "button", exact=True)
    began = perf_counter()
    button(name="Run").click()
    page.wait_for_timeout(RUN_MS)
    button(name="Pause").click()
    settle(page)
    steps = figure.locator(".board-map .chart-title .quiet").inner_text().split()[0]
    return int(steps.replace(",", "")) / (perf_counter() - began)


def main() -> None:
    with fresh_page() as page:
        open_running(page, "spinner=5")
        page.evaluate(f"() => {{ {(IN_PAGE / 'redraw.js').read_text(encoding='utf-8')} }}")
        rate = steps_a_second(page)
        target = f"≥ {TARGET_STEPS:,}"
        lines = [Line("Steps a second, drawing", f"{rate:,.0f}", "", target, rate >= TARGET_STEPS)]
        for name, views in VIEWS.items():
            for show in views:
                times = time_temperatures(page, in_view(page, name), show)
                met = slowest(times) < TARGET_MS
                lines.append(Line(f"{name}, {show}", spread(times), "", f"< {TARGET_MS} ms", met))
    report(*lines)


if __name__ == "__main__":
    main()
