/** The editor's gestures become events, and Python decides what they do. */

import { pointAt } from "../../shell/board";
import { find, on, undoOrRedo } from "../../shell/dom";
import type { Page } from "../../shell/page";
import { abandonPress, isDragging, onPress } from "../../shell/press";
import type { View } from "../../shell/view";
import { gestureFor, type Send } from "./gesture";
import { watchBoardSource } from "./source";

export function watchEditors(page: Page): void {
  for (const view of page.figuresOf("editor")) watchEditor(page, view);
}

function watchEditor(page: Page, view: View): void {
  const FIGURE = `#${view.element.id}`;
  const BOARD = `${FIGURE} .squares[data-readout]`;
  const send: Send = (action, value) => page.send(view, { action, value }, action === "hover");
  onPress(BOARD, (board, from) => gestureFor(board, from, send));
  /** Before Python has answered, a jump may be held that the picture does not show. */
  const mayHold = () =>
    Boolean(view.memory.held || view.memory.offer) ||
    view.element.getAttribute("aria-busy") === "true";
  let cursor: number | null = null;
  let lastSquare = 1;

  on("square", BOARD, (_, { detail: square }) => {
    if (square !== cursor && mayHold() && !isDragging()) send("hover", square);
    cursor = square;
    lastSquare = square ?? lastSquare;
  });
  on("focusin", BOARD, (board) => board.matches(":focus-visible") && pointAt(board, lastSquare));
  on("drawn", FIGURE, (figure) => {
    if (view.events.length > 0 || isDragging()) return;
    figure.querySelector(".tether")?.removeAttribute("d");
  });
  on("keydown", FIGURE, (_, event) => {
    const target = event.target as Element;
    const action = actionFor(event, target.matches(".squares"));
    if (!action || target.matches("textarea") || (action === "release" && !mayHold())) return;
    event.preventDefault();
    // In a drag, a key only lets go, unless it removes what is held.
    if (isDragging()) {
      if (action === "remove") send(action);
      abandonPress();
      return;
    }
    // The choice of part is about to go, and would take the focus with it.
    if (target.matches("[type=radio]")) find(BOARD).focus();
    if (action === "undo" || action === "redo" || action === "release") send(action);
    else if (cursor === null && !mayHold()) pointAt(find(BOARD), lastSquare);
    else if (!event.repeat) send(action, lastSquare);
  });
  // These buttons are about to go, and would take the focus with them.
  on("click", `${FIGURE} .editor-offer button`, () => find(`#${view.name}-import summary`).focus());
  watchBoardSource(view.name, send);
}

function actionFor(event: KeyboardEvent, onBoard: boolean): string | undefined {
  if (event.ctrlKey || event.metaKey) return undoOrRedo(event);
  const key = event.key.toLowerCase();
  if (key === "escape") return "release";
  const onSquare = { enter: "tap", " ": "tap", delete: "remove", backspace: "remove" };
  return onBoard ? onSquare[key as keyof typeof onSquare] : undefined;
}
