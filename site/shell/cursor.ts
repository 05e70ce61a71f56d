/** One cursor for boards, charts and heat maps: it follows a pointer or the keys, and reads out. */

import { on } from "./dom";
import { announce } from "./messages";
import type { Page } from "./page";
import { isDragging, onPress } from "./press";

export type Point = Pick<MouseEvent, "clientX" | "clientY">;
export type Stride = [across: number, down: number];

/** A kind of picture whose places are numbered. Null is no place. */
export interface Surface {
  selector: string;
  /** Whether dragging along it chooses, as on a slider. */
  slides?: boolean;
  /** Whether Escape is left to the figure, and does not put the cursor away. */
  leavesEscape?: boolean;
  under(picture: HTMLElement, point: Point): number | null;
  step(picture: HTMLElement, from: number | null, stride: Stride): number;
  /** Draw the cursor and return its read-out, which is empty if there is no such place. */
  show(picture: HTMLElement, place: number | null): string;
  /** What a bound picture sends when a place is chosen. */
  value(picture: HTMLElement, place: number): unknown;
}

/** Shift makes each ten times as long. */
const STRIDES: Record<string, Stride> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

const places = new WeakMap<HTMLElement, number | null>();
export const placeIn = (picture: HTMLElement) => places.get(picture) ?? null;

/** Move a picture's cursor, and return its read-out. */
export function moveCursor(surface: Surface, picture: HTMLElement, place: number | null): string {
  const text = surface.show(picture, place);
  places.set(picture, text ? place : null);
  const line = picture.parentElement?.querySelector<HTMLElement>(":scope > .readout");
  if (line) line.textContent = text || (line.dataset.hint ?? "");
  return text;
}

export function watchCursor(page: Page, surface: Surface): void {
  const { selector } = surface;
  const move = (picture: HTMLElement, place: number | null) => moveCursor(surface, picture, place);
  const choose = (picture: HTMLElement) => {
    const place = placeIn(picture);
    if (place !== null) page.use(picture, surface.value(picture, place));
  };
  if (surface.slides) {
    onPress(selector, (picture, { target }) => {
      if ((target as Element).closest("[data-handle]")) return undefined;
      let chosen: number | null = null;
      const slide = (to: PointerEvent) => {
        const place = surface.under(picture, to);
        if (place === chosen) return;
        chosen = place;
        move(picture, place);
        choose(picture);
      };
      return { isSlider: true, move: slide };
    });
  }
  on("pointermove", selector, (picture, event) => {
    if (event.pointerType === "touch" || isDragging()) return;
    const place = surface.under(picture, event);
    if (place !== placeIn(picture)) move(picture, place);
  });
  on("click", selector, (picture, event) => {
    move(picture, surface.under(picture, event));
    choose(picture);
  });
  on("pointerleave", selector, (picture, event) => {
    if (event.target === picture && event.pointerType === "mouse") move(picture, null);
  });
  on("focusout", selector, (picture) => move(picture, null));
  on("keydown", selector, (picture, event) => {
    if (event.target !== picture || event.altKey || event.metaKey) return;
    const stride = STRIDES[event.key]?.map((by) => by * (event.shiftKey ? 10 : 1)) as Stride;
    if (stride) announce(move(picture, surface.step(picture, placeIn(picture), stride)));
    else if (event.key === "Enter" || event.key === " ") choose(picture);
    else if (event.key === "Escape" && !surface.leavesEscape) move(picture, null);
    else return;
    event.preventDefault();
  });
  on("drawn", "[data-view]", (view) => {
    for (const picture of view.querySelectorAll<HTMLElement>(selector)) {
      if (placeIn(picture) !== null) move(picture, placeIn(picture));
    }
  });
}

/** The nearest of `count` places to `index`. */
export function clamp(index: number, count: number): number {
  return Math.min(Math.max(index, 0), count - 1);
}
