/** The bar speaks only of the game in sight. */

import { find } from "./dom";
import { isEmbed } from "./frame";
import type { Page } from "./page";

/** A figure is in sight when this share of it shows. */
const ENOUGH = 0.25;

/** While the figure most in sight plays a game of its own, name that in place of the bar's. */
export function watchSight({ figures }: Page): void {
  const heights = new Map<Element, number>();
  const heightOf = ({ element }: { element: Element }) => heights.get(element) ?? 0;

  const show = () => {
    const [foremost] = figures
      .filter((figure) => isEmbed || heightOf(figure) > 0)
      .sort((a, b) => heightOf(b) - heightOf(a));
    const [note, game] = [find(".bar .instead"), foremost?.ownGame ?? ""];
    // As a :has() rule, this would restyle the page at every redraw of any figure.
    find(".bar").classList.toggle("own-game", game !== "");
    if (find("b", note).textContent === game) return;
    find("b", note).textContent = game;
    note.hidden = !game;
    if (game) document.querySelector<HTMLElement>(".bar-game :focus")?.blur();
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
  for (const { element } of figures) observer.observe(element);
  document.addEventListener("drawn", show);
  document.addEventListener("wanted", show);
}
