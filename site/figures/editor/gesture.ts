/** What a tap or a drag on the editor's board sends to Python. */

import { pointAt, squareUnder } from "../../shell/board";
import { find } from "../../shell/dom";
import type { Gesture } from "../../shell/press";

export type Send = (action: string, value?: unknown) => void;

/** How far past the board a drag may stray before letting go would change nothing. */
const MARGIN = 40;

type Grip = [start: number, end: number, part: string];

interface Press {
  from: DOMPoint;
  place: { square: number; grip?: Grip };
  /** Where the held part was drawn. It keeps its distance from the pointer. */
  anchor: DOMPoint;
  /** Once it is a drag: the square that the held part is over. */
  over?: number | null;
}

export function gestureFor(
  board: HTMLElement,
  from: PointerEvent,
  send: Send,
): Gesture | undefined {
  const press = pressAt(board, from);
  if (!press) return undefined;
  const { square } = press.place;
  const knob = board.querySelector(".knob.held");
  const held = knob && centreOf(knob);
  const end = (action: string, value?: unknown) => {
    board.closest("figure")?.classList.remove("dragging");
    send(action, value);
  };
  return {
    isPicked: held !== null && squareUnder(board, { clientX: held.x, clientY: held.y }) === square,
    tap() {
      // A tap means its square, and not a jump that passes over it.
      pointAt(board, square);
      send("tap", square);
    },
    grab() {
      board.closest("figure")?.classList.add("dragging");
      send("grab", press.place);
    },
    move(to) {
      const over = follow(board, press, to);
      if (over !== press.over) send("hover", over);
      press.over = over;
      pointAt(board, over);
    },
    drop: () => end("drop", press.over),
    abandon: () => end("release"),
  };
}

function gripIn({ target }: Event): Grip | undefined {
  const [start, end, part] = (target as Element).getAttribute("data-grip")?.split(" ") ?? [];
  return part ? [Number(start), Number(end), part] : undefined;
}

function pressAt(board: HTMLElement, event: PointerEvent): Press | undefined {
  const from = new DOMPoint(event.clientX, event.clientY);
  const [square, grip] = [squareUnder(board, event), gripIn(event)];
  if (!grip) return square === null ? undefined : { from, anchor: from, place: { square } };
  const [start, end, part] = grip;
  const carried = `[data-grip="${start} ${end} ${part === "end" ? "end" : "start"}"]`;
  const anchor = centreOf(find(carried, board));
  return { from, anchor, place: { square: square ?? (part === "end" ? end : start), grip } };
}

function centreOf(mark: Element): DOMPoint {
  const { x, y, width, height } = mark.getBoundingClientRect();
  return new DOMPoint(x + width / 2, y + height / 2);
}

/** Stretch the tether, which needs no Python, and return the square that the held part is over. */
function follow(board: HTMLElement, press: Press, pointer: PointerEvent): number | null {
  const picture = find<SVGSVGElement>("svg", board);
  const { left, right, top, bottom, width } = picture.getBoundingClientRect();
  const inset = width / 50;
  const clamp = (x: number, y: number) =>
    new DOMPoint(
      Math.min(Math.max(x, left + inset), right - inset),
      Math.min(Math.max(y, top + inset), bottom - inset),
    );
  const { clientX: x, clientY: y } = pointer;
  const nearest = clamp(x, y);
  const strayed = Math.hypot(nearest.x - x, nearest.y - y) > MARGIN;
  const held = clamp(x + press.anchor.x - press.from.x, y + press.anchor.y - press.from.y);

  const toBoard = picture.getScreenCTM()?.inverse();
  const [from, to] = [press.anchor, held].map((point) => point.matrixTransform(toBoard));
  const tether = strayed ? "" : `M${from?.x},${from?.y} ${to?.x},${to?.y}`;
  find(".tether", board).setAttribute("d", tether);
  if (strayed) return null;
  return squareUnder(board, { clientX: held.x, clientY: held.y }) ?? press.over ?? null;
}
