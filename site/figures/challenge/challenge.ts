/** The opening puzzle. The build has priced every chute and written every reply. */

import { squareUnder } from "../../shell/board";
import { find, findAll, on } from "../../shell/dom";
import { announce } from "../../shell/messages";
import { drawChute } from "./chute";

const BOARD = ".challenge .squares";
const HINTS = 3;

/** A chute's squares, in either order: it runs from the higher to the lower. */
type Ends = [number, number];

class Challenge {
  readonly board = find(BOARD);
  /** The end that stays put while the reader chooses the other. */
  anchor?: number;
  /** The chute on the board, and the reply that it got. */
  private placed?: { ends: Ends; reply: string };
  private misses = 0;
  private readonly changes: (number | null)[][];

  constructor(private readonly root: HTMLElement) {
    this.changes = this.data("changes");
  }

  /** Whether a finger on this square has hold of the chute, and is not scrolling. */
  isHandle(square: number | null): boolean {
    return (
      square === this.anchor || (this.anchor === undefined && this.otherEnd(square) !== undefined)
    );
  }

  otherEnd(square: number | null): number | undefined {
    const [one, other] = this.placed?.ends ?? [];
    return square === one ? other : square === other ? one : undefined;
  }

  /** A tap, or Enter: the first end, the second, or the first again to let it go. */
  choose(square: number): void {
    if (this.anchor === undefined) this.begin(square);
    else if (square === this.anchor) this.cancel();
    else this.place([this.anchor, square]);
  }

  begin(square: number): void {
    this.anchor = square;
    this.show([square, square]);
    this.say("placing");
  }

  reach(square: number | null): void {
    if (this.anchor !== undefined) this.show([this.anchor, square ?? this.anchor]);
  }

  cancel(): void {
    this.anchor = undefined;
    if (this.placed) this.show(this.placed.ends);
    this.say(this.placed?.reply ?? "start");
  }

  showExample(): void {
    this.place(this.data("example"), "shown");
  }

  private place(ends: Ends, reply = this.judge(Math.max(...ends), Math.min(...ends))): void {
    this.anchor = undefined;
    this.placed = { ends, reply };
    this.show(ends);
    this.say(reply);
  }

  private judge(start: number, end: number): string {
    const change = this.changes[start]?.[end];
    if (change === undefined) return "taken";
    if (change === null) return "loop";
    if (change === 0) return "same";
    if (change > 0) return `miss-${Math.min(++this.misses, HINTS)}`;
    return this.data<number[]>("feet").includes(end) ? "ladder" : "hit";
  }

  private show(ends: Ends): void {
    const [start, end] = [Math.max(...ends), Math.min(...ends)];
    const change = (this.changes[start]?.[end] ?? Number.NaN) / 100;
    const effect = change < 0 ? "shorter" : change >= 0 ? "longer" : "refused";
    this.root.dataset.effect = start === end ? "none" : effect;
    drawChute(this.board, start, end);
    const blanks: Record<string, unknown> = {
      anchor: this.anchor,
      start,
      end,
      effect,
      mean: (this.data<number>("mean") + change).toFixed(2),
      change: Math.abs(change).toFixed(2),
    };
    for (const blank of findAll("[data-blank]", this.root)) {
      blank.textContent = String(blanks[blank.dataset.blank ?? ""]);
    }
  }

  private say(state: string): void {
    this.root.dataset.state = state;
    for (const reply of findAll("[data-when]", this.root)) {
      reply.classList.toggle("lit", reply.dataset.when === state);
    }
    const isPriced = find(".known", this.root).offsetWidth > 0;
    const parts = findAll(isPriced ? ".lit, .after dt, .known" : ".lit", this.root);
    announce(parts.map((part) => part.textContent).join(" "));
  }

  private data<Value>(name: string): Value {
    return JSON.parse(this.root.dataset[name] ?? "");
  }
}

export function watchChallenge(): void {
  const root = document.querySelector<HTMLElement>(".challenge");
  if (!root) return;
  const challenge = new Challenge(root);
  watchPointer(challenge);

  let cursor: number | null = null;
  on("square", BOARD, (_, { detail }) => {
    cursor = detail;
    challenge.reach(cursor);
  });
  on("keydown", BOARD, (_, { key }) => {
    if ((key === "Enter" || key === " ") && cursor !== null) challenge.choose(cursor);
    else if (key === "Escape" && challenge.anchor !== undefined) challenge.cancel();
  });
  on("click", ".challenge [data-show]", () => challenge.showExample());
}

/** A press that stays on its square is a tap. One that leaves it draws a chute, or moves an end. */
function watchPointer(challenge: Challenge): void {
  const { board } = challenge;
  let press: { square: number; isDrag: boolean } | undefined;

  on("pointerdown", BOARD, (_, event) => {
    const square = squareUnder(board, event);
    if (square === null || event.button !== 0 || !event.isPrimary) return;
    press = { square, isDrag: false };
    board.setPointerCapture(event.pointerId);
  });
  on("pointermove", BOARD, (_, event) => {
    const square = squareUnder(board, event);
    if (!press || press.isDrag || square === press.square) return;
    press.isDrag = true;
    const held = challenge.anchor === undefined ? challenge.otherEnd(press.square) : undefined;
    challenge.begin(held ?? press.square);
    challenge.reach(square);
  });
  on("pointerup", BOARD, (_, event) => {
    const square = squareUnder(board, event);
    if (press && square === null) challenge.cancel();
    else if (press && square !== null) challenge.choose(square);
    press = undefined;
  });
  on("pointercancel", BOARD, () => {
    if (press?.isDrag) challenge.cancel();
    press = undefined;
  });
  const blockScrolling = (event: TouchEvent) => {
    const [touch] = event.touches;
    if (touch && challenge.isHandle(squareUnder(board, touch))) event.preventDefault();
  };
  board.addEventListener("touchstart", blockScrolling, { passive: false });
}
