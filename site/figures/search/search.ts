/** Runs the search figure's chains in workers of their own, so the page's worker is free to draw. */

import { Python } from "../../runtime/python";
import { on } from "../../shell/dom";
import type { Page } from "../../shell/page";
import type { View } from "../../shell/view";

/** All that the shell needs to know of a chain. The rest is Python's. */
interface Run {
  seconds: number;
}

const MOST_WORKERS = 4;
/** How long idle workers keep their memory, in case the reader resumes. */
const LINGER_MS = 60_000;

export function watchSearch(page: Page): void {
  const view = page.view("search");
  if (!view) return;
  const crew = new Crew(page.python, view);
  view.element.addEventListener("drawn", () => crew.follow());

  // As a :has() rule, this would restyle the page at every redraw of any figure.
  document.body.classList.toggle("no-comparison", !page.view("compare"));
  on<"click", HTMLButtonElement>("click", "[data-compare]:not([aria-disabled])", (button) => {
    const compare = page.view("compare");
    if (!compare) return;
    if (view.running) page.send(view, { action: "pause" });
    page.send(compare, { action: "show", value: button.dataset.compare });
    compare.element.scrollIntoView();
  });
}

function workerCount(): number {
  const { hardwareConcurrency: cores = 1, deviceMemory = 8 } = navigator as Navigator & {
    deviceMemory?: number;
  };
  const isSmall = deviceMemory < 4 || matchMedia("(pointer: coarse)").matches;
  // Where there are cores to spare, one is left for the page.
  const spare = cores > 2 ? cores - 1 : cores;
  return Math.min(spare, deviceMemory < 2 ? 1 : isSmall ? 2 : MOST_WORKERS);
}

class Crew {
  private readonly workers = Array.from({ length: workerCount() }, () => new Python());
  private readonly busy = new Set<Python | Run>();
  /** The chains as they stand. A redraw brings back older ones, so these go back in its place. */
  private runs?: Run[];
  private resets: unknown;
  private timer = 0;

  constructor(
    private readonly standIn: Python,
    private readonly view: View,
  ) {
    view.memory.chains = this.workers.length;
    for (const worker of this.workers) worker.watch(() => this.assign());
  }

  /** Start or stop, as the figure just drawn says. */
  follow(): void {
    const { memory, running } = this.view;
    if (!running || memory.resets !== this.resets) this.runs = undefined;
    if (!running) return;
    this.resets = memory.resets;
    memory.runs = this.runs ??= memory.runs as Run[];
    for (const worker of this.workers) {
      // The stand-in carries on for a worker that cannot start.
      if (worker.status.state === "idle") worker.start().catch(() => {});
    }
    this.assign();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.dismiss(), LINGER_MS);
  }

  /** Give each free worker the chain that has had the least time, which keeps the race fair. */
  private assign(): void {
    const { runs, view } = this;
    // A control that awaits its answer may be Pause, so the workers stop without waiting for it.
    const isAsked = view.element.getAttribute("aria-busy") === "true";
    if (!runs || isAsked || !view.onScreen || document.hidden) return;
    const ready = this.workers.filter((worker) => worker.status.state === "ready");
    for (const worker of ready.length > 0 ? ready : [this.standIn]) {
      const [run] = runs.filter((run) => !this.busy.has(run)).sort((a, b) => a.seconds - b.seconds);
      if (run && !this.busy.has(worker)) this.advance(worker, runs, run);
    }
  }

  private async advance(worker: Python, runs: Run[], run: Run): Promise<void> {
    this.busy.add(worker).add(run);
    try {
      const next = await worker.call<Run>({ task: "search", job: this.view.memory.job, run });
      runs[runs.indexOf(run)] = next;
    } catch (error) {
      // A worker that failed or was stopped loses one slice. Any other fault would only repeat.
      if (worker.status.state === "ready") this.giveUp(error);
      return;
    } finally {
      this.busy.delete(worker);
      this.busy.delete(run);
    }
    this.assign();
  }

  private giveUp(error: unknown): void {
    console.error(error);
    this.runs = undefined;
    this.view.queue({ action: "pause" }, true);
  }

  private dismiss(): void {
    for (const worker of this.workers) worker.stop();
  }
}
