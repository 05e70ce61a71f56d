import { isEmbed } from "./frame";
import {
  builtFor,
  changesGame,
  inChapter,
  isSameGame,
  linkFormat,
  only,
  type Query,
  readLink,
  sameQuery,
  viewIn,
} from "./link";
import { morph } from "./morph";

/** A view that waits this long for its redraw fades, to show that it is out of date. */
const LATE_MS = 400;
/** Work is kept for so many earlier games. No browser's Back reaches further. */
const MOST_KEPT = 100;

type Memory = Record<string, unknown>;

/** A request to call an action, to set a field of the memory, or to show a link's view. */
export interface ViewEvent {
  action?: string;
  memory?: string;
  value?: unknown;
  view?: Query;
}

export interface Drawing {
  html: string;
  memory?: Memory;
  query?: Query;
  view?: Query;
  /** Whether the change of game cost the figure some of its work. */
  forgot?: boolean;
  pace?: number;
  error?: string;
  announcement?: string;
  download?: { name: string; text: string } | null;
}

/** A part of the page that Python draws: a figure, a guess, the bar, or a passage of prose. */
export class View {
  readonly name: string;
  memory: Memory;
  events: ViewEvent[] = [];
  /** The settings that it shows. */
  drawnFor = builtFor;
  /** Whether its markup or its controls may show something else, even so. */
  needsRedraw = false;
  /** Its view fields that differ from its first view. */
  fields: Query = {};
  onScreen = false;
  /** When a running figure wants its next tick. */
  due = 0;
  /** Its memory as it was in earlier games, where leaving them cost it work. */
  private readonly keptWork = new Map<string, Memory>();
  /** The settings that its memory belongs to. */
  private memoryFor = builtFor;
  private readonly firstMemory: Memory;
  /** Whether the reader has done more with it than to follow links. */
  private isUsed = false;
  private fading = 0;

  constructor(readonly element: HTMLElement) {
    this.name = element.dataset.view ?? "";
    const { firstView } = element.dataset;
    this.memory = this.firstMemory = firstView ? { first_view: readLink(firstView) } : {};
  }

  get isFigure(): boolean {
    return this.element.hasAttribute("data-figure");
  }

  get title(): string {
    return this.element.querySelector<HTMLElement>("[data-embed]")?.dataset.title ?? "";
  }

  get running(): boolean {
    return this.memory.running === true;
  }

  /** What it plays in place of the page's game, in words. Empty if it plays the page's. */
  get ownGame(): string {
    return this.awaitedFields?.board === "page" ? "" : (this.body?.dataset.ownGame ?? "");
  }

  /** Whether its own game happens to be the one in these settings. */
  ownGameIs(settings: Query): boolean {
    const board = this.body?.dataset.ownPreset;
    return board !== undefined && isSameGame(settings, { board });
  }

  /** Whether it was drawn for these settings. Another chapter's parameters make no difference. */
  shows(query: Query): boolean {
    const { chapter } = this.element.dataset;
    return sameQuery(inChapter(this.drawnFor, chapter), inChapter(query, chapter));
  }

  /** The settings that reach it in a view; and for the rest, those that it was built for. */
  followed(settings: Query, { board }: Query = this.fields): Query {
    const seen = inChapter(settings, this.element.dataset.chapter);
    if (board ? board === "page" : !this.ownGame) return seen;
    const own = this.body?.dataset.follows?.split(" ") ?? [];
    const follows = [...own, ...Object.keys(linkFormat.defaults)];
    return {
      ...only(builtFor, (name) => !follows.includes(name)),
      ...only(seen, (name) => follows.includes(name)),
    };
  }

  /** Its part of a link to these settings. In an embed, that must not leave its game in doubt. */
  linkFor(settings: Query, isForEmbed = isEmbed): Query {
    const board = isForEmbed && changesGame(settings) && this.element.dataset.adopts;
    const fields = Object.entries({ ...(board && { board }), ...this.fields });
    return Object.fromEntries(fields.map(([field, text]) => [`${this.name}.${field}`, text]));
  }

