import { on } from "./dom";
import type { Page } from "./page";

const BROWSER_KEYS = ["Control", "Meta", "F5"];

/**
 * A reader who reaches for the browser itself may be about to reload, print, or copy the address.
 * By `beforeprint` or `pagehide` it would be too late to catch up.
 */
export function watchLeaving(page: Page): void {
  addEventListener("blur", () => page.catchUp());
  on("keydown", "html", (_, { key }) => BROWSER_KEYS.includes(key) && page.catchUp());
  on("pointerdown", "a[href]:not([data-load])", () => page.catchUp());
  document.documentElement.addEventListener("mouseleave", () => page.catchUp());
}
