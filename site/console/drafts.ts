/** The reader's texts, by name. They outlast the page wherever storage is allowed. */

import { assetUrl } from "../runtime/manifest";

export const NOT_STORED = "This browser will not store your work. Download it before you leave.";

export class Drafts extends EventTarget {
  readonly #prefix: string;
  /** What storage refused. All else is read afresh each time, since another tab may change it. */
  readonly #unstored = new Map<string, string | null>();

  /** Work on an assigned `board` is kept apart. It fires "change" when it is changed elsewhere. */
  constructor(readonly board = "") {
    super();
    // Sites on one host share storage, and a site's embeds should share its drafts.
    this.#prefix = `ladders ${new URL(assetUrl("..")).pathname}${board && `?${board}`} `;
    // A page that comes back from the history has missed the storage events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.showChanges());
  }

  /** Whether everything so far has reached storage. */
  get stored(): boolean {
    return this.#unstored.size === 0;
  }

  /** Each draft's text by its title. Names that start with # are not programs. */
  get programs(): Map<string, string> {
    const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
    const ours = keys.filter((key) => key.startsWith(this.#prefix));
    const names = [...ours.map((key) => key.slice(this.#prefix.length)), ...this.#unstored.keys()];
    const texts = names.sort().map((name) => [name, this.get(name) ?? ""] as const);
    return new Map(texts.filter(([name, text]) => text && !name.startsWith("#")));
  }

  get(name: string): string | null {
    if (this.#unstored.has(name)) return this.#unstored.get(name) ?? null;
    return unlessRefused(() => localStorage.getItem(this.#prefix + name));
  }

  set(name: string, text: string | null): void {
    this.#unstored.set(name, text);
    unlessRefused(() => {
      if (text === null) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, text);
      this.#unstored.delete(name);
    });
  }

  /** Keep a text that is about to be replaced, as a draft of its own. Returns that one's title. */
  setAside(title: string, text: string): string {
    for (let number = 1; ; number++) {
      const aside = `${title} (set aside${number > 1 ? ` ${number}` : ""})`;
      if ((this.get(aside) ?? text) !== text) continue;
      this.set(aside, text);
      return aside;
    }
  }

  /** Have whatever shows these texts read them again. */
  showChanges(): void {
    this.dispatchEvent(new Event("change"));
  }
}

/** A frame may refuse even to read, and a full store refuses to write. */
function unlessRefused<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}
