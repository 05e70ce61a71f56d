import { find, on } from "../../shell/dom";
import { solo } from "../../shell/solo";

const PLAY = '[data-figure="play"]';

export function watchPlay(): void {
  on("click", "[data-first-spin]", () => find(`${PLAY} [data-action="spin"]`).click());
  on("click", `${PLAY} [data-print]`, (button) => {
    const figure = button.closest<HTMLElement>(PLAY) ?? button;
    if (!figure.matches(".solo")) {
      // Only while the page is being printed, so that the reader keeps their place in it.
      const { scrollX, scrollY } = window;
      const restore = () => {
        solo();
        window.scrollTo(scrollX, scrollY);
      };
      window.addEventListener("beforeprint", () => solo(figure), { once: true });
      window.addEventListener("afterprint", restore, { once: true });
    }
    window.print();
  });
}
