"""What it costs to read the essay, and how long Python takes to start, beside stock Pyodide."""

import json
import shutil
import tempfile
from hashlib import sha256
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import Line, fresh_page, report, site

from ladders.publish.bundle.runtime import PYODIDE
from ladders.publish.bundle.wheels import download_wheels
from ladders.publish.site.server import TYPES
from support.hosts import hosting

RUNS = 5

WATCH_LAYOUT = """
window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
"""

READ_TO_THE_END = """async () => {
  await document.fonts.ready;
  for (let y = 0; y < document.documentElement.scrollHeight; y += innerHeight / 2) {
    scrollTo({ top: y, behavior: "instant" });
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  await document.fonts.ready;
  return window.shift;
}"""

TIME_FIRST_REDRAW = """(figure) => {
  figure.scrollIntoView({ block: "center", behavior: "instant" });
  addEventListener("focusin", ({ timeStamp }) => {
    const painted = () => setTimeout(() => (window.took = performance.now() - timeStamp));
    new MutationObserver(() => figure.ariaBusy === "false" && requestAnimationFrame(painted))
      .observe(figure, { attributeFilter: ["aria-busy"] });
  }, { once: true, capture: true });
}"""

TIME_PYTHON = """() => addEventListener("focusin", ({ timeStamp }) => {
  const root = document.documentElement;
  new MutationObserver(() => {
    if (root.dataset.python === "ready") window.started ??= performance.now() - timeStamp;
  }).observe(root, { attributeFilter: ["data-python"] });
}, { once: true, capture: true })"""

STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: ["numpy"] });
pyodide.runPython("import numpy as np; np.linalg.solve(np.eye(9), np.ones(9))");
postMessage("solved");
"""

TIME_STOCK = """() => new Promise((resolve, reject) => {
  const start = performance.now();
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now() - start);
  worker.onerror = ({ message }) => reject(message);
})"""


class Start(NamedTuple):
    milliseconds: float
    bytes: int


def reading() -> list[Line]:
    """Scroll through the essay and touch nothing, on a link slow enough to show late fonts."""
    with hosting(site(), compresses=True, bytes_per_second=1.5e6 / 8) as host, fresh_page() as page:
        page.add_init_script(WATCH_LAYOUT)
        page.goto(host.url + "index.html")
        shift, workers = page.evaluate(READ_TO_THE_END), len(page.workers)
    size = host.bytes_sent / 1000
    return [
        Line("Reading: gzipped, with fonts", f"{size:.0f} kB", "", "450 kB", size <= 450),
        Line("Reading: Python workers", str(workers), "", "0", workers == 0),
        Line("Reading: layout shift", f"{shift:.4f}", "", "0.02", shift < 0.02),
    ]


def reading_practice() -> Line:
    with hosting(site(), compresses=True) as host, fresh_page() as page:
        page.add_init_script(WATCH_LAYOUT)
        page.goto(host.url + "practice.html")
        page.evaluate(READ_TO_THE_END)
    size = host.bytes_sent / 1000
    return Line("Reading practice.html", f"{size:.0f} kB", "", "450 kB", size <= 450)


def start_essay() -> Start:
    """From focusing the spinner's control and pressing a key, to a figure that Python redrew."""
    with hosting(site()) as host, fresh_page() as page:
        page.goto(host.url + "index.html")
        page.locator("[data-figure=distribution]").evaluate(TIME_FIRST_REDRAW)
        page.wait_for_load_state("networkidle")
        page.locator("[name=spinner]").evaluate("input => input.focus({ preventScroll: true })")
        page.keyboard.press("ArrowUp")
        took = page.wait_for_function("window.took", polling=200).json_value()
        return Start(took, host.bytes_sent)


