/** The opening puzzle. The build has priced every chute and written every reply. */

import { squareUnder } from "../../shell/board";
import { find, findAll, on } from "../../shell/dom";
import { announce } from "../../shell/messages";
import { type Gesture, onPress } from "../../shell/press";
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

  place(ends: Ends, reply = this.judge(Math.max(...ends), Math.min(...ends))): void {
    this.anchor = undefined;
    this.placed = { ends, reply };
    this.show(ends);
    this.say(reply);
  }

  private judge(start: number, end: number): string {
    const change = this.changes[start]?.[end];
    if (change === undefined) return start === this.changes.length - 1 ? "home" : "taken";
    if (change === null) return "loop";
    if (Math.ceil(change) === 0) return "same";
    if (change > 0) return `miss-${Math.min(++this.misses, HINTS)}`;
    return this.data<number[]>("feet").includes(end) ? "ladder" : "hit";
  }

  private show(ends: Ends): void {
    const [start, end] = [Math.max(...ends), Math.min(...ends)];
    const hundredths = this.changes[start]?.[end] ?? Number.NaN;
    const change = Math.ceil(hundredths) / 100;
    const effect = change < 0 ? "shorter" : change >= 0 ? "longer" : "refused";
    this.root.dataset.effect = start === end ? "none" : effect;
    drawChute(this.board, start, end);
    const blanks: Record<string, unknown> = {
      anchor: this.anchor,
      start,
      end,
      effect,
      mean: (this.data<number>("mean") + Math.floor(hundredths) / 100).toFixed(2),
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
  onPress(BOARD, (_, from) => gestureFor(challenge, from));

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

/** A tap chooses an end. A drag draws a chute, or moves an end of the one that is there. */
function gestureFor(challenge: Challenge, from: PointerEvent): Gesture | undefined {
  const { board, anchor } = challenge;
  const square = squareUnder(board, from);
  if (square === null) return undefined;
  const fixed = (anchor === undefined ? challenge.otherEnd(square) : undefined) ?? square;
  return {
    isPicked: square === anchor,
    tap: () => challenge.choose(square),
    grab: () => challenge.begin(fixed),
    move: (to) => challenge.reach(squareUnder(board, to)),
    drop(at) {
      const end = squareUnder(board, at);
      if (end === null) challenge.cancel();
      else if (end !== fixed) challenge.choose(end);
      // A drag that ends where it began was an unsteady tap.
      else if (anchor !== undefined && anchor !== end) challenge.place([anchor, end]);
    },
    abandon: () => challenge.cancel(),
  };
}
