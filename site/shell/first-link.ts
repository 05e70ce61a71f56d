/** Taking up the link that opened the page. */

import { find, on } from "./dom";
import { framed, isEmbed, keepHeight } from "./frame";
import { differences, gameIn, inWords, type Query, readLink, settingsIn } from "./link";
import type { Page } from "./page";
import { savesData, startInSight } from "./starting";
import type { View } from "./view";

export function openFirstLink(page: Page): void {
  const link = readLink(location.search);
  const shown = new Set([...page.figures, ...(isEmbed ? [] : page.views)]);
  const changed = [...shown].filter((view) => newsIn(link, [view]).length > 0);
  const settings = framed ? differences(gameIn(link)) : Object.keys(settingsIn(link));
  if (changed.length + settings.length === 0) return;
  // Even if nothing is drawn differently, a figure may yet be asked to play the link's game.
  if (framed) page.hold();
  if (!isEmbed) scrollToGame(link, changed);
  if ((framed || isEmbed) && changed.length > 0) veil(page, link, changed);
  page.load(link, "first");
}

/** Hide what was built for another link, until Python has drawn this one. */
function veil(page: Page, link: Query, changed: View[]): void {
  const listed = (figures: View[]) => new Intl.ListFormat("en-GB").format(newsIn(link, figures));
  for (const view of page.views) {
    if (!view.isFigure) view.veil("");
    else if (changed.includes(view)) view.veil(`${view.title}, with ${listed([view])}`);
  }
  if (!framed) return;
  if (isEmbed) keepHeight();
  if (!savesData) {
    startInSight(page);
    return;
  }
  const prompt = find("[data-run-prompt]");
  find("span", prompt).textContent = listed(changed);
  prompt.hidden = false;
  on("click", '[data-action="run"]', () => {
    // The button is about to go, and the keyboard's place should not go with it.
    find("main").tabIndex = -1;
    find("main").focus({ preventScroll: true });
    page.release();
  });
  document.addEventListener("wanted", () => prompt.toggleAttribute("hidden", !page.isHeld));
}

/** Phrases for whatever a link would have drawn differently in these views. */
function newsIn(link: Query, figures: View[]): string[] {
  const phrases = figures.flatMap((figure) => {
    const fields = figure.fieldsIn(link);
    const game = differences(figure.followed(gameIn(link), fields));
    const view = Object.entries(fields).flatMap(([field, text]) => {
      if (field === "board" && text === "yours") return "a reader’s board";
      if (field !== "board" || text !== "page") return inWords(field, text);
      return game.length > 0 ? [] : "this link’s game";
    });
    return [...game, ...view];
  });
  return [...new Set(phrases)];
}

/** A link that names no place opens at the first figure that it sets, or else that it changes. */
function scrollToGame(link: Query, changed: View[]): void {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // A student begins at the top, with their code.
  if (location.hash || visit?.type !== "navigate" || document.body.dataset.student) return;
  const isSet = (figure: View) => Object.keys(figure.fieldsIn(link)).length > 0;
  const element = (changed.find(isSet) ?? changed.find(({ name }) => name !== "bar"))?.element;
  if (!element) return;
  const margin = Number.parseFloat(getComputedStyle(element).scrollMarginTop);
  // Unlike scrollIntoView, this leaves a frame's host alone.
  scrollBy(0, element.getBoundingClientRect().top - margin);
}
