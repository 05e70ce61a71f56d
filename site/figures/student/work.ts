/** A student's stored work: answers and programs, kept by their code and their board. */

import { Drafts } from "../../console/drafts";
import { linkFormat, readLink } from "../../shell/link";
import { ownerOf } from "./assignment";

/** Goes before the name of a stored answer. */
export const ANSWER = "#answer ";
/** Who last came by a link. It is stored with that link's unnamed work. */
export const CODE = `${ANSWER}code`;
/** The game that a student's answers are for, or that a salt gave the last code. */
export const BOARD = "#board";

/** Marks a code's work on the edition's own board, which stays in place if that board changes. */
const SORTED = "#sorted";

/** With no board, only a link's salt tells one assignment from another. */
const { salt = linkFormat.salt } = readLink(location.search);
const SALT =
  linkFormat.defaultBoard || salt === linkFormat.salt ? "" : `!${encodeURIComponent(salt)}`;

/** The owner of a code's work on a board. As in Python, capitals and spaces make no difference. */
export function ownerFor(code: string, board?: string): string {
  const canonical = code.trim().replace(/\s+/g, " ").normalize().toLowerCase();
  return `@${new URLSearchParams({ code: canonical })}${board ? ownerOf(readLink(board)) + SALT : ""}`;
}

/** Before 2.0.0, a code had one store. Move it to the board that it names, or else to this one. */
export function sortByBoard(code: string, here: string): void {
  const old = new Drafts(ownerFor(code));
  if (old.get(SORTED)) return;
  const owner = ownerFor(code, old.get(BOARD) ?? here);
  if (owner !== old.owner) adopt(old.owner, new Drafts(owner));
  old.set(SORTED, "yes");
}

/** Put texts in place. Returns the titles under which what they replace is set aside. */
export function restore(texts: Map<string, string>, drafts: Drafts): string[] {
  const replaced = [...drafts.texts].filter(([name, old]) => (texts.get(name) ?? old) !== old);
  const aside = replaced.filter(([name]) => !name.startsWith("#"));
  const answers = replaced
    .filter(([name]) => name.startsWith(ANSWER))
    .map(([name, old]) => `${name.slice(ANSWER.length)}: ${old}`);
  if (answers.length > 0) aside.push(["Answers", answers.join("\n").replace(/^/gm, "# ")]);

  for (const [name, text] of texts) drafts.set(name, text || null);
  // Only now, since the texts may themselves hold a program that was set aside.
  const titles = aside.map(([title, old]) => drafts.setAside(title, old));
  drafts.showChanges();
  return titles;
}

/** Move the work that `owner` holds into a student's drafts, out of the next student's sight. */
export function adopt(owner: string, drafts: Drafts): void {
  const unnamed = new Drafts(owner);
  const work = unnamed.texts;
  work.delete(CODE);
  restore(work, drafts);
  if (drafts.stored) for (const name of work.keys()) unnamed.set(name, null);
}
