/** The address bar, which holds the page's state, and the history, which is its undo. */

import { framed } from "./frame";
import { type Query, readLink } from "./link";

const RETRY_MS = 1000;

export class Address {
  /** The link that brought the reader here. It outlasts a reload. */
  firstLink: Query = history.state?.firstLink ?? readLink(location.search);
  isFrozen = false;

  private shown = location.search;
  private needsEntry = false;
  private run?: string;
  private timer = 0;

  /** `search` gives what the address should say. `moved` is called on Back and Forward. */
  constructor(
    private readonly search: () => string,
    moved: () => void,
  ) {
    addEventListener("popstate", () => {
      const isOtherState = location.search !== this.shown;
      this.shown = location.search;
      this.needsEntry = false;
      this.run = undefined;
      if (isOtherState) moved();
      // A link to a chapter fires this too, and its new entry has no state yet.
      if (!history.state) this.record("replaceState", location.search);
    });
  }

  /** Leave the present state in the history. Acts in a row that name one `run` share an entry. */
  beginEntry(run?: string): void {
    if (run && run === this.run) return;
    this.run = run;
    this.write();
    // A frame shares its host's history, where Back should leave the host's page.
    this.needsEntry = !framed;
  }

  /** Make an entry now, even if nothing is to change, so that Back returns to this place. */
  pushEntry(): void {
    this.beginEntry();
    if (this.needsEntry) this.record("pushState", location.search);
    this.needsEntry = false;
  }

  /** A bad link stays where it can be mended, until the reader does something else. */
  holdBadLink(isFirst: boolean): void {
    this.isFrozen = true;
    if (isFirst) this.firstLink = {};
  }

  write(): void {
    clearTimeout(this.timer);
    const search = this.search();
    if (this.isFrozen || search === location.search || window.origin === "null") return;
    this.record(this.needsEntry ? "pushState" : "replaceState", search);
    if (location.search === search) this.needsEntry = false;
    else this.timer = window.setTimeout(() => this.write(), RETRY_MS);
  }

  private record(how: "pushState" | "replaceState", search: string): void {
    try {
      history[how]({ firstLink: this.firstLink }, "", location.pathname + search + location.hash);
    } catch {
      // Browsers ration these calls.
    }
    this.shown = location.search;
  }
}