def start_stock(folder: Path) -> Start:
    """From creating a worker to NumPy's first solve."""
    types = TYPES | {".mjs": "text/javascript", ".wasm": "application/wasm"}
    with hosting(folder, types=types, pages={"index.html": ""}) as host, fresh_page() as page:
        page.goto(host.url + "index.html", wait_until="networkidle")
        return Start(page.evaluate(TIME_STOCK), host.bytes_sent)


def write_stock(folder: Path) -> None:
    """Pyodide as npm ships it, with the same NumPy wheel that the essay is made from."""
    shutil.copytree(PYODIDE, folder, dirs_exist_ok=True)
    wheel = next(path for path in download_wheels() if path.name.startswith("numpy"))
    shutil.copy(wheel, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    checksum = sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": wheel.name, "sha256": checksum}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    (folder / "worker.js").write_text(STOCK_WORKER)


def starting() -> list[Line]:
    with tempfile.TemporaryDirectory() as folder:
        write_stock(Path(folder))
        # They take turns, so that a busy spell slows both.
        runs = [(start_essay(), start_stock(Path(folder))) for _ in range(RUNS)]
    size, stock_size = (start.bytes / 1e6 for start in runs[0])
    time, stock_time = (median(run[i].milliseconds for run in runs) / 1000 for i in (0, 1))
    return [
        Line(
            "Download to the first result, page included",
            f"{size:.2f} MB",
            f"{stock_size:.2f} MB",
            "10 MB, aim 8",
            size <= 10,
        ),
        Line(
            f"Unrecorded touch to redrawn figure, median of {RUNS}",
            f"{time:.2f} s ({time / stock_time:.2f} of stock)",
            f"{stock_time:.2f} s",
            "0.55, aim 0.35",
            time <= 0.55 * stock_time,
        ),
    ]


def touching(name: str, figure: str, control: str, key: str) -> Line:
    """A recorded touch beside Python's start, both from reaching for a control, at 10 Mbit/s."""
    with hosting(site(), compresses=True) as host, fresh_page() as page:
        page.goto(host.url + "index.html")
        page.locator(f'[data-view="{figure}"]').evaluate(TIME_FIRST_REDRAW)
        page.evaluate(TIME_PYTHON)
        page.wait_for_load_state("networkidle")
        host.bytes_per_second = 10e6 / 8
        page.locator(control).first.evaluate("control => control.focus({ preventScroll: true })")
        page.keyboard.press(key)
        times = page.wait_for_function("window.started && [took, started]", polling=200)
        took, started = (each / 1000 for each in times.json_value())
    what = f"{name} at 10 Mbit/s, beside Python’s start"
    return Line(what, f"{took:.2f} s", f"{started:.2f} s", "a twentieth", took <= started / 20)


def after_reading(figure: str) -> Line:
    """A change that is not recorded, ten seconds after a try at the challenge, at 10 Mbit/s."""
    with hosting(site(), compresses=True) as host, fresh_page() as page:
        page.goto(host.url + "index.html", wait_until="networkidle")
        host.bytes_per_second = 10e6 / 8
        page.locator(".challenge .squares").click()
        page.locator(f'[data-view="{figure}"]').evaluate(TIME_FIRST_REDRAW)
        page.wait_for_timeout(10_000)
        page.locator("[name=spinner]").evaluate("input => input.focus({ preventScroll: true })")
        page.keyboard.press("ArrowUp")
        took = page.wait_for_function("window.took", polling=200).json_value() / 1000
    return Line(f"{figure}, 10 s after the challenge", f"{took:.2f} s", "", "0.3 s", took <= 0.3)


TOUCHES = [
    ("First spin", "play", "[data-action=spin]", "Enter"),
    ("First guess", "guess/length", '[data-view="guess/length"] button', "Enter"),
    ("First change of spinner", "spinner", "[name=spinner]", "ArrowUp"),
]

if __name__ == "__main__":
    report(*reading(), reading_practice(), *starting(), *(touching(*each) for each in TOUCHES))
    report(*map(after_reading, ("simulation", "closed-form", "editor")))
