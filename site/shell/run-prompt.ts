/** The button that stands between a framed link and the download of Python. */

import { find, findAll, on } from "./dom";
import type { Page } from "./page";

/** Hold the page, and offer to take up its link, which `phrases` describe. */
export function promptToRun(page: Page, phrases: string[]): void {
  page.hold();
  const prompt = find("[data-run-prompt]");
  const words = new Intl.ListFormat("en-GB").format(phrases);
  for (const blank of findAll("span", prompt)) blank.textContent = words;
  prompt.hidden = false;
  // If Python cannot start, the picture is still the built one, and must go on saying so.
  document.body.classList.add("awaiting-run");
  document.addEventListener("drawn", () => document.body.classList.remove("awaiting-run"));

  on("click", '[data-action="run"]', () => {
    // The button is about to go, and the keyboard's place should not go with it.
    const main = find("main");
    main.tabIndex = -1;
    main.focus({ preventScroll: true });
    page.release();
  });
  // A figure with a worker of its own never asks the page for anything.
  on("click", ".figure-body button", () => page.release());
  page.python.watch(({ state }) => state !== "idle" && page.release());
}
