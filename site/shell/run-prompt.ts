/** The button that stands between a framed link and the download of Python. */

import { find, findAll, on } from "./dom";
import type { Page } from "./page";
import type { Query } from "./view";

const PHRASES: Record<string, (value: string) => string> = {
  board: (name) => `the ${name} board`,
  size: (squares) => `${squares} squares`,
  start: (square) => `a start on ${square}`,
  jumps: (list) => (list ? "its own jumps" : "no jumps"),
  finish: (rule) => `the ${rule} finish`,
  again: (on) => (/^(1|true)$/i.test(on) ? "the highest face spinning again" : "one spin a turn"),
  players: (count) => (count === "1" ? "1 player" : `${count} players`),
};

/** Offer to take up the settings that the page is holding. */
export function promptToRun(page: Page, settings: string): void {
  const prompt = find("[data-run-prompt]");
  for (const blank of findAll("span", prompt)) blank.textContent = settings;
  prompt.hidden = false;

  on("click", '[data-action="run"]', () => {
    // The button is about to go, and the keyboard's place should not go with it.
    const main = find("main");
    main.tabIndex = -1;
    main.focus({ preventScroll: true });
    page.release();
  });
  // A figure with a worker of its own never asks the page for anything.
  on("click", ".figure-body button", () => page.release());
  page.python.watch(({ state }) => {
    if (state !== "idle") page.release();
    // If Python cannot start, the picture is still the built one, and must go on saying so.
    if (state === "ready") prompt.classList.add("accepted");
  });
}

/** Those of a link's settings that differ from the built game's. */
export function inWords(settings: Query, built: Query): string {
  const all = Object.entries(settings);
  const news = all.filter(
    ([name, value]) => value !== built[name] && !(name === "board" && "jumps" in settings),
  );
  const phrases = (news.length > 0 ? news : all).map(([name, value]) => {
    const short = value.length > 20 ? `${value.slice(0, 19)}…` : value;
    return PHRASES[name]?.(short) ?? `${name} ${short}`;
  });
  return new Intl.ListFormat("en-GB").format(phrases);
}
