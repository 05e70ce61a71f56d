import { Python } from "../runtime/python";
import { Address } from "./address";
import { Agenda } from "./agenda";
import { type Change, Changes, isAdjustment, type Verdict } from "./changes";
import { findAll } from "./dom";
import { offerFile } from "./downloads";
import {
  builtFor,
  differences,
  gameIn,
  type Query,
  readLink,
  sameQuery,
  searchFor,
  viewIn,
} from "./link";
import { announce, notify } from "./messages";
import { isBeingTyped } from "./morph";
import { type Drawing, View, type ViewEvent } from "./view";

/** The page's game and its views. It asks Python for one thing at a time, the most urgent first. */
export class Page {
  readonly python = new Python();
  readonly views = findAll("[data-view]").map((element) => new View(element));
  readonly figures = this.views.filter((view) => view.isFigure);
  readonly address = new Address(
    () => this.search,
    (isOtherState) => this.moved(isOtherState),
  );
  /** The settings that Python has accepted. */
  query = builtFor;
  /** In a frame, the link waits for `release`, or for the reader's first change or event. */
  isHeld = false;

  private readonly agenda = new Agenda(this.views, () => this.work());
  private readonly changes = new Changes();
  /** The setting that the newest history entry was made for, while a control is moving it. */
  private adjusting?: string;
  private answering?: View;
  private working = false;
  private told = "";
  private readonly waiters: (() => void)[] = [];

  constructor() {
    this.python.watch(({ state }) => state === "ready" && this.work());
  }

  view(name: string): View | undefined {
    return this.views.find((view) => view.name === name);
  }

  viewAround(element: Element): View | undefined {
    return this.views.find((view) => view.element.contains(element));
  }

  /** The game of the link that brought the reader here. */
  get opened(): Query {
    return gameIn(this.address.firstLink);
  }

  /** The settings as the reader last asked for them, whether or not Python has seen them. */
  get wanted(): Query {
    return this.changes.appliedTo(this.query);
  }

  /** Those settings, and every figure's view. */
  get link(): Query {
    return Object.assign({}, this.wanted, ...this.views.map((view) => view.link));
  }

  /** The address's query string, which is empty while the page is as it was built. */
  get search(): string {
    return sameQuery(this.link, builtFor) ? "" : searchFor(this.link);
  }

  /** Change some of the page's settings. One control's run of changes is one step of history. */
  change(values: Query, control?: HTMLElement): void {
    const change = { values, control };
    const setting = isAdjustment(change) ? Object.keys(values).join() : undefined;
    const continues = setting && (setting === this.adjusting || this.changes.areAdjusting);
    if (!continues) this.address.beginEntry();
    this.adjusting = setting;
    this.ask(change);
  }

  /** Put a link's game and views in place of the page's, as a step of history. */
  open(link: Query): void {
    this.beginEntry();
    this.load(link, "new");
  }

