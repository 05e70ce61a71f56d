import { clamp, type Surface, watchCursor } from "../../shell/cursor";
import { find, findAll } from "../../shell/dom";
import type { Page } from "../../shell/page";

/** The ranking's places are its bars. Each has a jump on the curve beside it, in the same order. */
const ranking: Surface = {
  selector: ".ranking",
  value: (_, row) => row,
  step: (bars, from, [across, down]) => clamp((from ?? -1) + across + down, rowsOf(bars).length),

  under(bars, { clientY }) {
    const rows = rowsOf(bars).map((row) => find(".stripe", row).getBoundingClientRect());
    const row = rows.findIndex(({ top, bottom }) => top <= clientY && clientY <= bottom);
    return row < 0 ? null : row;
  },

  show(bars, row) {
    const [rows, figure] = [rowsOf(bars), bars.closest("figure") ?? bars];
    const pointed = rows[row ?? -1];
    const lit = pointed ?? rows.find((each) => each.hasAttribute("data-star"));
    for (const each of rows) each.classList.toggle("pointed", each === pointed);
    for (const [index, mark] of findAll(".jump-on-curve", figure).entries()) {
      mark.setAttribute("visibility", rows[index] === lit ? "visible" : "hidden");
    }
    const verdict = find(".verdict", figure);
    verdict.textContent = pointed?.dataset.says ?? verdict.dataset.hint ?? "";
    // Keys can walk off the screen, where a pointer cannot.
    if (bars.matches(":focus-visible:not(:hover)")) pointed?.scrollIntoView({ block: "nearest" });
    return pointed?.dataset.says ?? "";
  },
};

const rowsOf = (bars: HTMLElement) => findAll(".rank", bars);

export function watchWorth(page: Page): void {
  watchCursor(page, ranking);
}
