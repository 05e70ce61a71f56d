/** Fetches the runtime's files once per tab, and says exactly what is wrong with a bad one. */

import { Failure } from "./failure";
import { assetUrl, type RuntimeFile } from "./manifest";
import { neighbours } from "./neighbours";

/** How long the network may stay wholly silent, in milliseconds. */
export const STALL = 20_000;

type Report = (received: number) => void;

export interface Download {
  file: RuntimeFile;
  received: number;
  content: Promise<Blob>;
  /** The content, once it is whole. */
  arrived?: Blob;
  /** Fires "progress" as bytes arrive. */
  events: EventTarget;
}

declare global {
  var laddersDownloads: Map<string, Download> | undefined;
}

// Every bundle has its own copy of this module, so they meet in a global.
globalThis.laddersDownloads ??= new Map();
const downloads = globalThis.laddersDownloads;

/** The one download of `file`. A failed one is forgotten, so that asking again tries again. */
export function download(file: RuntimeFile): Download {
  const known = downloads.get(file.name);
  if (known) return known;
  const events = new EventTarget();
  const report = (received: number) => {
    started.received = received;
    events.dispatchEvent(new Event("progress"));
  };
  const content = borrow(file, report).then(async (borrowed) => {
    started.arrived = borrowed ?? (await fetchWhole(file, report));
    report(file.bytes);
    return started.arrived;
  });
  const started: Download = { file, received: 0, content, events };
  downloads.set(file.name, started);
  content.catch(() => distrust(file));
  return started;
}

const distrusted = new Set<string>();

/** Another frame's copy. It is polled for, since that frame's promises die if it is removed. */
async function borrow({ name }: RuntimeFile, report: Report): Promise<Blob | undefined> {
  const copies = () => neighbours().flatMap((frame) => frame.laddersDownloads?.get(name) ?? []);
  const [theirs] = distrusted.has(name) ? [] : copies();
  while (theirs && copies().includes(theirs)) {
    if (theirs.arrived) return new Blob([theirs.arrived], { type: theirs.arrived.type });
    await new Promise((resume) => setTimeout(resume, 100));
    report(theirs.received);
  }
}

/** Make the next download of `file` come from the host: a cache may hold the same bad copy. */
export function distrust(file: RuntimeFile): void {
  downloads.delete(file.name);
  distrusted.add(file.name);
}

const watches = new Set<() => void>();

/** A signal that aborts once no file has moved for a while: on a slow link, files take turns. */
function watchForStall(): { signal: AbortSignal; end: () => void } {
  const controller = new AbortController();
  let timer: number | undefined;
  const postpone = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), STALL);
  };
  postpone();
  watches.add(postpone);
  const end = () => {
    clearTimeout(timer);
    watches.delete(postpone);
  };
  return { signal: controller.signal, end };
}

async function fetchWhole(file: RuntimeFile, report: Report): Promise<Blob> {
  const { signal, end } = watchForStall();
  try {
    const cache = distrusted.has(file.name) ? "reload" : "default";
    const response = await fetch(assetUrl(file.name), { signal, cache });
    if (!response.ok) throw await refusal(file, response.status, signal);
    const content = await read(response, report);
    if (content.size !== file.bytes) throw await wrongContent(file, content, signal);
    return content;
  } catch (error) {
    if (error instanceof Failure) throw error;
    const what = signal.aborted ? "stalled" : "was cut short, or blocked";
    throw new Failure(`The download of ${file.name} ${what}. Check your connection.`);
  } finally {
    end();
  }
}

async function read(response: Response, report: Report): Promise<Blob> {
  const reader = response.body?.getReader();
  const chunks: BlobPart[] = [];
  let received = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    chunks.push(part.value);
    received += part.value.length;
    report(received);
    for (const postpone of watches) postpone();
  }
  return new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
}

const outOfDate = () =>
  new Failure("This page has been updated. Reload it: your game will be kept.", "reload");

const signIn = (file: RuntimeFile) =>
  new Failure(`The host sent a login page or a refusal in place of ${file.name}. Sign in again.`);

async function refusal(file: RuntimeFile, status: number, signal: AbortSignal): Promise<Failure> {
  if (await pageHasDropped(file, signal)) return outOfDate();
  if (status === 401 || status === 403) return signIn(file);
  if (status === 404) return new Failure(`The file ${file.name} is missing from this site.`);
  return new Failure(`The host answered with error ${status} for ${file.name}.`);
}

async function wrongContent(file: RuntimeFile, body: Blob, signal: AbortSignal): Promise<Failure> {
  if (/^\s*</.test(await body.slice(0, 256).text())) {
    return (await pageHasDropped(file, signal)) ? outOfDate() : signIn(file);
  }
  const what = body.size < file.bytes ? "cut short" : "altered";
  return new Failure(`The file ${file.name} arrived ${what}.`);
}

/** Whether the host now has a newer build of this page, which no longer uses `file`. */
async function pageHasDropped(file: RuntimeFile, signal: AbortSignal): Promise<boolean> {
  const page = await fetch(location.href, { cache: "reload", signal })
    .then((response) => response.text())
    .catch(() => "");
  return page.includes('id="runtime"') && !page.includes(file.name);
}
