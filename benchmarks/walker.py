"""The small landscape: from a change of temperature to the repainted figure, and a run's speed."""

from time import perf_counter

from harness import Line, fresh_page, report
from playwright.sync_api import Locator, Page
from redraw import PAUSES_MS, against_target, in_view, open_timed, plain_times

from ladders.figures.metropolis import LAP
from ladders.figures.shared.walking import TEMPERATURES
from support.essay import settle

VIEWS = {"metropolis": ["visits", "traffic", "lopsided"], "mixing": ["burn-in", "hitting"]}
PAGES = 4
"""A page remembers each temperature, so more samples need more pages."""
TARGET_STEPS = 20_000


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


def redraws(plain: dict[str, float]) -> list[Line]:
    times: dict[tuple[str, str], list[float]] = {
        (name, show): [] for name, views in VIEWS.items() for show in views
    }
    for _ in range(PAGES):
        with fresh_page() as page:
            open_timed(page)
            for name, show in times:
                times[name, show] += time_temperatures(page, in_view(page, name), show)
    return [
        against_target(f"{name}, {show}", times[name, show], plain[show]) for name, show in times
    ]


def steps_a_second(plain: dict[str, float]) -> Line:
    """From Run until the walker pauses by itself, slow start included."""
    with fresh_page() as page:
        open_timed(page)
        figure = in_view(page, "metropolis")
        began = perf_counter()
        figure.get_by_role("button", name="Run", exact=True).click()
        figure.get_by_text(f"{LAP:,} steps").wait_for()
        rate = LAP / (perf_counter() - began)
    baseline, target = f"{1e8 / plain['100,000 steps']:,.0f}", f"≥ {TARGET_STEPS:,}"
    return Line("Steps a second, drawing", f"{rate:,.0f}", baseline, target, rate >= TARGET_STEPS)


if __name__ == "__main__":
    baselines = plain_times("plain_walker.py")
    report(steps_a_second(baselines), *redraws(baselines))
