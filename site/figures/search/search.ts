/** Runs the search figure's chains in workers of their own, so the page's worker is free to draw. */

import { Python } from "../../runtime/python";
import { on } from "../../shell/dom";
import type { Page } from "../../shell/page";
import type { View } from "../../shell/view";

/** All that the shell needs to know of a trial. Its problem and its chains are Python's to read. */
interface Trial {
  problem: string;
  runs: string[];
}

const MOST_WORKERS = 3;
/** How long idle workers keep their memory, in case the reader resumes. */
const LINGER_MS = 60_000;

export function watchSearch(page: Page): void {
  for (const search of page.figuresOf("search")) {
    const pool = new WorkerPool(page.python, search);
    search.element.addEventListener("drawn", () => pool.follow());
    sendBestBoards(page, search);
  }
}

/** The button pauses the search. Its board is read after that redraw, which has the best of all. */
function sendBestBoards(page: Page, search: View): void {
  const explainers = ["wall", "compare"].flatMap((name) => page.figuresOf(name));
  // As a :has() rule, this would restyle the page at every redraw of any figure.
  search.element.classList.toggle("nowhere-to-send", explainers.length === 0);
  let isAsked = false;
  on("click", `#${search.element.id} [data-best-board]:not([aria-disabled])`, () => {
    isAsked = true;
  });
  search.element.addEventListener("drawn", () => {
    if (!isAsked || search.running || search.events.length > 0) return;
    isAsked = false;
    const value = search.element.querySelector<HTMLElement>("[data-best-board]")?.dataset.bestBoard;
    for (const view of value ? explainers : []) page.send(view, { action: "receive", value });
    explainers[0]?.element.scrollIntoView();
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

/** The trial that is running, and the numbers of its chains that wait for a worker, in order. */
interface Job {
  trial: Trial;
  waiting: number[];
}

class WorkerPool {
  private readonly workers = Array.from({ length: workerCount() }, () => new Python());
  private readonly busy = new Set<Python>();
  private job?: Job;
  private starts: unknown;
  private timer = 0;

  constructor(
    private readonly pageWorker: Python,
    private readonly view: View,
  ) {
    for (const worker of this.workers) worker.watch(() => this.assign());
  }

  /** Start or stop, as the figure just drawn says. */
  follow(): void {
    const { memory, running } = this.view;
    if (!running || memory.starts !== this.starts) this.job = undefined;
    const trials = running ? (memory.trials as Trial[]) : [];
    const drawn = trials.pop();
    if (!drawn) return;
    this.starts = memory.starts;
    this.job ??= { trial: drawn, waiting: [...drawn.runs.keys()] };
    // A redraw brings back older chains, so the pool's own go back in their place.
    trials.push(this.job.trial);
    for (const worker of this.workers) {
      // The page's own worker carries on for one that cannot start.
      if (worker.status.state === "idle") worker.start().catch(() => {});
    }
    this.assign();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.stopWorkers(), LINGER_MS);
  }

  /** Give each free worker the chain that has waited longest. */
  private assign(): void {
    const { job, view } = this;
    // A control that awaits its answer may be Pause, so the workers stop without waiting for it.
    const isAsked = view.element.getAttribute("aria-busy") === "true";
    if (!job || isAsked || !view.onScreen || document.hidden) return;
    const ready = this.workers.filter((worker) => worker.status.state === "ready");
    for (const worker of ready.length > 0 ? ready : [this.pageWorker]) {
      const chain = this.busy.has(worker) ? undefined : job.waiting.shift();
      if (chain !== undefined) this.advance(worker, job, chain);
    }
  }

  private async advance(worker: Python, { trial, waiting }: Job, chain: number): Promise<void> {
    this.busy.add(worker);
    try {
      const request = { task: "search", problem: trial.problem, run: trial.runs[chain] };
      trial.runs[chain] = (await worker.call<{ run: string }>(request)).run;
    } catch (error) {
      // A worker that failed or was stopped loses one slice. Any other fault would only repeat.
      if (worker.status.state === "ready") this.giveUp(error);
      return;
    } finally {
      this.busy.delete(worker);
      waiting.push(chain);
    }
    this.assign();
  }

  private giveUp(error: unknown): void {
    console.error(error);
    this.job = undefined;
    this.view.queue({ action: "pause" }, true);
  }

  private stopWorkers(): void {
    for (const worker of this.workers) worker.stop();
  }
}