  /** Show what a link says, and leave the history alone. */
  load(link: Query, when: Change["link"]): void {
    const game = gameIn(link);
    for (const view of this.figures) {
      const fields = viewIn(link, view.name);
      if (!sameQuery(fields, view.fields)) view.setFields(fields);
      if (document.body.matches(".embed") && differences(game).length > 0) {
        view.queue({ action: "adopt_game" }, true);
      }
    }
    this.ask({ values: game, link: when });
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
      this.agenda.stopWaiting();
    });
  }

  private moved(isOtherState: boolean): void {
    this.adjusting = undefined;
    if (isOtherState) this.load(readLink(location.search), "revisited");
  }

  private ask(change: Change): void {
    notify("");
    this.changes.add(change);
    if (change.link === "first" && this.isHeld) this.tell();
    else this.touch(change.control && this.viewAround(change.control));
  }

  private touch(view?: View): void {
    this.isHeld = this.address.isFrozen = false;
    // Python may be long in coming, and a reload must lose nothing.
    if (this.python.status.state !== "ready") this.address.write();
    this.agenda.touch(view);
    this.tell();
    this.work();
  }

  private async work(): Promise<void> {
    if (this.working || this.isHeld) return;
    this.working = true;
    try {
      // After a failure only Retry starts Python again. Changes and events wait for it.
      while (this.python.status.state !== "failed") {
        const job = this.nextJob();
        if (!job) break;
        await this.python.start();
        await job();
        this.tell();
      }
    } catch (error) {
      if (this.python.status.state !== "failed") throw error;
    } finally {
      this.working = false;
      for (const resolve of this.waiters.splice(0)) resolve();
    }
  }

  private nextJob(): (() => Promise<void>) | undefined {
    const change = this.changes.first;
    if (change && !this.lags(this.agenda.touched)) return () => this.apply(change);
    const view = this.agenda.next(this.views.filter((view) => this.lags(view)));
    return view && (() => this.draw(view));
  }

  /** Whether a view has missed a change. It is drawn before the next, so a slider never starves it. */
  private lags(view?: View): boolean {
    if (!view) return false;
    return !sameQuery(view.drawnFor, this.query) || (view.needsRedraw && !this.changes.first);
  }

  private async apply(change: Change): Promise<void> {
    const request = { query: change.link ? {} : this.query, values: change.values };
    const asked = this.python.call<Verdict>({ task: "change", ...request });
    // Asked for at once, to save a round trip. If it fails, the view is drawn in its turn.
    const view = change.link || this.changes.length > 1 ? undefined : this.agenda.foremostFigure;
    const early =
      view &&
      this.python.call<Drawing>({ ...view.request(this.query, []), ...request }).catch(() => {});
    const verdict = await this.changes.settle(asked);
    const query = verdict.error && change.link ? builtFor : verdict.query;
    this.query = query;
    if (verdict.error && !verdict.isMoot) this.refuse(change, verdict);
    for (const view of this.views) {
      if (change.link === "first") view.beginWith(query);
      if (change.link === "revisited" || isAdjustment(change)) view.recall(query);
    }
    const drawing = await early;
    const isWanted = drawing && view && !sameQuery(view.drawnFor, query);
    if (isWanted) view.show(drawing, query, this.changes.length > 0);
    this.writeAfterPaint();
  }

  private refuse({ link, control }: Change, { error, unfinished }: Verdict): void {
    const view = control && this.viewAround(control);
    if (link) {
      this.address.holdBadLink(link === "first");
      notify(`This link cannot be opened, so the default is shown. ${error}`);
    } else if (control && isBeingTyped(control)) {
      if (unfinished) return;
      control.setAttribute("aria-invalid", "true");
      notify(error);
    } else {
      if (view) view.needsRedraw = true;
      notify(error);
    }
  }

  private async draw(view: View): Promise<void> {
    const { query } = this;
    const asked = view.events.splice(0);
    const ticks = asked.length === 0 && view.running && !this.lags(view);
    if (asked.length > 0) this.answering = view;
    try {
      const request = view.request(query, ticks ? [{ action: "tick" }] : asked);
      const drawing = await this.python.call<Drawing>(request);
      // A view that was only catching up gives way to the reader's next change.
      if (!this.agenda.isInSight(view) && asked.length === 0 && this.changes.length > 0) return;
      if (drawing.query && !sameQuery(drawing.query, query)) {
        this.beginEntry();
        this.query = drawing.query;
      }
      if (drawing.error && asked.some((event) => event.view)) {
        this.address.holdBadLink(false);
        notify(`This link’s view of “${view.name}” cannot be shown. ${drawing.error}`);
      }
      view.show(drawing, query, this.changes.length > 0);
      if (drawing.announcement) announce(drawing.announcement);
      if (drawing.download) offerFile(drawing.download.name, drawing.download.text);
      if (!(ticks && view.running)) this.writeAfterPaint();
    } catch (error) {
      if (this.python.status.state === "failed") {
        view.events.unshift(...asked);
        throw error;
      }
      this.giveUp(view, error);
    } finally {
      this.answering = undefined;
    }
  }

  /** One view's fault must not stop the others, or repeat for ever. */
  private giveUp(view: View, error: unknown): void {
    console.error(error);
    view.drawnFor = this.query;
    view.needsRedraw = false;
    view.memory = { ...view.memory, running: false };
    notify(`A fault in this page stopped “${view.name}” from updating. It shows an earlier game.`);
  }

  private beginEntry(): void {
    this.adjusting = undefined;
    this.address.beginEntry();
  }

  /** A new address costs the browser as much as a redraw does, so it lets the redraw go first. */
  private writeAfterPaint(): void {
    requestAnimationFrame(() => setTimeout(() => this.changes.first || this.address.write()));
  }

  /** Mark the views that are out of date, and tell scripts if the link has changed or been released. */
  private tell(): void {
    for (const view of this.views) {
      const waiting = view.events.length > 0 || view === this.answering;
      view.markBusy(!this.isHeld && (this.changes.length > 0 || waiting || this.lags(view)));
    }
    const news = `${this.isHeld}${this.search}`;
    if (news === this.told) return;
    this.told = news;
    document.dispatchEvent(new CustomEvent("wanted"));
  }
}
