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
  let held: { slider: HTMLInputElement; value: string } | undefined;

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
  on("pointercancel", "html", () => {
    if (finger?.intent === "unknown") finger.intent = "scroll";
  });
  // A tap goes on to set the slider, as a click does.
  for (const type of ["pointerup", "keydown"] as const) on(type, "html", () => (held = undefined));
  const holdStill = (event: Event) => {
    if (!held || event.target !== held.slider || isSliding()) return;
    held.slider.value = held.value;
    event.stopPropagation();
  };
  addEventListener("input", holdStill, { capture: true });
}
