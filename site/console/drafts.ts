/** The reader's texts, by name. They outlast the page wherever storage is allowed. */

import { assetUrl } from "../runtime/manifest";

export const NOT_STORED = "This browser will not store your work. Download it before you leave.";

/** Moodle's paths hold a revision, which rises whenever a resource's settings are saved. */
const REVISION = /(?<=\/mod_\w+\/content\/)(\d+)\//;
const PATH = new URL(assetUrl("..")).pathname;
/** Sites on one host share storage, and a site's embeds should share its drafts. */
const SITE = `ladders ${PATH.replace(REVISION, "")}`;

if (REVISION.test(PATH)) unlessRefused(gatherRevisions);

export class Drafts extends EventTarget {
  /** What storage refused. All else is read afresh each time, since another tab may change it. */
  readonly #unstored = new Map<string, string | null>();

  /** Each `owner`'s work is kept apart. It fires "change" when it is changed elsewhere. */
  constructor(public owner = "") {
    super();
    // A page that comes back from the history has missed the storage events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.showChanges());
  }

  get #prefix(): string {
    return `${SITE}${this.owner} `;
  }

  /** Whether everything so far has reached storage. */
  get stored(): boolean {
    return this.#unstored.size === 0;
  }

  /** Each text by its name. */
  get texts(): Map<string, string> {
    const keys = unlessRefused(() => Object.keys(localStorage)) ?? [];
    const ours = keys.filter((key) => key.startsWith(this.#prefix));
    const names = [...ours.map((key) => key.slice(this.#prefix.length)), ...this.#unstored.keys()];
    const texts = names.sort().map((name) => [name, this.get(name) ?? ""] as const);
    return new Map(texts.filter(([, text]) => text));
  }

  /** Each draft's text by its title. Names that start with # are not programs. */
  get programs(): Map<string, string> {
    return new Map([...this.texts].filter(([name]) => !name.startsWith("#")));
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

/** Take in what was stored under each revision's path. The latest keeps its name. */
function gatherRevisions(): void {
  const revision = (key: string) => Number(REVISION.exec(key)?.[1]);
  const keys = Object.keys(localStorage).filter((key) => REVISION.test(key));
  for (const key of keys.sort((one, other) => revision(other) - revision(one))) {
    const [lasting, text] = [key.replace(REVISION, ""), localStorage.getItem(key) ?? ""];
    if (!lasting.startsWith(SITE)) continue;
    const isTaken = (localStorage.getItem(lasting) ?? text) !== text;
    localStorage.setItem(isTaken ? `${lasting} (revision ${revision(key)})` : lasting, text);
    localStorage.removeItem(key);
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
