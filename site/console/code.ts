/** The console's code: printed until the reader reaches for it, and an editor from then on. */

import type { CodeEditor } from "../lazy/code-editor";
import { loadLazy } from "../runtime/manifest";
import { find, findAll } from "../shell/dom";
import { offerFile } from "../shell/downloads";
import { Drafts, NOT_STORED } from "./drafts";

const CHOSEN = "#chosen";

export class Code {
  readonly #menu: HTMLSelectElement;
  readonly #box: HTMLElement;
  readonly #startOver: HTMLElement;
  readonly #printed: HTMLElement[];
  /** Each program in the menu as it was before the reader's edits, by title. */
  readonly #originals = new Map<string, string>();
  #editor?: CodeEditor;
  #loading?: Promise<void>;

  constructor(
    readonly frame: HTMLElement,
    readonly drafts: Drafts,
    readonly listeners: { run(): void; say(text: string): void },
  ) {
    this.#menu = find("select", frame);
    this.#box = find(".console-code", frame);
    this.#startOver = find("[data-start-over]", frame);
    this.#printed = findAll("[data-program]", frame);
    for (const { value, index } of this.#menu.options) {
      this.#originals.set(value, find("code", this.#printed[index]).textContent?.trimEnd() ?? "");
    }
    // What was written with no link and no code belongs to nobody, so an edit makes a copy.
    for (const [title, text] of drafts.owner ? new Drafts().programs : []) {
      this.#offer(`${title} (written without a link)`, text);
    }
    this.#offerDrafts();

    this.#menu.addEventListener("change", () => {
      drafts.set(CHOSEN, this.#title);
      this.#show();
    });
    drafts.addEventListener("change", () => this.#show());
    this.#startOver.addEventListener("click", () => this.#backToOriginal());
    find("[data-download]", frame).addEventListener("click", () => this.#download());
    this.#box.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType === "mouse") this.#fetch().catch(() => {});
    });
    this.#box.addEventListener("click", ({ x, y }) => this.#editor || this.#edit({ x, y }));
    this.#box.addEventListener("focusin", ({ target }) => {
      if ((target as Element).matches("pre:focus-visible")) this.#edit();
    });

    const chosen = [...this.#menu.options].find(({ value }) => value === drafts.get(CHOSEN));
    if (chosen) chosen.selected = true;
    this.#show();
  }

  get text(): string {
    return this.#textOf(this.#title);
  }

  /** The titles and texts of the reader's own programs above this one in the menu. */
  get earlier(): [string, string][] {
    const above = [...this.#originals.keys()].slice(0, this.#menu.selectedIndex);
    return above
      .filter((title) => this.drafts.get(title) !== null)
      .map((title) => [title, this.#textOf(title)]);
  }

  get #title(): string {
    return this.#menu.value;
  }

  get #original(): string {
    return this.#originals.get(this.#title) ?? "";
  }

  #textOf(title: string): string {
    return this.drafts.get(title) ?? this.#originals.get(title) ?? "";
  }

  #offer(title: string, original: string): void {
    if (this.#originals.has(title)) return;
    this.#originals.set(title, original);
    this.#menu.add(new Option(title, title));
  }

  /** Every draft is in the menu, even one whose program has been renamed or taken away. */
  #offerDrafts(): void {
    for (const title of this.drafts.programs.keys()) this.#offer(title, "");
  }

  #show(): void {
    this.#offerDrafts();
    const printed = this.#printed[this.#menu.selectedIndex];
    for (const each of this.#printed) each.classList.toggle("other", each !== printed);
    this.#editor?.open(this.#title, this.text);
    if (!printed || this.text !== this.#original) this.#load();
    this.#markEdited();
  }

  #markEdited(): void {
    const edited = this.text !== this.#original;
    this.#startOver.hidden = !edited || !this.#original;
    this.frame.classList.toggle("as-built", !edited && this.#menu.selectedIndex === 0);
  }

  #backToOriginal(): void {
    const aside = this.drafts.setAside(this.#title, this.text);
    this.drafts.set(this.#title, null);
    this.#show();
    this.#menu.focus(); // The button has gone.
    this.listeners.say(`Your version is kept in the menu, as “${aside}”.`);
  }

  #download(): void {
    const words = this.#title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["program"];
    offerFile(`${words.join("_")}.py`, `# ${this.#title}\n${this.text}\n`);
  }

  #edited(text: string): void {
    this.drafts.set(this.#title, text === this.#original ? null : text);
    if (!this.drafts.stored) this.listeners.say(NOT_STORED);
    this.#markEdited();
  }

  async #edit(at?: { x: number; y: number }): Promise<void> {
    const focused = document.activeElement;
    await this.#load();
    // The reader may have moved on while the editor was on its way.
    if ([focused, document.body].includes(document.activeElement)) this.#editor?.focus(at);
  }

  #fetch(): Promise<{ CodeEditor: typeof CodeEditor }> {
    return loadLazy("code-editor");
  }

  #load(): Promise<void> {
    this.#loading ??= this.#fetch().then(
      ({ CodeEditor }) => {
        const edited = (text: string) => this.#edited(text);
        this.#editor = new CodeEditor(this.#box, { edited, run: this.listeners.run });
        this.#box.classList.add("editing");
        this.#editor.open(this.#title, this.text);
      },
      (error: Error) => {
        this.#loading = undefined;
        this.listeners.say(error.message);
      },
    );
    return this.#loading;
  }
}
