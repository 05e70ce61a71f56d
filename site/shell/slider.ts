/** Browsers move a slider with any finger that lands on it. Here a finger's presses move it instead. */

import { on } from "./dom";
import { isFinger, onPress } from "./press";

/** The width of a slider's knob in pixels, half of which its travel lacks at each end. */
const KNOB = 16;
/** A finger that lands this soon after a scroll is only stopping the page. */
const GLIDE_MS = 100;

export function watchSliders(): void {
  let touched: { slider: HTMLInputElement; value: string } | undefined;
  let scrolledAt = Number.NEGATIVE_INFINITY;
  addEventListener("scroll", ({ timeStamp }) => {
    scrolledAt = timeStamp;
  });

  onPress<HTMLInputElement>("input[type=range]", (slider, from) => {
    if (!isFinger(from)) return undefined;
    touched = { slider, value: slider.value };
    const move = ({ clientX }: PointerEvent) => {
      const { left, width } = slider.getBoundingClientRect();
      const [low, high, before] = [Number(slider.min), Number(slider.max), slider.value];
      slider.value = String(low + ((high - low) * (clientX - left - KNOB / 2)) / (width - KNOB));
      if (touched) touched.value = slider.value;
      if (slider.value !== before) slider.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const isStopping = from.timeStamp - scrolledAt < GLIDE_MS;
    return { isSlider: true, move, tap: () => isStopping || move(from) };
  });
  for (const type of ["touchend", "touchcancel", "keydown"] as const) {
    on(type, "html", () => {
      touched = undefined;
    });
  }
  const holdStill = (event: Event) => {
    if (!event.isTrusted || event.target !== touched?.slider) return;
    touched.slider.value = touched.value;
    event.stopPropagation();
  };
  addEventListener("input", holdStill, { capture: true });
}
