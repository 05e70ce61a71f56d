import { on } from "./dom";
import type { Page } from "./page";

const BROWSER_KEYS = ["Control", "Meta", "F5"];

/**
 * A reader who reaches for the browser itself may be about to reload, print, or copy the address.
 * By `beforeprint` or `pagehide` it would be too late to catch up.
 */
export function watchLeaving(page: Page): void {
  addEventListener("blur", () => page.settled());
  on("keydown", "html", (_, { key }) => BROWSER_KEYS.includes(key) && page.settled());
  for (const type of ["pointerdown", "click"] as const) {
    on(type, "a[href]:not([data-load])", () => page.settled());
  }
  on("keydown", "html", (_, event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || !page.isBusy) return;
    event.preventDefault();
    page.settled().then(() => print());
  });
  document.documentElement.addEventListener("mouseleave", () => page.settled());
}
