/** A drag or a key on a bar of the target becomes an event, and Python picks its weight. */

import { placeIn } from "../../shell/cursor";
import { find, on } from "../../shell/dom";
import type { Page } from "../../shell/page";
import { onPress } from "../../shell/press";

const PLOT = ".own-target .plot";

export function watchTarget(page: Page): void {
  const send = (from: Element, action: string, value: number[], latest = false) => {
    const view = page.viewAround(from);
    if (view) page.send(view, { action, value }, latest);
  };
  onPress(`${PLOT} [data-handle]`, (bar, from) => {
    const pull = ({ clientY }: PointerEvent, latest = true) => {
      const { top, height } = find(".lane", bar).getBoundingClientRect();
      send(bar, "drag", [Number(bar.dataset.handle), 1 - (clientY - top) / height], latest);
    };
    // It must not take the place of another bar's last event, if that is still waiting.
    const begin = () => {
      page.address.beginEntry();
      pull(from, false);
    };
    return { tap: begin, grab: begin, move: pull };
  });

  // Ahead of the chart's cursor, which would move with these keys too.
  const nudge = (event: KeyboardEvent) => {
    const [plot, by] = [event.target as HTMLElement, { ArrowUp: 1, ArrowDown: -1 }[event.key]];
    const bar = by && plot.matches(PLOT) ? placeIn(plot) : null;
    if (!by || bar === null) return;
    event.preventDefault();
    event.stopPropagation();
    send(plot, "nudge", [bar, by]);
  };
  addEventListener("keydown", nudge, { capture: true });

  // Where there is no `any-chain` to be seen, as in an embed or a lecture, it opens as a table.
  on("drawn", "[data-view]", (figure) => {
    const matrix = figure.querySelector<HTMLElement>("[data-opens]");
    const own = page.figuresOf("any-chain").find(({ element }) => {
      return element.offsetParent && element.querySelector(".examples");
    });
    if (matrix && own) page.follow({ [`${own.name}.matrix`]: matrix.dataset.opens ?? "" });
    else matrix?.showPopover();
  });
}
