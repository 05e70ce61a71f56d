/** One worker, from its start to its end. No promise made here stays pending for ever. */

import { proxy, type Remote, wrap } from "comlink";
import { distrust, download } from "./download";
import { Failure, obstacle } from "./failure";
import { type ArchiveName, manifest, scriptFailed, scriptUrl } from "./manifest";
import type { Listener, Outcome, Program } from "./programs";
import type { Progress, Reply, WorkerApi } from "./worker";

/** How long a worker may stay silent before it is given up for dead, in milliseconds. */
const PATIENCE = 45_000;
/** The same for starting Python once its files are here, which only the processor can hurry. */
const STARTING_PATIENCE = 300_000;
/** The longest that the archives leave the network to a file that the reader is waiting for. */
const GIVING_WAY = 500;

const FOR_FIGURES: ArchiveName[] = ["engine", "python", "numpy", "ladders", "book"];
const FOR_CONSOLE: ArchiveName[] = [...FOR_FIGURES, "library", "decoder", "extensions", "source"];

export class Crash extends Failure {}

export class Connection {
  #worker: Worker;
  #remote: Remote<WorkerApi>;
  #pending = new Set<(reason: Error) => void>();
  #ended = new AbortController();
  #timer: number | undefined;

  constructor(readonly full: boolean) {
    this.#worker = new Worker(scriptUrl(manifest().worker.name), { type: "module" });
    this.#remote = wrap(this.#worker);
  }

  get ended(): boolean {
    return this.#ended.signal.aborted;
  }

  /** Download and start Python, reporting the fraction that has arrived. */
  async start(report: (fraction: number) => void, mustGiveWay: () => boolean): Promise<void> {
    this.#worker.onerror = async () => this.end(await whyWorkerFailed());
    report(0);
    for (const until = Date.now() + GIVING_WAY; mustGiveWay() && Date.now() < until; ) {
      await this.#unlessEnded(new Promise((resume) => setTimeout(resume, 10)));
    }
    const { archives } = manifest();
    const names = this.full ? FOR_CONSOLE : FOR_FIGURES;
    const downloads = names.map((name) => download(archives[name]));
    const total = downloads.reduce((sum, { file }) => sum + file.bytes, 0);
    const progress = () => report(downloads.reduce((sum, d) => sum + d.received, 0) / total);
    for (const { events } of downloads) {
      events.addEventListener("progress", progress, { signal: this.#ended.signal });
    }
    progress();

    let heard: () => void;
    const firstWord = new Promise<void>((resolve) => {
      heard = resolve;
    });
    const supply = proxy((name: ArchiveName) => {
      heard();
      return (downloads[names.indexOf(name)] ?? download(archives[name])).content;
    });
    const started = this.#remote.start(supply, this.full);
    started.catch(() => {}); // A failed download, below, is the better explanation.
    await this.#unlessEnded(Promise.all(downloads.map(({ content }) => content)));
    this.#expectWord(
      new Failure("The download of Python’s worker stalled. Check your connection."),
    );
    await this.#unlessEnded(Promise.race([firstWord, started]));
    // This deadline stands until the first call is answered, since that imports the package.
    const slow = "Python has arrived, but this device has not started it in five minutes.";
    this.#expectWord(new Failure(`${slow} Closing other tabs may help.`), STARTING_PATIENCE);
    await this.#unlessEnded(started).catch((error) => {
      // Files of the right length can still be damaged.
      if (!this.ended) for (const { file } of downloads) distrust(file);
      throw error;
    });
    this.#worker.onerror = () => this.end(new Crash("Python crashed."));
  }

  /** With `patient`, wait as long as it takes: the console runs whatever the reader likes. */
  async call(request: object, patient: boolean): Promise<Reply> {
    const silence = new Crash("Python stopped answering.");
    if (!patient && this.#pending.size === 0) this.#expectWord(silence);
    const reply = await this.#unlessEnded<Reply>(this.#remote.call(JSON.stringify(request)));
    clearTimeout(this.#timer);
    if (!patient && this.#pending.size > 0) this.#expectWord(silence);
    return reply;
  }

  run(program: Program, listener: Listener): Promise<Outcome> {
    return this.#unlessEnded(this.#remote.run(program, proxy(listener)));
  }

  teach(request: object, files: File[], progress: Progress): Promise<string> {
    return this.#unlessEnded(this.#remote.teach(JSON.stringify(request), files, proxy(progress)));
  }

  end(reason: Error): void {
    this.#ended.abort(reason);
    this.#worker.terminate();
    clearTimeout(this.#timer);
    for (const reject of this.#pending) reject(reason);
  }

  #expectWord(otherwise: Error, patience = PATIENCE): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.end(otherwise), patience);
  }

  #unlessEnded<T>(work: Promise<T>): Promise<T> {
    // Promise.race against one long-lived promise would keep every answer alive.
    const { signal } = this.#ended;
    let cancel: (reason: Error) => void;
    return new Promise<T>((resolve, reject) => {
      cancel = reject;
      this.#pending.add(cancel);
      if (signal.aborted) reject(signal.reason);
      work.then(resolve, reject);
    }).finally(() => this.#pending.delete(cancel));
  }
}

/** A worker's error event says nothing, so fetch its script again and look. */
async function whyWorkerFailed(): Promise<Error> {
  const { worker } = manifest();
  scriptFailed(worker.name);
  try {
    const { type } = await download(worker).content;
    if (!/(java|ecma)script/.test(type)) {
      return new Failure(`The host labels ${worker.name} as “${type}”, not JavaScript.`, null);
    }
  } catch (error) {
    return error as Error;
  }
  return obstacle() ?? new Failure("The browser could not start the worker that runs Python.");
}
