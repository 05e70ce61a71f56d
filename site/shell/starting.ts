/** When Python starts before anybody waits for it, and when a frame gives it back. */

import { isNeighbourStarting } from "../runtime/neighbours";
import { on } from "./dom";
import { framed, isEmbed } from "./frame";
import type { Page } from "./page";
import { isDragging } from "./press";

const LOOK_AGAIN_MS = 100;
/** How long a frame keeps its worker while it is out of sight. */
const LINGER_MS = 30_000;

export const savesData = (navigator as { connection?: { saveData?: boolean } }).connection
  ?.saveData;

let isInSight = false;
let turn = 0;

export function watchStarting(page: Page): void {
  if (!savesData) watchFirstTouch(page);
  if (!framed) return;
  let linger = 0;
  const giveBack = () => {
    if (page.python.status.state === "ready" && !page.isBusy) page.python.stop();
    else if (page.python.status.state !== "idle") linger = window.setTimeout(giveBack, LINGER_MS);
  };
  new IntersectionObserver((entries) => {
    isInSight = entries.at(-1)?.isIntersecting === true;
    clearTimeout(linger);
    if (!isInSight) linger = window.setTimeout(giveBack, LINGER_MS);
    else if (page.views.some((view) => view.running)) startInSight(page);
  }).observe(document.documentElement);
}

/** Start Python once this frame is in sight, and no other is starting its own. */
export function startInSight(page: Page): void {
  clearInterval(turn);
  turn = window.setInterval(() => {
    if (!isInSight || isNeighbourStarting()) return;
    clearInterval(turn);
    page.release();
    page.python.wake();
  }, LOOK_AGAIN_MS);
}

/** Whoever has touched one thing will soon touch another. A finger that scrolls has not. */
function watchFirstTouch(page: Page): void {
  const touch = (thing: Element) => {
    // A part that is drawn without Python may be all that an embed has.
    if (page.python.status.state !== "idle" || (isEmbed && thing.closest("[data-keep]"))) return;
    // The console starts a Python of its own, which a second would keep waiting.
    if (thing.closest("[data-figure=console]")) return;
    // If it fails, the first touch that needs Python tries again, and says why.
    page.python
      .prepare()
      .then(() => page.rehearse())
      .catch(() => {});
  };
  const things = ":is(figure, .bar, .guess, .asked) *, summary, input, select, a[data-load]";
  on("focusin", `:is(${things}):is(button, input, select, textarea, a[data-load])`, touch);
  on("keydown", things, (thing, { key }) => (key === "Enter" || key === " ") && touch(thing));
  on("click", things, touch);
  on("pointerdown", things, (thing, event) => event.pointerType === "mouse" && touch(thing));
  on("pointermove", things, (thing) => isDragging() && touch(thing));
}
