/** Python in a worker, as the page sees it: started on demand, and started again if it dies. */

import { Connection, Crash } from "./connection";
import { diedStarting, noteStarting } from "./crash-note";
import { Failure, obstacle, type Retry } from "./failure";
import type { Listener, Outcome, Program } from "./programs";
import type { Progress } from "./worker";

export type Status =
  | { state: "idle" }
  | { state: "loading"; fraction: number; label: string }
  | { state: "ready" }
  | { state: "failed"; message: string; retry: Retry };

/** What pending calls reject with after `stop`. */
export class Stopped extends Error {}

class LibraryNeeded extends Error {}

/** The share of the progress bar that downloading fills. Starting Python takes the rest. */
const DOWNLOADING = 0.85;

const DIED =
  "This page stopped while Python was starting, perhaps for want of memory. " +
  "You can read on without it, or close other tabs and retry.";

export class Python {
  status: Status = { state: "idle" };
  /** Whether it was started ahead of need, so that its progress or failure is no news. */
  isUnasked = false;
  /** How many small downloads are under way that should not have to share the network. */
  urgentFiles = 0;
  #listeners: ((status: Status) => void)[] = [];
  #connection: Connection | undefined;
  #starting: Promise<Connection> | undefined;
  #full: boolean;
  readonly #patient: boolean;

  /** With `full`, Python has the whole standard library, all of NumPy, source and micropip. */
  constructor({ full = false }: { full?: boolean } = {}) {
    this.#full = this.#patient = full;
    if (diedStarting && !full) this.status = { state: "failed", message: DIED, retry: "restart" };
  }

  /** Call `listener` after every change of status. */
  watch(listener: (status: Status) => void): void {
    this.#listeners.push(listener);
  }

  /** Start Python unless it is running or starting. After a failure, try again. */
  async start(): Promise<void> {
    await this.#connect();
  }

  /** Start Python ahead of need. */
  prepare(): Promise<void> {
    this.isUnasked = true;
    return this.start();
  }

  /** Python is needed. Start it if nothing has yet, or if only `prepare` has failed to. */
  wake(): void {
    const { status, isUnasked } = this;
    this.isUnasked = false;
    const isDown = status.state === "idle" || (isUnasked && status.state === "failed");
    if (isDown) this.start().catch(() => {});
    else if (isUnasked) this.#set(status);
  }

  /** The answer of `ladders.browser.handle`. A crash restarts Python and asks once more. */
  async call<T>(request: object): Promise<T> {
    for (let crashes = 0; ; ) {
      try {
        return await this.#ask<T>(await this.#connect(), request, this.#patient);
      } catch (error) {
        if (error instanceof LibraryNeeded) continue;
        if (!(error instanceof Crash)) throw error;
        if (++crashes > 1) throw this.#fail(error);
      }
    }
  }

  /** Run a reader's program, for as long as it takes and never twice. It needs `full`. */
  async run(program: Program, listener: Listener): Promise<Outcome> {
    return (await this.#connect()).run(program, listener);
  }

  /** The answer of `ladders.teach.handle`, which may open `files`. It needs `full`. */
  async teach<T>(request: object, files: File[], progress: Progress): Promise<T> {
    return JSON.parse(await (await this.#connect()).teach(request, files, progress));
  }

  /** End the worker. Pending calls reject, and the next call starts a new one. */
  stop(): void {
    this.#connection?.end(new Stopped("Python was stopped."));
    this.#set({ state: "idle" });
  }

  #connect(): Promise<Connection> {
    if (!this.#starting || this.#connection?.ended !== false) this.#starting = this.#open();
    return this.#starting;
  }

  async #open(): Promise<Connection> {
    let connection: Connection | undefined;
    try {
      const reason = obstacle();
      if (reason) throw reason;
      connection = this.#connection = new Connection(this.#full);
      await connection.start(
        (fraction) => this.#progress(fraction),
        () => this.urgentFiles > 0,
      );
      const { answer } = await this.#ask<{ answer: number }>(connection, { task: "check" }, true);
      if (answer !== 7) throw new Error("it got a known answer wrong");
    } catch (error) {
      if (error instanceof LibraryNeeded) return this.#connect();
      if (error instanceof Stopped) throw error;
      connection?.end(error as Error);
      throw this.#fail(error as Error);
    }
    this.#set({ state: "ready" });
    return connection;
  }

  async #ask<T>(connection: Connection, request: object, patient: boolean): Promise<T> {
    const reply = await connection.call(request, patient);
    if ("answer" in reply) return JSON.parse(reply.answer);
    if ("error" in reply) throw new Error(reply.error);
    const needsLibrary = reply.trouble === "library needed" && !connection.full;
    this.#full ||= needsLibrary;
    const reason = needsLibrary ? new LibraryNeeded() : new Crash("Python crashed.");
    connection.end(reason);
    throw reason;
  }

  #progress(downloaded: number): void {
    const label = downloaded < 1 ? "Downloading Python" : "Starting Python";
    const fraction = Math.round(100 * DOWNLOADING * Math.min(downloaded, 1)) / 100;
    const next: Status = { state: "loading", fraction, label };
    if (JSON.stringify(next) !== JSON.stringify(this.status)) this.#set(next);
  }

  #fail(error: Error): Failure {
    const lastLine = error.message.trim().split("\n").at(-1);
    const { message, retry } =
      error instanceof Failure ? error : new Failure(`Python could not start: ${lastLine}`);
    this.#set({ state: "failed", message, retry });
    return new Failure(message, retry);
  }

  #set(status: Status): void {
    this.status = status;
    noteStarting(status.state === "loading");
    for (const listener of this.#listeners) listener(status);
  }
}
