/** A press on the editor's board, which turns out to be a tap or a drag. */

import { pointAt, squareUnder } from "../../shell/board";
import { find, on } from "../../shell/dom";

export type Send = (action: string, value?: unknown) => void;

/** How far a press must move to be a drag, in pixels. */
const SLOP = { finger: 10, mouse: 5 };
/** How far past the board a drag may stray before letting go would change nothing. */
const MARGIN = 40;

type Grip = [start: number, end: number, part: string];

interface Press {
  pointer: number;
  from: DOMPoint;
  place: { square: number; grip?: Grip };
  /** Where the held part was drawn. It keeps its distance from the pointer. */
  anchor: DOMPoint;
  /** Once it is a drag: the square that the held part is over. */
  over?: number | null;
}

export function watchPresses(selector: string, send: Send): { active: boolean; forget(): void } {
  const figure = document.querySelector(selector)?.closest("figure");
  let press: Press | undefined;
  const forget = () => {
    press = undefined;
    figure?.classList.remove("dragging");
  };
  const abandon = () => {
    if (press?.over !== undefined) send("release");
    forget();
  };

  on("pointerdown", selector, (board, event) => {
    if (press?.pointer === event.pointerId) abandon();
    if (press || event.button !== 0) return;
    press = pressAt(board, event);
    if (press) board.setPointerCapture(event.pointerId);
  });
  // A frame may never hear of a release outside it.
  on("pointermove", "html", (_, event) => {
    if (press?.pointer === event.pointerId && event.buttons === 0) abandon();
  });
  addEventListener("blur", abandon);
  on("pointermove", selector, (board, event) => {
    if (press?.pointer !== event.pointerId) return;
    if (press.over === undefined) {
      if (!beginsDrag(press, event)) return;
      figure?.classList.add("dragging");
      send("grab", press.place);
    }
    const over = follow(board, press, event);
    if (over !== press.over) send("hover", over);
    press.over = over;
    pointAt(board, over);
  });
  on("pointerup", selector, (board, event) => {
    if (press?.pointer !== event.pointerId) return;
    if (press.over === undefined) {
      // A tap means its square, and not a jump that passes over it.
      pointAt(board, press.place.square);
      send("tap", press.place.square);
    } else send("drop", press.over);
    forget();
  });
  for (const type of ["pointercancel", "lostpointercapture"] as const) {
    on(type, selector, (board, event) => {
      // A finger's handle loses its own capture to the board, which ends nothing.
      const lost = type === "pointercancel" || event.target === board;
      if (lost && press?.pointer === event.pointerId) abandon();
    });
  }
  // Not every browser honours touch-action on the parts of an SVG.
  const blockScrolling = (event: Event) => gripIn(event) && event.preventDefault();
  figure?.addEventListener("touchstart", blockScrolling, { passive: false });

  return {
    get active() {
      return press !== undefined;
    },
    forget,
  };
}

function gripIn({ target }: Event): Grip | undefined {
  const [start, end, part] = (target as Element).getAttribute("data-grip")?.split(" ") ?? [];
  return part ? [Number(start), Number(end), part] : undefined;
}

function pressAt(board: HTMLElement, event: PointerEvent): Press | undefined {
  const from = new DOMPoint(event.clientX, event.clientY);
  const [square, grip] = [squareUnder(board, event), gripIn(event)];
  const press = { pointer: event.pointerId, from, anchor: from };
  if (!grip) return square === null ? undefined : { ...press, place: { square } };
  const [start, end, part] = grip;
  const carried = `[data-grip="${start} ${end} ${part === "end" ? "end" : "start"}"]`;
  const { x, y, width, height } = find(carried, board).getBoundingClientRect();
  const anchor = new DOMPoint(x + width / 2, y + height / 2);
  return { ...press, anchor, place: { square: square ?? (part === "end" ? end : start), grip } };
}

/** From an empty square a mouse draws a new jump, but a finger scrolls the page. */
function beginsDrag({ from, place }: Press, event: PointerEvent): boolean {
  const distance = Math.hypot(event.clientX - from.x, event.clientY - from.y);
  if (event.pointerType === "mouse") return distance >= SLOP.mouse;
  return place.grip !== undefined && distance >= SLOP.finger;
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
