/**
 * Tells a tap from a drag, and both from a scroll, for every figure.
 *
 * A finger drags only what it has held still, or what a tap has picked up. Any other finger is left
 * to scroll, and no figure hears of it. On a slider, setting off level is as good as holding.
 */

import { on } from "./dom";

/** What a figure makes of one press. */
export interface Gesture {
  /** Whether an earlier tap has picked the thing up, and the figure shows that. */
  isPicked?: boolean;
  /** Whether the thing slides sideways, as the page never does. */
  isSlider?: boolean;
  tap?(): void;
  /** The press has become a drag. */
  grab?(): void;
  move(to: PointerEvent): void;
  drop?(at: PointerEvent): void;
  /** The drag was cut short. */
  abandon?(): void;
}

const HOLD_MS = 350;
/** How far a press must go, in pixels, to be no tap; and to show which way a finger is heading. */
const SLOP = { mouse: 5, finger: 10, heading: 14 };

type State = "resting" | "straying" | "dragging" | "tapped" | "dropped";
let press: { from: PointerEvent; gesture: Gesture; state: State; ring?: Element } | undefined;

/** Ask `gestureFor` what each press on a matching element would do. It must change nothing itself. */
export function onPress<Thing extends Element = HTMLElement>(
  selector: string,
  gestureFor: (thing: Thing, from: PointerEvent) => Gesture | undefined,
): void {
  on<"pointerdown", Thing>("pointerdown", selector, (thing, from) => {
    const gesture = from.isPrimary && from.button === 0 && gestureFor(thing, from);
    if (!gesture) return;
    press = { from, gesture, state: "resting", ring: isFinger(from) ? ringAt(from) : undefined };
    thing.setPointerCapture(from.pointerId);
    // Touches stay with their first target, even once a redraw has taken it out of the page.
    from.target?.addEventListener("touchmove", keepPageStill, { passive: false });
  });
}

export function isDragging(): boolean {
  return press?.state === "dragging";
}

/** End the press, without a drop. */
export function abandonPress(): void {
  if (isDragging()) press?.gesture.abandon?.();
  press?.ring?.remove();
  press = undefined;
}

export function watchPresses(): void {
  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ) => addEventListener(type, listener, { capture: true });

  // A second finger pinches, unless the first is dragging.
  listen("pointerdown", ({ isPrimary }) => (isPrimary || !isDragging()) && abandonPress());
  listen("pointercancel", (event) => isPressing(event) && abandonPress());
  addEventListener("blur", () => isDragging() && abandonPress());
  listen("pointermove", follow);
  listen("pointerup", (event) => {
    if (!press || !isPressing(event)) return;
    const { state, gesture, ring } = press;
    ring?.remove();
    press.state = state === "resting" ? "tapped" : "dropped";
    if (state === "dragging") gesture.drop?.(event);
    // A finger on a native slider gets no click.
    if (state === "resting" && gesture.isSlider) gesture.tap?.();
  });
  // A tap waits for its click, which a finger that only stops a moving page does not get.
  listen("click", (event) => {
    const ended = event.detail > 0 ? press : undefined;
    if (ended?.state === "tapped") ended.gesture.tap?.();
    else if (ended?.state === "dropped") event.stopPropagation();
    if (ended) abandonPress();
  });
  listen("contextmenu", (event) => press?.ring?.isConnected && event.preventDefault());
  // Safari lets a scroll be refused only where something listened before the finger came down.
  for (const figure of document.querySelectorAll("[data-figure]")) {
    figure.addEventListener("touchmove", keepPageStill, { passive: false });
  }
}

function follow(to: PointerEvent): void {
  if (!press || !isPressing(to)) return;
  if (to.buttons === 0) {
    abandonPress(); // A frame may never hear of a release outside it.
    return;
  }
  const { from, gesture, ring } = press;
  const [across, down] = [Math.abs(to.clientX - from.clientX), Math.abs(to.clientY - from.clientY)];
  if (!isDragging()) {
    if (Math.hypot(across, down) < (isFinger(to) ? SLOP.finger : SLOP.mouse)) return;
    ring?.remove();
    // By the events' own clock, since a busy page hears of them late.
    const wasHeld = press.state === "resting" && to.timeStamp - from.timeStamp >= HOLD_MS;
    const slides = gesture.isSlider && across >= Math.max(SLOP.heading, 2 * down);
    press.state = !isFinger(to) || wasHeld || gesture.isPicked || slides ? "dragging" : "straying";
    if (isDragging()) gesture.grab?.();
  }
  if (isDragging()) gesture.move(to);
}

function isPressing({ pointerId }: PointerEvent): boolean {
  return pointerId === press?.from.pointerId && !["tapped", "dropped"].includes(press.state);
}

export function isFinger({ pointerType }: PointerEvent): boolean {
  return pointerType !== "mouse";
}

function keepPageStill(event: Event): void {
  if (isDragging() && event.cancelable) event.preventDefault();
}

/** A ring, wider than a fingertip, that appears when the finger has rested long enough to drag. */
function ringAt({ clientX, clientY }: PointerEvent): Element {
  const ring = document.body.appendChild(document.createElement("div"));
  ring.className = "hold-ring";
  ring.style.cssText = `left: ${clientX}px; top: ${clientY}px`;
  ring.animate({ visibility: ["hidden", "hidden"] }, HOLD_MS);
  return ring;
}
