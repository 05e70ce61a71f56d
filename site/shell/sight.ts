/** The bar speaks only of the game in sight. */

import { find } from "./dom";
import { isEmbed } from "./frame";
import { linkFormat } from "./link";
import type { Page } from "./page";
import type { View } from "./view";

/** A figure is in sight when this share of it shows. */
const ENOUGH = 0.25;

const heights = new Map<Element, number>();
const heightOf = ({ element }: View) => heights.get(element) ?? 0;

/** The figure that fills most of the screen. */
export function figureInSight({ figures }: Page): View | undefined {
  const shown = figures.filter((figure) => isEmbed || heightOf(figure) > 0);
  return shown.sort((a, b) => heightOf(b) - heightOf(a))[0];
}

/** While the figure in sight plays another game than the page, name that in place of the bar's. */
export function watchSight(page: Page): void {
  let seen: View | undefined;
  const show = () => {
    if (!linkFormat.defaultBoard) return;
    const figure = figureInSight(page);
    // The same figure may begin to play another game because the reader is typing one.
    const hasMovedOn = figure !== seen;
    seen = figure;
    const isSame = !isEmbed && figure?.ownGameIs(page.wanted);
    const [note, game] = [find(".bar .instead"), isSame ? "" : (figure?.ownGame ?? "")];
    // As a :has() rule, this would restyle the page at every redraw of any figure.
    find(".bar").classList.toggle("own-game", game !== "");
    if (find("b", note).textContent === game) return;
    find("b", note).textContent = game;
    note.hidden = !game;
    if (game && hasMovedOn) document.querySelector<HTMLElement>(".bar-game :focus")?.blur();
  };
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRatio, intersectionRect } of entries) {
        heights.set(target, intersectionRatio < ENOUGH ? 0 : intersectionRect.height);
      }
      show();
    },
    { threshold: [0, ENOUGH, 0.4, 0.55, 0.7, 0.85, 1] },
  );
  for (const { element } of page.figures) observer.observe(element);
  document.addEventListener("drawn", show);
  document.addEventListener("wanted", show);
}
