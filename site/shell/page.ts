import { Python } from "../runtime/python";
import { linkFormat, prepareAddress, writeAddress, writeAddressAfterPaint } from "./address";
import { Agenda } from "./agenda";
import { find, findAll } from "./dom";
import { offerFile } from "./downloads";
import { announce, notify } from "./messages";
import { type Drawing, type Query, sameQuery, View, type ViewEvent } from "./view";

interface Change {
  values: Query;
  /** Put before Python's reason if it refuses the change. */
  apology: string;
}

/** The settings after a change, and why it was refused, if it was. */
interface Verdict {
  query: Query;
  error: string;
}

function sameKeys(one: Query, other: Query): boolean {
  return Object.keys(one).join() === Object.keys(other).join();
}

/** The page's game and its views. It asks Python for one thing at a time, the most urgent first. */
export class Page {
  readonly python = new Python();
  readonly builtFor: Query = Object.fromEntries(JSON.parse(find("#settings").textContent ?? ""));
  readonly views = findAll("[data-view]").map((element) => new View(element, this.builtFor));
  query = this.builtFor;

  private readonly agenda = new Agenda(this.views, () => this.work());
  private changes: Change[] = [];
  private changing = false;
  private answering?: View;
  private held = false;
  private working = false;

  constructor() {
    this.python.watch(({ state }) => state === "ready" && this.work());
  }

  view(name: string): View | undefined {
    return this.views.find((view) => view.name === name);
  }

  viewAround(element: Element): View | undefined {
    return this.views.find((view) => view.element.contains(element));
  }

  /** The settings as the reader last asked for them, whether or not Python has seen them. */
  get wanted(): Query {
    return this.changes.reduce((query, { values }) => {
      // Naming a board replaces the whole game, and keeps only what lies beside it.
      const stays = ([name]: [string, string]) =>
        !("board" in values) || name in linkFormat.implied;
      return { ...Object.fromEntries(Object.entries(query).filter(stays)), ...values };
    }, this.query);
  }

  /** Change the page's settings. */
  change(values: Query, from?: View, apology = ""): void {
    notify("");
    const last = this.changing && this.changes.length === 1 ? undefined : this.changes.at(-1);
    if (last && sameKeys(last.values, values)) this.changes.pop();
    this.changes.push({ values, apology });
    const waiting = this.python.status.state !== "ready";
    if (waiting && !apology) {
      prepareAddress(this.wanted, this.builtFor);
      writeAddress();
    }
    this.touch(from);
  }

  /** Queue a change that waits for `release`, or for the reader's first change or event. */
  hold(values: Query, apology: string): void {
    this.changes.push({ values, apology });
    this.held = true;
  }

  release(): void {
    if (this.held) this.touch();
  }

  /** Hand an event to a view. With `latest`, only the newest of a run of them is computed. */
  send(view: View, event: ViewEvent, latest = false): void {
    view.queue(event, latest);
    this.touch(view);
  }

  /** Do at once whatever has been put off. */
  catchUp(): void {
    writeAddress();
    this.agenda.stopWaiting();
  }

  /** Do what a control's data attributes say with `value`. */
  use(control: HTMLElement, value?: unknown): void {
    const view = this.viewAround(control);
    const { setting, memory, action } = control.dataset;
    if (setting) this.change({ [setting]: String(value) }, view);
    else if (view && (memory || action)) this.send(view, { memory, action, value });
  }

  private touch(view?: View): void {
    this.held = false;
    this.agenda.touch(view);
    this.markBusy();
    this.work();
  }

  private async work(): Promise<void> {
    if (this.working || this.held) return;
    this.working = true;
    try {
      // After a failure only Retry starts Python again. Changes and events wait for it.
      while (this.python.status.state !== "failed") {
        const job = this.nextJob();
        if (!job) break;
        await this.python.start();
        await job();
        this.markBusy();
        if (this.changes.length === 0) writeAddressAfterPaint();
      }
    } catch (error) {
      if (this.python.status.state !== "failed") throw error;
    } finally {
      this.working = false;
    }
  }

  private nextJob(): (() => Promise<void>) | undefined {
    if (this.changes.length > 0 && !this.lags(this.agenda.touched)) return () => this.applyChange();
    const view = this.agenda.next(this.views.filter((view) => this.lags(view)));
    return view && (() => this.draw(view));
  }

  /** Whether a view has missed a change. It is drawn before the next, so a slider never starves it. */
  private lags(view?: View): boolean {
    return view !== undefined && !sameQuery(view.drawnFor, this.query);
  }

  private async applyChange(): Promise<void> {
    const [change] = this.changes;
    if (!change) return;
    const request = { query: this.query, values: change.values };
    const view = this.agenda.foremostFigure;
    this.changing = true;
    const verdict = this.python.call<Verdict>({ task: "change", ...request });
    // Asked for at once, to save a round trip. If it fails, the view is drawn in its turn.
    const early =
      view &&
      this.python.call<Drawing>({ ...view.request(this.query, []), ...request }).catch(() => {});
    const { query, error } = await verdict.finally(() => {
      this.changing = false;
    });
    this.changes.shift();
    const retyped = this.changes.some(({ values }) => sameKeys(values, change.values));
    if (error && !retyped) notify(change.apology + error);
    // A bad link stays in the address bar, where it can be mended.
    if (!(error && change.apology)) this.adopt(query);
    const drawing = await early;
    if (drawing && !error) view?.show(drawing, query, this.changes.length > 0);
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
      view.show(drawing, query, this.changes.length > 0);
      if (drawing.query && !sameQuery(drawing.query, query)) this.adopt(drawing.query);
      if (drawing.announcement) announce(drawing.announcement);
      if (drawing.download) offerFile(drawing.download.name, drawing.download.text);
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
    view.memory = { ...view.memory, running: false };
    notify(`A fault in this page stopped “${view.name}” from updating. It shows an earlier game.`);
  }

  private adopt(query: Query): void {
    this.query = query;
    prepareAddress(this.wanted, this.builtFor);
  }

  private markBusy(): void {
    for (const view of this.views) {
      const waiting = view.events.length > 0 || view === this.answering;
      view.markBusy(this.changes.length > 0 || waiting || this.lags(view));
    }
  }
}
