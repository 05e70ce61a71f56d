/** The worker: starts Pyodide from the files that the page hands it, then answers requests. */

import { expose } from "comlink";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { untar } from "./archives";
import type { ArchiveName } from "./manifest";
import { type Listener, type Program, runProgram } from "./programs";

export type Reply =
  { answer: string } | { error: string } | { trouble: "crashed" | "library needed" };

export type Progress = (doing: string, done: number, total: number) => unknown;

type Supplier = (name: ArchiveName) => Promise<Blob>;

const LIBRARY = "/lib/python3.14";
const CHOSEN = "/chosen";
const HERE = new URL(".", location.href).href;

const installed = new Set<string>();
const added = new Set<ArchiveName>();
let pyodide: PyodideAPI;
let unpack: (...names: ArchiveName[]) => Promise<Map<string, Uint8Array>[]>;
let handle: (request: string) => string;

/** Our libraries insist on fetching three files, so answer for them until Python has started. */
function standInForHost(engine: Promise<Blob>): () => void {
  const realFetch = globalThis.fetch;
  const wasm = (bytes?: BodyInit) =>
    new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  globalThis.fetch = async (request) => {
    const url = String(request);
    // The Zstandard decoder has its code in a data: address, which strict policies refuse.
    if (url.startsWith("data:")) {
      return wasm(Uint8Array.from(atob(url.split(",")[1] ?? ""), (byte) => byte.charCodeAt(0)));
    }
    if (url.endsWith(".wasm")) return wasm((await untar(await engine)).get("pyodide.asm.wasm"));
    return new Response(); // The standard library is installed as loose files, which import faster.
  };
  return () => {
    globalThis.fetch = realFetch;
  };
}

/** Python prefers a source file to the bytecode beside it, but not to bytecode in its cache. */
function placeFor(name: string): string {
  const hasSource = installed.has(name.replace(/\.pyc$/, ".py"));
  return hasSource ? name.replace(/([^/]+)\.pyc$/, "__pycache__/$1.cpython-314.pyc") : name;
}

/** Sources must come before their bytecode. */
function install(fs: PyodideAPI["FS"], archives: Map<string, Uint8Array>[]): void {
  const folders = new Set<string>();
  for (const [name, content] of archives.flatMap((files) => [...files])) {
    const path = `${LIBRARY}/${placeFor(name)}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fs.mkdirTree(folder);
    folders.add(folder);
    fs.writeFile(path, content, { canOwn: true } as object);
    installed.add(name);
  }
}

/** Pyodide reports a bad engine only as a warning, and then waits for ever. */
function engineFailure(): Promise<never> {
  return new Promise((_, reject) => {
    const warn = console.warn;
    console.warn = (...parts) => (parts[0] instanceof Error ? reject(parts[0]) : warn(...parts));
  });
}

async function start(supply: Supplier, full: boolean): Promise<void> {
  unpack = (...names) => Promise.all(names.map((name) => supply(name).then(untar)));
  const restoreFetch = standInForHost(supply("engine"));
  const early = full ? unpack("library", "python") : unpack("python");
  const late = full
    ? unpack("source", "decoder", "extensions", "numpy", "ladders", "book")
    : unpack("numpy", "ladders", "book");

  const loading = loadPyodide({
    indexURL: HERE,
    packageBaseUrl: HERE,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
    env: { PYTHONPATH: LIBRARY, LADDERS_LIBRARY: full ? "whole" : "traced" },
    fsInit: async (fs) => install(fs, await early),
  });
  [pyodide] = await Promise.all([Promise.race([loading, engineFailure()]), early, late]);
  restoreFetch();
  Object.assign(globalThis, { pyodide }); // For debuggers, tests and benchmarks.
  add(await late);
}

function add(archives: Map<string, Uint8Array>[]): void {
  install(pyodide.FS, archives);
  pyodide.pyimport("sys").path_importer_cache.clear(); // It remembers folders as they were.
}

function call(request: string): Reply | Promise<Reply> {
  try {
    handle ??= pyodide.pyimport("sitecustomize").open_door();
    return { answer: handle(request) };
  } catch (error) {
    const { type, message } = error as { type?: string; message: string };
    if (message?.trimEnd().endsWith("LibraryNeeded: chardet")) return withDecoder(request);
    if (type === "LibraryNeeded") {
      console.warn(`Fetching the whole library, because of:\n${message}`);
      return { trouble: "library needed" };
    }
    // Anything but an ordinary Python exception leaves the interpreter unusable.
    if (type === undefined || type === "MemoryError") return { trouble: "crashed" };
    return { error: message };
  }
}

/** The request opens a file. Fetch what turns its bytes into text, and ask again. */
async function withDecoder(request: string): Promise<Reply> {
  try {
    add(await unpack("decoder"));
  } catch {
    return { trouble: "library needed" }; // That has it too, and the page explains a bad download.
  }
  return call(request);
}

const run = (program: Program, listener: Listener) => runProgram(pyodide, program, listener);

/** Ask `ladders.teach`, among the instructor's files. They are read where they lie, on demand. */
async function teach(request: string, files: File[], progress: Progress): Promise<string> {
  const isMarking = ["mark", "columns"].includes(JSON.parse(request).task);
  const wanted: ArchiveName[] = ["marking", isMarking ? "workbooks" : "authoring"];
  add(await unpack(...wanted.filter((name) => !added.has(name))));
  for (const name of wanted) added.add(name);
  const fs = pyodide.FS;
  fs.mkdirTree(CHOSEN);
  fs.mount(fs.filesystems.WORKERFS, { files }, CHOSEN);
  fs.chdir(CHOSEN);
  try {
    return pyodide
      .pyimport("ladders.teach")
      .handle(request, (...now: Parameters<Progress>) => void progress(...now));
  } finally {
    fs.chdir("/");
    fs.unmount(CHOSEN);
  }
}

const api = { start, call, run, teach };
export type WorkerApi = typeof api;
expose(api);