  /** The view that a link gives it. In an embed, it may adopt the link's game unless told not to. */
  fieldsIn(link: Query): Query {
    const { adopts } = this.element.dataset;
    const adopted = isEmbed && adopts && changesGame(link) && { board: "page" };
    const fields: Query = { ...adopted, ...viewIn(link, this.name) };
    return only(fields, (field) => field !== "board" || fields.board !== adopts);
  }

  /** The view fields that a link has asked for, until Python is given them. */
  get awaitedFields(): Query | undefined {
    return this.events.filter((event) => event.view).at(-1)?.view;
  }

  /** Queue an event. One that sets a field, or is `latest`, replaces its like at the queue's end. */
  queue(event: ViewEvent, latest: boolean): void {
    const last = this.events.at(-1);
    const alike = last && last.action === event.action && last.memory === event.memory;
    if (alike && (latest || event.memory)) this.events.pop();
    this.events.push(event);
    this.isUsed ||= !event.view;
  }

  /** Show these view fields, and the rest as in its first view. */
  setFields(fields: Query): void {
    this.fields = fields;
    this.queue({ view: fields }, true);
  }

  /** Take settings as its own, without following the change to them. */
  beginWith(query: Query): void {
    this.needsRedraw ||= !sameQuery(this.drawnFor, query);
    this.drawnFor = this.memoryFor = query;
  }

  /** On the way back to a game, bring back the work that was left there. */
  recall(query: Query): void {
    const memory = this.keptWork.get(JSON.stringify(query));
    if (!memory || sameQuery(this.memoryFor, query)) return;
    this.keepWork();
    this.memory = memory;
    this.beginWith(query);
    this.setFields(this.fields);
  }

  request(query: Query, events: ViewEvent[]): object {
    const { name: view, memoryFor: drawn_for } = this;
    // With no work to keep, a link's view is asked for afresh, which is how it was recorded.
    const memory = events[0]?.view && !this.isUsed ? this.firstMemory : this.memory;
    return { task: "draw", view, query, drawn_for, memory, events };
  }

  remember(drawing: Drawing, query: Query): void {
    if (drawing.forgot) this.keepWork();
    this.memory = drawing.memory ?? {};
    this.isUsed ||= this.running;
    this.memoryFor = drawing.query ?? query;
    this.keptWork.delete(JSON.stringify(this.memoryFor));
  }

  /** With `isBehind`, the reader has already changed the settings again. */
  show(drawing: Drawing, query: Query, isBehind: boolean): void {
    this.drawnFor = drawing.query ?? query;
    this.needsRedraw = isBehind;
    if (!this.awaitedFields) this.fields = drawing.view ?? {};
    this.due = performance.now() + (drawing.pace ?? 0);
    this.restartFade(this.element.getAttribute("aria-busy") === "true");
    morph(this.element, drawing.html, isBehind || this.events.length > 0);
    // Lay it out now, in the wait for the next frame, and not as part of that frame.
    if (this.onScreen && this.isFigure) this.element.getBoundingClientRect();
    this.element.dispatchEvent(new CustomEvent("drawn", { bubbles: true }));
  }

  /** Hide its picture behind `words`, until it is up to date. */
  veil(words: string): void {
    this.element.dataset.veiled = words;
  }

  get isVeiled(): boolean {
    return this.element.hasAttribute("data-veiled");
  }

  markBusy(busy: boolean): void {
    if (!busy) this.element.removeAttribute("data-veiled");
    if (this.element.getAttribute("aria-busy") === String(busy)) return;
    this.element.setAttribute("aria-busy", String(busy));
    this.restartFade(busy);
  }

  private get body(): HTMLElement | null {
    return this.element.querySelector(".figure-body");
  }

  private keepWork(): void {
    this.keptWork.set(JSON.stringify(this.memoryFor), { ...this.memory, running: false });
    for (const game of [...this.keptWork.keys()].slice(0, -MOST_KEPT)) this.keptWork.delete(game);
  }

  /** A timer, since a delayed CSS transition on every picture costs more than the redraw. */
  private restartFade(waiting: boolean): void {
    const fade = () => this.element.toggleAttribute("data-late", this.onScreen);
    clearInterval(this.fading);
    this.element.removeAttribute("data-late");
    if (waiting) this.fading = window.setInterval(fade, LATE_MS);
  }
}
