import { find, findAll, on } from "./dom";
import { solo } from "./solo";

/** What a presenter's clicker sends. */
const STEPS: Record<string, number> = { PageUp: -1, PageDown: 1 };
const root = document.documentElement;

let shown: HTMLElement | undefined;

/** One figure at a time on the whole screen or, where that is refused, in the whole window. */
export function watchLecture(): void {
  on("click", "[data-lecture]", (button) => {
    show(button.closest("figure") ?? undefined);
    // The whole page, so that the bar, the menus and the messages come too.
    if (document.fullscreenEnabled) root.requestFullscreen().catch(() => {});
  });
  on("click", "[data-lecture-step]", (button) => step(Number(button.dataset.lectureStep)));
  on("click", "[data-lecture-end]", end);
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || end());
  window.addEventListener("keydown", press, { capture: true });
}

function press(event: KeyboardEvent): void {
  if (!shown || document.querySelector("dialog[open]")) return;
  const by = STEPS[event.key];
  if (by) {
    // Before a slider or an editor takes the key for its own.
    event.preventDefault();
    event.stopPropagation();
    step(by);
  } else if (event.key === "Escape" && !document.querySelector(":popover-open, .cm-focused")) end();
}

function step(by: number): void {
  const figures = findAll("figure[data-figure]");
  show(shown && figures[figures.indexOf(shown) + by]);
}

function show(figure?: HTMLElement): void {
  if (!figure) return;
  const figures = findAll("figure[data-figure]");
  shown = figure;
  solo(figure);
  root.classList.add("lecture");
  find(".lectern output").textContent = `${figures.indexOf(figure) + 1} of ${figures.length}`;
  window.scrollTo(0, 0);
  if (document.activeElement?.closest(".lectern")) return;
  figure.tabIndex = -1;
  figure.focus({ preventScroll: true });
}

async function end(): Promise<void> {
  const figure = shown;
  if (!figure) return;
  shown = undefined;
  if (document.fullscreenElement) await document.exitFullscreen();
  solo();
  root.classList.remove("lecture");
  figure.removeAttribute("tabindex");
  find("[data-lecture]", figure).focus({ preventScroll: true });
  figure.scrollIntoView();
}
