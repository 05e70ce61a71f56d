/** Typing, pasting and pressing in the reader's own chain become events. */

import { find, on, undoOrRedo } from "../../shell/dom";
import { setTyped } from "../../shell/morph";
import type { Page } from "../../shell/page";

const FIGURE = '[data-figure="any-chain"]';
const CELL = `${FIGURE} input[data-row]`;

export function watchAnyChain(page: Page): void {
  const view = page.view("any-chain");
  if (!view) return;
  const send = (action: string, value?: unknown) => page.send(view, { action, value });

  on("click", `${FIGURE} .state`, (state) => send("set_out", state.dataset.state));
  on<"input", HTMLInputElement>("input", CELL, ({ dataset, value }) =>
    send("edit", [Number(dataset.row), Number(dataset.column), value]),
  );
  on("keydown", CELL, ({ dataset }, event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = `#any-chain-${Number(dataset.row) + by}-${dataset.column}`;
    document.querySelector<HTMLInputElement>(next)?.focus();
  });
  on<"focusin", HTMLInputElement>("focusin", CELL, (cell) => cell.select());
  on("keydown", FIGURE, (_, event) => {
    const action = undoOrRedo(event);
    if (!action || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    setTyped();
    send(action);
  });
  // Several lines pasted into a cell are a whole matrix.
  on("paste", CELL, (_, event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    setTyped();
    send("paste", text);
  });
  on("click", `${FIGURE} [data-paste]`, () =>
    send("paste", find<HTMLTextAreaElement>("#any-chain-paste").value),
  );
  // This button is about to go, and would take the focus with it.
  on("click", `${FIGURE} [data-action="remove_state"]`, () =>
    find(`${FIGURE} [data-action="undo"]`).focus({ preventScroll: true }),
  );
}
