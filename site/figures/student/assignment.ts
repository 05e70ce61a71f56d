/** What an address says of the game that a student was set. */

import {
  builtFor,
  type Home,
  linkFormat,
  type Query,
  readLink,
  searchFor,
  settingsIn,
  spelledOut,
} from "../../shell/link";

export interface Assignment extends Home {
  /** If there is one, `game` is yet to be derived from it and the student's code. */
  salt: string;
}

/**
 * What was set, in order of precedence: the link's `salt`, its `assigned`, the board that it names,
 * or the edition's. The page adds the first two while a student tries another game in the bar.
 */
export function assignmentIn(link: Query): Assignment {
  const { salt, assigned } = link;
  if (salt) {
    return { salt, game: builtFor, search: `?${new URLSearchParams({ salt })}`, carried: { salt } };
  }
  const game = settingsIn(assigned === undefined ? link : readLink(assigned));
  if (!("board" in game)) {
    return { salt: linkFormat.salt, game: builtFor, search: "", carried: { assigned: "class" } };
  }
  const search = searchFor(game);
  return { salt: "", game, search, carried: { assigned: search.slice(1) } };
}

/** The name under which a board's work is stored until it has a code: "" for the edition's own. */
export function ownerOf(game: Query): string {
  return boardName(game) === boardName(builtFor) ? "" : `?${boardName(game)}`;
}

function boardName(game: Query): string {
  const { board = "", jumps } = spelledOut(game);
  return encodeURIComponent(jumps === undefined ? board : `[${jumps.split(",").sort()}]`);
}
