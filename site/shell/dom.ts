/** Listen for an event on every element that matches `selector`, now or after any redraw. */
export function on<Type extends keyof DocumentEventMap, Target extends Element = HTMLElement>(
  type: Type,
  selector: string,
  listener: (target: Target, event: DocumentEventMap[Type]) => void,
): void {
  const dispatch = (event: DocumentEventMap[Type]) => {
    const target = event.target instanceof Element && event.target.closest<Target>(selector);
    if (target) listener(target, event);
  };
  // Capturing reaches the events that do not bubble, such as toggle.
  document.addEventListener(type, dispatch, { capture: true });
}

/** The element that a template promises. */
export function find<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

export function findAll<Found extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found[] {
  return [...within.querySelectorAll<Found>(selector)];
}

/** What a key asks of a history of edits, if it is one of the usual shortcuts. */
export function undoOrRedo(event: KeyboardEvent): string | undefined {
  if (!event.ctrlKey && !event.metaKey) return undefined;
  return { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
}

declare global {
  interface DocumentEventMap {
    /** A view has been redrawn. */
    drawn: CustomEvent<null>;
    /** The reader has asked for other settings, or a figure has another view. */
    wanted: CustomEvent<null>;
    /** A board's cursor has moved to a square, or left the board. */
    square: CustomEvent<number | null>;
  }
}
