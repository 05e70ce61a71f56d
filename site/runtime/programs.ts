/** The worker's side of the console: it runs a program that may await, and streams its output. */

import type { PyodideAPI } from "pyodide";

export interface Program {
  /** What `ladders.console.running.handle` takes. */
  request: object;
  /** Entries of a Pyodide lock file, which micropip looks in before it asks an index. */
  packages: Record<string, object>;
}

export interface Outcome {
  failed: boolean;
  rules: string;
  seconds: number;
  /** The size of Python's memory, which never shrinks. */
  bytes: number;
}

export type Listener = (kind: string, text: string) => unknown;

let handle: ((request: string, emit: Listener) => Promise<string>) | undefined;

export async function runProgram(
  pyodide: PyodideAPI,
  { request, packages }: Program,
  listener: Listener,
): Promise<Outcome> {
  if (!handle) reportFailedLoads(pyodide);
  handle ??= pyodide.pyimport("ladders.console.running").handle as NonNullable<typeof handle>;
  Object.assign(pyodide.lockfile.packages, packages);
  // Output has a channel of its own. One word on it opens it, and another shows it to be empty.
  await listener("began", "");
  const emit = (kind: string, text: string) => void listener(kind, text);
  const answer = await unlessPythonDies(pyodide, handle(JSON.stringify(request), emit));
  await listener("ended", "");
  const { HEAPU8 } = (pyodide as unknown as { _module: { HEAPU8: Uint8Array } })._module;
  return { ...JSON.parse(answer), bytes: HEAPU8.length };
}

/** A fatal error leaves `work` pending for ever. It shows only as an error that nobody caught. */
function unlessPythonDies<T>(pyodide: PyodideAPI, work: Promise<T>): Promise<T> {
  const watch = new AbortController();
  return new Promise<T>((resolve, reject) => {
    const check = (event: Event) => {
      try {
        void pyodide.runPython; // Once Pyodide is dead, even reading its API throws.
      } catch (death) {
        event.preventDefault();
        reject(event instanceof PromiseRejectionEvent ? new Error(event.reason?.message) : death);
      }
    };
    for (const type of ["error", "unhandledrejection"]) {
      addEventListener(type, check, { signal: watch.signal });
    }
    work.then(resolve, reject);
  }).finally(() => watch.abort());
}

/** Pyodide only logs a package that did not load, and micropip would then claim success. */
function reportFailedLoads(pyodide: PyodideAPI): void {
  const load = pyodide.loadPackage;
  pyodide.loadPackage = async (names, options) => {
    const errors: string[] = [];
    const errorCallback = (message: string) => errors.push(message);
    const loaded = await load(names, { messageCallback() {}, errorCallback, ...options });
    if (errors.length > 0) throw new Error(errors.join("\n"));
    return loaded;
  };
}
