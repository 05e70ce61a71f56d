/**
 * A browser may kill the whole page while Python starts, and then load it again. A note that
 * outlives the page keeps the next load from starting Python unasked, and dying in its turn.
 */

import { isNeighbourStarting } from "./neighbours";

/** Frames die together, so they share a note. */
const NOTE = `ladders:starting:${window.parent === window ? location.pathname : ""}`;

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // A frame may be refused storage.
  }
}

export const diedStarting =
  withStorage((storage) => storage.getItem(NOTE) !== null) === true && !isNeighbourStarting();

export function noteStarting(starting: boolean): void {
  globalThis.laddersIsStarting = starting;
  withStorage((storage) => (starting ? storage.setItem(NOTE, "") : storage.removeItem(NOTE)));
}

// A page that dies gets no such event.
addEventListener("pagehide", () => globalThis.laddersIsStarting && noteStarting(false));
