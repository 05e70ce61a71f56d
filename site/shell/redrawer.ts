import type { Python } from "../runtime/python";
import { Replies } from "../runtime/replies";
import type { Address } from "./address";
import { Agenda } from "./agenda";
import { type Change, Changes, isAdjustment, type Verdict } from "./changes";
import { offerFile } from "./downloads";
import { builtFor, changed, type Query, sameQuery } from "./link";
import { announce, notify } from "./messages";
import { isBeingTyped } from "./morph";
import type { Drawing, View, ViewEvent } from "./view";

const TICK: ViewEvent = { action: "tick" };
/** How long to wait for a paint. A hidden tab has none. */
const PAINT_MS = 100;

/** Brings the views up to date. It asks for one thing at a time, the most urgent first. */
export class Redrawer {
  readonly changes = new Changes();
  readonly agenda: Agenda;
  /** The settings that have been accepted. */
  query = builtFor;
  /** Nothing is asked for while this is true. */
  isHeld = false;

  private readonly replies: Replies;
  private answering?: View;
  private working = false;

  /** `stepped` is called after each reply, and `rested` when no more can be done for now. */
  constructor(
    private readonly python: Python,
    private readonly views: View[],
    private readonly address: Address,
    private readonly listener: { stepped(): void; rested(): void },
  ) {
    this.agenda = new Agenda(views, () => this.work());
    this.replies = new Replies(python, () => this.work());
  }

  isOutOfDate(view: View): boolean {
    const waiting = view.events.length > 0 || view === this.answering;
    return this.isHeld ? view.isVeiled : this.changes.length > 0 || waiting || this.lags(view);
  }

  async work(): Promise<void> {
    if (this.working || this.isHeld) return;
    this.working = true;
    try {
      await Promise.resolve(); // So that all the events of one gesture go in one request.
      for (let job = this.nextJob(); job; job = this.nextJob()) {
        await job();
        this.listener.stepped();
      }
    } catch (error) {
      // After a failure only Retry starts Python again. Changes and events wait for it.
      if (this.python.status.state !== "failed") throw error;
    } finally {
      this.working = false;
      this.listener.rested();
    }
  }

  private nextJob(): (() => Promise<void>) | undefined {
    const { changes, replies, agenda } = this;
    const canDraw = (view: View) => replies.has(view.request(this.query, this.eventsFor(view)));
    const change = changes.first;
    // The view in use is drawn before the next change, so that a slider never starves it.
    const isOwed = agenda.touched && this.lags(agenda.touched) && canDraw(agenda.touched);
    if (change && !isOwed) {
      const request = { task: "change", ...this.argumentsOf(change) };
      return replies.has(request) ? () => this.apply(change, request) : undefined;
    }
    const wanting = this.views.filter((view) => this.isOutOfDate(view) || view.running);
    const view = agenda.next(wanting.filter(canDraw), (view) => this.lags(view));
    return view && (() => this.draw(view));
  }

  private lags(view: View): boolean {
    return !view.shows(this.query) || (view.needsRedraw && !this.changes.first);
  }

  /** A change that undoes all earlier ones is put as a first change, which may be recorded. */
  private argumentsOf({ link, values }: Change): object {
    if (link) return { query: {}, values };
    const isAsFirst = sameQuery(changed(this.query, values), changed(builtFor, values));
    return { query: isAsFirst && !this.replies.areLive ? builtFor : this.query, values };
  }

  /** Recordings hold one event each. */
  private eventsFor(view: View): ViewEvent[] {
    if (view.events.length > 0) return view.events.slice(0, this.replies.areLive ? undefined : 1);
    return view.running && !this.lags(view) ? [TICK] : [];
  }

  private async apply(change: Change, request: object): Promise<void> {
    const asked = this.replies.to<Verdict>(request);
    // Asked for at once, to save a round trip. If it fails, the view is drawn in its turn.
    const isLast = this.replies.areLive && !change.link && this.changes.length === 1;
    const view = isLast ? this.agenda.foremostFigure : undefined;
    const redraw = view && { ...view.request(this.query, []), values: change.values };
    const early = redraw && this.replies.to<Drawing>(redraw).catch(() => {});

    const verdict = await this.changes.settle(asked);
    const query = verdict.error && change.link ? builtFor : verdict.query;
    this.query = query;
    if (verdict.error && !verdict.isMoot) this.refuse(change, verdict);
    for (const view of this.views) {
      if (change.link === "first") view.beginWith(query);
      if (change.link === "revisited" || isAdjustment(change)) view.recall(query);
    }
    const drawing = await early;
    if (drawing && view && !sameQuery(view.drawnFor, query)) {
      view.remember(drawing, query);
      view.show(drawing, query, this.changes.length > 0);
    }
    this.writeAfterPaint(view);
  }

  private refuse({ link, control }: Change, { error, unfinished }: Verdict): void {
    if (link) {
      this.address.holdBadLink(link === "first");
      notify(`This link cannot be opened, so the default is shown. ${error}`);
    } else if (control && isBeingTyped(control)) {
      if (unfinished) return;
      control.setAttribute("aria-invalid", "true");
      notify(error);
    } else {
      const view = this.views.find(({ element }) => control && element.contains(control));
      if (view) view.needsRedraw = true;
      notify(error);
    }
  }

  private async draw(view: View): Promise<void> {
    const [{ query }, { areLive }, events] = [this, this.replies, this.eventsFor(view)];
    const asked = view.events.splice(0, events.length);
    if (asked.length > 0) this.answering = view;
    try {
      const drawing = await this.replies.to<Drawing>(view.request(query, events));
      // A view that was only catching up gives way to the reader's next change.
      if (!this.agenda.isInSight(view) && asked.length === 0 && this.changes.length > 0) return;
      this.actOn(drawing, query, asked.some((event) => event.view) ? view : undefined);
      // A view that a recording only redrew stays untouched, so the next recording fits it too.
      if (areLive || asked.length > 0) view.remember(drawing, query);
      view.show(drawing, query, this.changes.length > 0);
      if (!(events.includes(TICK) && view.running)) this.writeAfterPaint(view);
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

  /** Act on what a drawing says to the rest of the page. `linked` was given a link's view. */
  private actOn(drawing: Drawing, query: Query, linked?: View): void {
    if (drawing.query && !sameQuery(drawing.query, query)) {
      this.address.beginEntry();
      this.query = drawing.query;
    }
    if (drawing.error && linked) {
      this.address.holdBadLink(false);
      notify(`This link’s view of “${linked.name}” cannot be shown. ${drawing.error}`);
    }
    if (drawing.announcement) announce(drawing.announcement);
    if (drawing.download) offerFile(drawing.download.name, drawing.download.text);
  }

  /** One view's fault must not stop the others, or repeat for ever. */
  private giveUp(view: View, error: unknown): void {
    console.error(error);
    view.drawnFor = this.query;
    view.needsRedraw = false;
    view.memory = { ...view.memory, running: false };
    notify(`A fault in this page stopped “${view.name}” from updating. It shows an earlier game.`);
  }

  /** A new address costs the browser as much as a redraw does, so it lets the redraw go first. */
  private writeAfterPaint(drawn?: View): void {
    const paint = new Promise((resume) => {
      requestAnimationFrame(() => setTimeout(resume));
      setTimeout(resume, PAINT_MS);
    }).then(() => {
      if (!this.changes.first) this.address.write();
    });
    if (drawn?.isFigure && drawn.onScreen) this.agenda.giveWayTo(paint);
  }
}
