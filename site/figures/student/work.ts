/** A student's stored work: answers and programs, kept by their code. */

import { Drafts } from "../../console/drafts";

/** Goes before the name of a stored answer. */
export const ANSWER = "#answer ";
/** Who last came by a link. It is stored with that link's unnamed work. */
export const CODE = `${ANSWER}code`;
/** The game that a student's answers are for, or that a salt gave the last code. */
export const BOARD = "#board";

/** The owner of a code's work. As in Python, capitals and spaces make no difference. */
export function ownerFor(code: string): string {
  const canonical = code.trim().replace(/\s+/g, " ").normalize().toLowerCase();
  return `@${new URLSearchParams({ code: canonical })}`;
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
