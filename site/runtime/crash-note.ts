/**
 * A browser may kill the whole page while Python starts, and then load it again. A note that
 * outlives the page keeps the next load from starting Python unasked, and dying in its turn.
 */

const NOTE = `ladders:starting:${location.pathname}`;

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // A frame may be refused storage.
  }
}

export const diedStarting = withStorage((storage) => storage.getItem(NOTE) !== null) === true;

let isStarting = false;

export function noteStarting(starting: boolean): void {
  isStarting = starting;
  withStorage((storage) => (starting ? storage.setItem(NOTE, "") : storage.removeItem(NOTE)));
}

// A page that dies gets no such event.
addEventListener("pagehide", () => isStarting && noteStarting(false));
