/** The one source of replies: Python once it is ready, and until then what the build recorded. */

import { download } from "./download";
import { manifest, type RuntimeFile } from "./manifest";
import type { Python } from "./python";

/** A request, with its reply or else the recording that has it. */
interface Entry {
  request: object;
  reply?: object;
  file?: RuntimeFile;
}

export class Replies {
  #entries = new Map<string, Entry>();
  #index = manifest().replies;
  #fetched = new Set<string>();

  /** `wake` is called whenever more, or less, can be answered. */
  constructor(
    private readonly python: Python,
    private readonly wake: () => void,
  ) {
    python.watch(({ state }) => {
      if (state !== "ready") this.#fetch(this.#index);
      if (state !== "loading") wake();
    });
  }

  get areLive(): boolean {
    return this.python.status.state === "ready";
  }

  /** Whether a request can be answered now. If a recording has it, that is sent for. */
  has(request: object): boolean {
    if (this.areLive) return true;
    const entry = this.#entries.get(keyOf(request));
    if (!entry?.reply) this.#fetch(entry?.file ?? this.#index);
    return entry?.reply !== undefined;
  }

  /** The reply to a request that it `has`. */
  async to<Reply>(request: object): Promise<Reply> {
    if (this.areLive) return this.python.call(request);
    return structuredClone(this.#entries.get(keyOf(request))?.reply) as Reply;
  }

  async #fetch(file: RuntimeFile): Promise<void> {
    if (this.#fetched.has(file.name)) return;
    this.#fetched.add(file.name);
    this.python.urgentFiles++;
    // Without the file, its requests wait for Python like any others.
    const content = await download(file).content.catch(() => {});
    for (const entry of content ? (JSON.parse(await content.text()) as Entry[]) : []) {
      const key = keyOf(entry.request);
      if (!this.#entries.get(key)?.reply) this.#entries.set(key, entry);
    }
    this.python.urgentFiles--;
    this.wake();
  }
}

/** A request as text, whatever the order of its keys. */
function keyOf(request: object): string {
  return JSON.stringify(request, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
