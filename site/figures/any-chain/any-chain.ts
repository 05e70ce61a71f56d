/** Typing, pasting and pressing in the reader's own chain become events. */

import { find, on, undoOrRedo } from "../../shell/dom";
import { setTyped } from "../../shell/morph";
import type { Page } from "../../shell/page";

const FIGURE = '[data-figure="any-chain"]';
const CELL = `${FIGURE} input[data-row]`;
/** Several lines, or rows of numbers in one. */
const MATRIX = /\n|\d.*(;|\\\\|[\]})], *c?[[{(]).*\d|matrix[(=]/;

export function watchAnyChain(page: Page): void {
  const figureAround = (part: Element) => part.closest(FIGURE) ?? part;
  const send = (from: Element, action: string, value?: unknown) => {
    const view = page.viewAround(from);
    if (view) page.send(view, { action, value });
  };
  const paste = (from: Element, text: string) => {
    page.address.beginEntry();
    send(from, "paste", text);
  };

  // Back brings back the chain that these replace.
  on("click", `${FIGURE} :is([data-action=example], [data-action=paste_counts])`, () =>
    page.address.beginEntry(),
  );
  on("click", `${FIGURE} .state`, (state) => send(state, "set_out", state.dataset.state));
  on<"input", HTMLInputElement>("input", CELL, (cell) =>
    send(cell, "edit", [Number(cell.dataset.row), Number(cell.dataset.column), cell.value]),
  );
  on("keydown", CELL, (cell, event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = `[data-row="${Number(cell.dataset.row) + by}"][data-column="${cell.dataset.column}"]`;
    figureAround(cell).querySelector<HTMLElement>(next)?.focus();
  });
  on<"focusin", HTMLInputElement>("focusin", CELL, (cell) => cell.select());
  on("keydown", FIGURE, (figure, event) => {
    const action = undoOrRedo(event);
    if (!action || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    setTyped();
    send(figure, action);
  });
  on("paste", CELL, (cell, event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!MATRIX.test(text.trim())) return;
    event.preventDefault();
    setTyped();
    paste(cell, text);
  });
  on("click", `${FIGURE} [data-paste]`, (button) =>
    paste(button, find<HTMLTextAreaElement>("textarea", figureAround(button)).value),
  );
  // These buttons are about to go, and would take the focus with them.
  on("click", `${FIGURE} :is([data-action=remove_state], [data-action=paste_counts])`, (button) =>
    find("[data-action=undo]", figureAround(button)).focus({ preventScroll: true }),
  );
}
