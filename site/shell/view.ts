import { morph } from "./morph";

/** A view that waits this long for its redraw fades, to show that it is out of date. */
const LATE_MS = 400;

/** The page's settings, in the names and values of a link. */
export type Query = Record<string, string>;

/** What a control asks of its figure: to call an action, or to set a field of its memory. */
export interface ViewEvent {
  action?: string;
  memory?: string;
  value?: unknown;
}

export interface Drawing {
  html: string;
  memory?: Record<string, unknown>;
  query?: Query;
  pace?: number;
  announcement?: string;
  download?: { name: string; text: string } | null;
}

export function sameQuery(one: Query, other: Query): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** A part of the page that Python draws: a figure, a guess, the bar, or a passage of prose. */
export class View {
  readonly name: string;
  memory: Record<string, unknown> = {};
  events: ViewEvent[] = [];
  onScreen = false;
  /** When a running figure wants its next tick. */
  due = 0;
  private fading = 0;

  constructor(
    readonly element: HTMLElement,
    public drawnFor: Query,
  ) {
    this.name = element.dataset.view ?? "";
  }

  get isFigure(): boolean {
    return this.element.hasAttribute("data-figure");
  }

  get running(): boolean {
    return this.memory.running === true;
  }

  /** Queue an event. One that sets a field, or is `latest`, replaces its like at the queue's end. */
  queue(event: ViewEvent, latest: boolean): void {
    const last = this.events.at(-1);
    const alike = last && last.action === event.action && last.memory === event.memory;
    if (alike && (latest || event.memory)) this.events.pop();
    this.events.push(event);
  }

  request(query: Query, events: ViewEvent[]): object {
    const { source } = this.element.dataset;
    if (source !== undefined) return { task: "write", source, query };
    const { name: view, memory, drawnFor: drawn_for } = this;
    return { task: "draw", view, query, drawn_for, memory, events };
  }

  show(drawing: Drawing, query: Query, keepValues: boolean): void {
    this.memory = drawing.memory ?? {};
    this.drawnFor = drawing.query ?? query;
    this.due = performance.now() + (drawing.pace ?? 0);
    this.restartFade(this.element.getAttribute("aria-busy") === "true");
    morph(this.element, drawing.html, keepValues || this.events.length > 0);
    // Lay it out now, in the wait for the next frame, and not as part of that frame.
    if (this.onScreen && this.isFigure) this.element.getBoundingClientRect();
    this.element.dispatchEvent(new CustomEvent("drawn", { bubbles: true }));
  }

  markBusy(busy: boolean): void {
    if (this.element.getAttribute("aria-busy") === String(busy)) return;
    this.element.setAttribute("aria-busy", String(busy));
    this.restartFade(busy);
  }

  /** A timer, since a delayed CSS transition on every picture costs more than the redraw. */
  private restartFade(waiting: boolean): void {
    const fade = () => this.element.toggleAttribute("data-late", this.onScreen);
    clearInterval(this.fading);
    this.element.removeAttribute("data-late");
    if (waiting) this.fading = window.setInterval(fade, LATE_MS);
  }
}
