"""From a change of game or of matrix to the repainted figure; and memory over many."""

import sys
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

from harness import Line, fresh_page, report, site
from playwright.sync_api import Locator, Page

from ladders.game.presets import preset
from support.browsers import run_python, start_python_alone
from support.essay import open_running, settle

FIGURES = [
    *("play", "simulation", "matrix", "flow", "distribution", "expected", "closed-form"),
    *("spinner", "players", "worth", "new-jump", "editor"),
]
"""Those that follow the page's game."""

SLOWEST = ["simulation", "closed-form", "distribution", "any-chain"]

TARGET_MS = 50
CHANGES = 90
PAUSES_MS = [round(40 * 20 ** (step * 0.618 % 1)) for step in range(CHANGES)]
"""Spread evenly on a log scale, from a held key's 40 ms to a reader who looks for 0.8 s."""
CATCHING_UP_MS = list(range(1000, 1300, 10))
"""Pauses after which a change finds Python redrawing the views off screen."""
DRAGS = 20
MEMORY_CHANGES = 2_000
IN_PAGE = Path(__file__).parent / "in_page"
TIME_EACH = """
from timeit import repeat
{name: 1000 * min(repeat(each, number=1, repeat=2)) for name, each in COMPUTATIONS.items()}
"""


def changes(count: int) -> list[dict[str, str]]:
    """Spinner, players and a moved chute in turn, so that no game is still in a cache."""
    board = preset("classic").board.removing(87)
    ends = [square for square in range(2, 87) if square not in board.destinations]

    def change(step: int) -> dict[str, str]:
        turn, kind = divmod(step, 3)
        if kind == 0:
            return {"spinner": str(4 + turn % 13)}
        if kind == 1:
            return {"players": str(3 + turn % 5)}
        jumps = board.adding(87, ends[turn % len(ends)]).jumps
        return {"jumps": ",".join(f"{start}-{end}" for start, end in jumps)}

    return [change(step) for step in range(count)]


def in_view(page: Page, name: str) -> Locator:
    figure = page.locator(f'[data-figure="{name}"]')
    figure.evaluate("figure => figure.scrollIntoView({ behavior: 'instant' })")
    settle(page)
    return figure


def time_changes(page: Page, name: str, count: int, pauses: list[int]) -> list[float]:
    script = "(figure, rest) => stopwatch.timeChanges(figure, ...rest)"
    times: list[float] = in_view(page, name).evaluate(script, [changes(count), pauses])
    return times


def time_drags(page: Page) -> list[float]:
    """The mouse takes a chute's end to three squares and drops it. Each of the four is timed."""
    editor, times = in_view(page, "editor"), []

    def time(event: str, gesture: Callable[[], None]) -> None:
        editor.evaluate("(it, type) => { window.timed = stopwatch.timeNext(it, type) }", event)
        gesture()
        times.append(page.evaluate("timed"))
        page.wait_for_timeout(PAUSES_MS[len(times) % len(PAUSES_MS)])

    for drag in range(DRAGS):
        editor.locator('[data-grip^="98 "][data-grip$=end]').hover(force=True)
        page.mouse.down()
        for square in (45, 58, (68, 77, 82, 89, 97)[drag % 5]):
            box = editor.locator(".numbers text").nth(square).bounding_box()
            assert box
            time("pointermove", partial(page.mouse.move, box["x"] + 25, box["y"] + 25))
        time("pointerup", page.mouse.up)
    return times


