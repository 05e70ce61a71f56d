/** Where the build put the files that a page fetches on demand. */

export type ArchiveName =
  | "engine"
  | "python"
  | "numpy"
  | "ladders"
  | "book"
  | "decoder"
  | "library"
  | "extensions"
  | "source"
  | "marking"
  | "workbooks"
  | "authoring";

export interface RuntimeFile {
  name: string;
  bytes: number;
}

export interface Manifest {
  worker: RuntimeFile;
  archives: Record<ArchiveName, RuntimeFile>;
  lazy: Record<string, string>;
  /** The index of the recorded replies. */
  replies: RuntimeFile;
  /** In a student edition, each problem's versions by their numbers. */
  versions: Record<string, RuntimeFile[]>;
}

export function manifest(): Manifest {
  return JSON.parse(document.getElementById("runtime")?.textContent ?? "");
}

/** The address of a file that lies beside the page's own script. */
export function assetUrl(name: string): string {
  const script = document.querySelector<HTMLScriptElement>('script[src*="assets/"]');
  return new URL(name, script?.src).href;
}

const failures = new Map<string, number>();

/** Browsers remember a bad script, but only by its address: after a failure it gets a new one. */
export function scriptUrl(name: string): string {
  return assetUrl(failures.has(name) ? `${name}?retry=${failures.get(name)}` : name);
}

export function scriptFailed(name: string): void {
  failures.set(name, (failures.get(name) ?? 0) + 1);
}

const LAZY_PATIENCE = 60_000;

/** For work that reports no progress, and that a stalled host would leave pending for ever. */
export function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: number;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error("The host stopped answering.")), milliseconds);
    work.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

/** The exports of site/lazy/NAME.ts. After a failure, calling it again tries again. */
export async function loadLazy<T>(name: string): Promise<T> {
  const file = manifest().lazy[name];
  if (!file) throw new Error(`This site was built without the ${name} script.`);
  try {
    return await within(LAZY_PATIENCE, import(scriptUrl(file)));
  } catch (cause) {
    scriptFailed(file);
    throw new Error(`The file ${file} did not load. Try again, or reload the page.`, { cause });
  }
}
