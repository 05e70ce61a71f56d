/** A student's own board, which the link that they opened names. */

import { Drafts } from "../../console/drafts";
import { builtFor, differences, type Query, spelledOut } from "../../shell/link";
import type { Page } from "../../shell/page";

/** The work on a game's board. That on the edition's own board is stored as the essay's is. */
export function draftsFor(game: Query): Drafts {
  return new Drafts(boardName(game) === boardName(builtFor) ? "" : boardName(game));
}

function boardName(game: Query): string {
  const { board = "", jumps } = spelledOut(game);
  return encodeURIComponent(jumps === undefined ? board : `[${jumps.split(",").sort()}]`);
}

/** Until Python has drawn the link's board, hide what the build said about another. */
export function veilOtherBoards(page: Page): void {
  if (differences(page.opened).length === 0) return;
  for (const { element, name } of page.views) {
    if (["bar", "console", "hand-in"].includes(name)) continue;
    element.toggleAttribute("data-unassigned");
    element.addEventListener("drawn", () => element.removeAttribute("data-unassigned"));
  }
}