def time_edits(page: Page, arrows: int, count: int = CHANGES) -> list[float]:
    """In a chain of 12 states with so many `arrows` from each, one arrow after another changes.

    It moves to another state if one is free, so that the diagram must be laid out afresh.
    """
    figure, random = in_view(page, "any-chain"), Random(1)
    rows = [[0] * (12 - arrows) + [120 // arrows] * arrows for _ in range(12)]
    for row in rows:
        random.shuffle(row)
    if not figure.locator("textarea").count():
        figure.get_by_role("button", name="Edit").click()
    figure.locator("textarea").fill("\n".join(" ".join(f"{n}/120" for n in row) for row in rows))
    figure.get_by_role("button", name="Read it").click()
    settle(page)
    edits = []
    for step in range(count):
        row = rows[step % 12]
        old = random.choice([column for column in range(12) if row[column] >= max(row) / 2])
        new = random.choice([c for c in range(12) if c != old and (arrows == 12 or not row[c])])
        moved = 1 if row[new] else row[old]
        row[old], row[new] = row[old] - moved, row[new] + moved
        edits.append([(step % 12, c + 1, str(Fraction(row[c], 120))) for c in (old, new)])
    script = "(figure, rest) => stopwatch.timeEdits(figure, ...rest)"
    times: list[float] = figure.evaluate(script, [edits, PAUSES_MS])
    assert not figure.locator(".wrong").count()
    return times


def slowest(times: list[float]) -> float:
    """The 95th percentile."""
    return quantiles(times, n=20)[-1]


def spread(times: list[float]) -> str:
    return f"median {median(times):.0f} ms, 95th {slowest(times):.0f} ms"


def against_target(what: str, times: list[float], plain: float) -> Line:
    met = slowest(times) < TARGET_MS
    return Line(what, spread(times), f"{plain:,.1f} ms", f"< {TARGET_MS} ms, median 16", met)


def plain_times(program: str) -> dict[str, float]:
    """The milliseconds that each of a baseline's COMPUTATIONS takes in Pyodide."""
    with fresh_page() as page:
        start_python_alone(page)
        source = (IN_PAGE / program).read_text(encoding="utf-8")
        return dict(run_python(page, source + TIME_EACH))


def open_timed(page: Page) -> None:
    open_running(page, "spinner=5")
    add_stopwatch(page)


def add_stopwatch(page: Page) -> None:
    page.evaluate(f"() => {{ {(IN_PAGE / 'redraw.js').read_text(encoding='utf-8')} }}")


def memory(page: Page) -> tuple[float, float]:
    """Megabytes of Python's heap, and of the page's after a collection."""
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    python = page.workers[0].evaluate("pyodide._module.HEAP8.length")
    return python / 1e6, session.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def main() -> None:
    plain = plain_times("plain_numbers.py")
    with fresh_page() as page:
        open_timed(page)
        lines = [
            against_target(name, time_changes(page, name, CHANGES, PAUSES_MS), plain[name])
            for name in FIGURES
        ]
        lines.append(against_target("editor, by dragging", time_drags(page), plain["editor"]))
        for arrows in (2, 12):
            what = f"any-chain, editing {12 * arrows} arrows"
            lines.append(against_target(what, time_edits(page, arrows), plain["any-chain"]))
        interrupting = time_changes(page, "expected", len(CATCHING_UP_MS), CATCHING_UP_MS)
        lines.append(Line("expected, amid the catching up", spread(interrupting)))
        long = len(page.evaluate("stopwatch.longTasks"))
        lines.append(Line("Main-thread tasks over 50 ms", str(long), "", "0", not long))
        time_changes(page, "editor", MEMORY_CHANGES // 2, [0])  # Until its Undo is full.
        settle(page)
        before = memory(page)
        for name in ("distribution", "editor"):
            time_changes(page, name, MEMORY_CHANGES // 2, [0])
        settle(page)
        for heap, first, last in zip(("Python", "Page"), before, memory(page), strict=True):
            what = f"{heap} heap after {MEMORY_CHANGES:,} changes"
            lines.append(
                Line(what, f"{last:.1f} MB", f"{first:.1f} MB", "flat", last < 1.1 * first)
            )
    report(*lines)


def beside_earlier(earlier: Path) -> None:
    """The four slowest figures, in this build and in another, by turns."""
    times: dict[tuple[str, Path], list[float]] = defaultdict(list)
    for folder in [site(), earlier] * 2:
        with fresh_page(folder) as page:
            open_timed(page)
            for name in SLOWEST[:-1]:
                times[name, folder] += time_changes(page, name, CHANGES // 2, PAUSES_MS)
            times[SLOWEST[-1], folder] += time_edits(page, 2, CHANGES // 2)
    medians = {name: [median(times[name, f]) for f in (site(), earlier)] for name in SLOWEST}
    report(
        *(
            Line(name, f"{now:.0f} ms", f"{then:.0f} ms", "0.7 of it", now <= 0.7 * then)
            for name, (now, then) in medians.items()
        )
    )


if __name__ == "__main__":
    beside_earlier(Path(sys.argv[1])) if sys.argv[1:] else main()
