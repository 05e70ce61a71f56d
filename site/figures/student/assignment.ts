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
 * A link that names a board is a personal link, and sets that game. The page writes such links too
 * when the student tries another game, so it adds what was set, as `salt` or `assigned`.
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

/** The owner of work on a game that has no code yet. Releases have stored all work so. */
export function ownerOf(game: Query): string {
  return boardName(game) === boardName(builtFor) ? "" : `?${boardName(game)}`;
}

function boardName(game: Query): string {
  const { board = "", jumps } = spelledOut(game);
  return encodeURIComponent(jumps === undefined ? board : `[${jumps.split(",").sort()}]`);
}
