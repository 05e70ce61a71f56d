import { Python } from "../runtime/python";
import { Address } from "./address";
import { type Change, isAdjustment } from "./changes";
import { findAll } from "./dom";
import {
  gameIn,
  home,
  type Query,
  readLink,
  sameQuery,
  searchFor,
  settingsIn,
  viewIn,
} from "./link";
import { notify } from "./messages";
import { Redrawer } from "./redrawer";
import { View, type ViewEvent } from "./view";

/** The page's game and its views, and all that a reader can ask of them. */
export class Page {
  readonly python = new Python();
  readonly views = findAll("[data-view]").map((element) => new View(element));
  readonly figures = this.views.filter((view) => view.isFigure);
  readonly address = new Address(
    () => this.search,
    () => this.load(readLink(location.search), "revisited"),
  );

  private readonly redrawer = new Redrawer(this.python, this.views, this.address, {
    stepped: () => this.tell(),
    rested: () => {
      if (this.python.status.state === "loading") return;
      for (const resolve of this.waiters.splice(0)) resolve();
    },
  });
  private readonly waiters: (() => void)[] = [];
  private told = "";

  view(name: string): View | undefined {
    return this.views.find((view) => view.name === name);
  }

  figuresOf(kind: string): View[] {
    return this.figures.filter(({ element }) => element.dataset.figure === kind);
  }

  viewAround(element: Element): View | undefined {
    return this.views.find((view) => view.element.contains(element));
  }

  /** The settings as the reader last asked for them, whether or not Python has seen them. */
  get wanted(): Query {
    return this.redrawer.changes.appliedTo(this.redrawer.query);
  }

  /** Those settings, and every figure's view. */
  get link(): Query {
    const { wanted } = this;
    return Object.assign({}, wanted, ...this.figures.map((view) => view.linkFor(wanted)));
  }

  /** The address's query string, which is empty while the page is as it was built. */
  get search(): string {
    const isHome = searchFor(this.link) === searchFor(home.game);
    return isHome ? home.search : searchFor({ ...this.link, ...home.carried });
  }

  get isBusy(): boolean {
    return this.views.some((view) => this.redrawer.isOutOfDate(view));
  }

  /** Draw each view unseen, since a first drawing also loads its code. Real work ends this. */
  async rehearse(): Promise<void> {
    for (const view of this.views) {
      if (this.isBusy) return;
      await this.python.call(view.request(this.redrawer.query, []));
    }
  }

  /** Change some of the page's settings. One control's run of changes is one step of history. */
  change(values: Query, control?: HTMLElement): void {
    const change = { values, control };
    if (!isAdjustment(change)) this.address.beginEntry();
    else if (!this.redrawer.changes.areAdjusting)
      this.address.beginEntry(Object.keys(values).join());
    this.ask(change);
  }

  /** Put a link's game and views in place of the page's, as a step of history. */
  open(link: Query): void {
    this.address.beginEntry();
    this.load(link, "new");
  }

  /** Follow a link in the prose, which sets the whole view of each figure that it names. */
  follow(link: Query): void {
    const values = settingsIn(link);
    const named = this.figures.filter(({ name }) => Object.keys(viewIn(link, name)).length > 0);
    // At once, since the browser notes where the reader was as the entry is made.
    this.address.pushEntry();
    for (const view of named) view.setFields(viewIn(link, view.name));
    if (Object.keys(values).length > 0) this.ask({ values });
    else this.touch(named[0]);
    // A figure's main picture is at its top, which must show even if its foot cannot.
    const isTall = (named[0]?.element.offsetHeight ?? 0) > 0.8 * innerHeight;
    named[0]?.element.scrollIntoView({ block: isTall ? "start" : "nearest" });
  }

  /** Show what a link says, and leave the history alone. */
  load(link: Query, when: Change["link"]): void {
    for (const view of this.figures) {
      const fields = view.fieldsIn(link);
      if (!sameQuery(fields, view.fields)) view.setFields(fields);
    }
    const game = gameIn(link);
    // With only views to change, recordings may answer.
    if (when !== "first" && this.isPlaying(game)) {
      notify("");
      this.touch();
    } else this.ask({ values: game, link: when });
  }

  /** In a frame, the link waits for `release`, or for the reader's first change or event. */
  hold(): void {
    this.redrawer.isHeld = true;
  }

  get isHeld(): boolean {
    return this.redrawer.isHeld;
  }

  release(): void {
    if (this.isHeld) this.touch();
  }

  /** Hand an event to a view. With `latest`, only the newest of a run of them is computed. */
  send(view: View, event: ViewEvent, latest = false): void {
    view.queue(event, latest);
    this.touch(view);
  }

  /** Do what a control's data attributes say with `value`. */
  use(control: HTMLElement, value?: unknown): void {
    const view = this.viewAround(control);
    const { setting, memory, action } = control.dataset;
    if (setting) this.change({ [setting]: String(value) }, control);
    else if (view && (memory || action)) this.send(view, { memory, action, value });
  }

  /** Do at once whatever has been put off. It resolves when no more can be done. */
  settled(): Promise<void> {
    if (this.isHeld) return Promise.resolve();
    this.address.write();
    return new Promise((resolve) => {
      this.waiters.push(resolve);
      this.redrawer.agenda.stopWaiting();
    });
  }

  private isPlaying(game: Query): boolean {
    return !this.address.isFrozen && searchFor(game) === searchFor(this.wanted);
  }

  private ask(change: Change): void {
    notify("");
    this.redrawer.changes.add(change);
    if (change.link === "first" && this.isHeld) this.tell();
    else this.touch(change.control && this.viewAround(change.control));
  }

  private touch(view?: View): void {
    const { python, redrawer, address } = this;
    redrawer.isHeld = address.isFrozen = false;
    python.wake();
    // Python may be long in coming, and a reload must lose nothing.
    if (python.status.state !== "ready") address.write();
    redrawer.agenda.touch(view);
    this.tell();
    redrawer.work();
  }

  /** Mark the views that are out of date, and tell scripts if the link has changed or been released. */
  private tell(): void {
    for (const view of this.views) view.markBusy(this.redrawer.isOutOfDate(view));
    const news = `${this.isHeld}${this.search}`;
    if (news === this.told) return;
    this.told = news;
    document.dispatchEvent(new CustomEvent("wanted"));
  }
}
