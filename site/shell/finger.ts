/** Tells a finger that slides a control from one that only begins a scroll on it. */

import { on } from "./dom";

/** How far a finger must go sideways, in pixels, before it is sliding. */
const SLOP = 8;

let finger: { x: number; y: number; intent: "unknown" | "slide" | "scroll" } | undefined;

export function isSliding(): boolean {
  return finger?.intent === "slide";
}

/** Browsers move a slider as soon as its track is touched, so hold it still until that is meant. */
export function watchFingers(): void {
  let held: { slider: HTMLInputElement; value: string; touched?: string } | undefined;

  on("pointerdown", "*", (target, { pointerType, clientX: x, clientY: y }) => {
    finger = pointerType === "touch" ? { x, y, intent: "unknown" } : undefined;
    const isSlider = finger && target instanceof HTMLInputElement && target.type === "range";
    held = isSlider ? { slider: target, value: target.value } : undefined;
  });
  on("pointermove", "html", (_, { clientX, clientY }) => {
    if (finger?.intent !== "unknown") return;
    const [across, down] = [Math.abs(clientX - finger.x), Math.abs(clientY - finger.y)];
    if (across > Math.max(SLOP, 1.5 * down)) finger.intent = "slide";
  });
  // The browser has taken the finger for a scroll, and may still move the slider with it.
  on("pointercancel", "html", () => {
    if (finger?.intent === "unknown") finger.intent = "scroll";
  });
  on("pointerup", "html", () => {
    const tapped = isSliding() ? undefined : held;
    held = undefined;
    if (!tapped?.touched) return;
    tapped.slider.value = tapped.touched;
    tapped.slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  on("touchend", "html", () => {
    held = undefined;
  });
  const holdStill = (event: Event) => {
    if (!held || event.target !== held.slider || isSliding()) return;
    held.touched = held.slider.value;
    held.slider.value = held.value;
    event.stopPropagation();
  };
  addEventListener("input", holdStill, { capture: true });
}
