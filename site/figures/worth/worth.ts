import { pointAt } from "../../shell/board";
import { find, findAll, on } from "../../shell/dom";

const RANKED = ".ranked";

/** Let a jump's bar and its picture on the board light each other. */
export function watchWorth(): void {
  const pointTo = (bar: Element, square: number | null) =>
    pointAt(find(".squares", bar.closest(RANKED) ?? bar), square);
  on("pointerover", ".rank", (bar) => pointTo(bar, Number(bar.dataset.start)));
  on("pointerleave", ".ranking", (bars, event) => {
    if (event.target === bars && event.pointerType === "mouse") pointTo(bars, null);
  });
  on("square", RANKED, (ranked, { detail }) => {
    const start = String(detail ?? ranked.dataset.star);
    for (const jump of findAll(".jump", ranked)) {
      jump.classList.toggle("faded", jump.dataset.jump !== start);
    }
    for (const bar of findAll(".rank", ranked)) {
      bar.classList.toggle("pointed", bar.dataset.start === String(detail));
    }
  });
}
