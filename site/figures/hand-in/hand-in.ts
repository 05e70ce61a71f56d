/** The hand-in's form: it stores the answers, and passes them and the code to Python's file. */

import { type Drafts, NOT_STORED } from "../../console/drafts";
import { find } from "../../shell/dom";
import { hexOf } from "../../shell/files";
import { gameIn, readLink, searchFor } from "../../shell/link";
import { announce, notify } from "../../shell/messages";
import type { Page } from "../../shell/page";
import { draftsFor } from "./assignment";
import * as form from "./form";

/** As `ladders.formats.hand_in.HandIn`. */
interface Work {
  board: string;
  saved: string;
  answers: Record<string, string>;
  programs: Record<string, string>;
}

/** A half-typed answer is not worth a remark. */
const PAUSE_MS = 600;
const MOST_BYTES = 2_000_000;

const stored = (answer = "") => `#answer ${answer}`;

export function watchHandIn(page: Page, drafts: Drafts): void {
  const view = page.view("hand-in");
  if (!view) return;
  const fields = form.fields();
  const answerIn = ({ dataset }: HTMLElement) => drafts.get(stored(dataset.answer)) ?? "";
  const picker = find<HTMLInputElement>("[type=file]", view.element);
  const work = (): Work => ({
    board: searchFor(page.opened).slice(1),
    saved: `${new Date().toISOString().slice(0, 19)}Z`,
    answers: Object.fromEntries(fields.map((field) => [field.dataset.answer, answerIn(field)])),
    programs: Object.fromEntries(drafts.programs),
  });
  const check = () => page.send(view, { action: "check", value: work() }, true);
  const fill = () => {
    for (const field of fields) form.show(field, answerIn(field));
    // Reading starts no Python. These are checked whenever the form is next drawn.
    view.memory = { ...view.memory, questions: form.questions(), work: work() };
  };
  fill();
  drafts.addEventListener("change", fill);

  let pause = 0;
  let warned = false;
  for (const field of fields) {
    field.addEventListener("input", () => {
      drafts.set(stored(field.dataset.answer), field.value || null);
      if (!drafts.stored && !warned) notify(NOT_STORED);
      warned = !drafts.stored;
      clearTimeout(pause);
      pause = window.setTimeout(check, PAUSE_MS);
    });
  }
  find("[data-save]", view.element).addEventListener("click", () => {
    clearTimeout(pause);
    page.send(view, { action: "save", value: work() });
  });

  find("[data-open]", view.element).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file && file.size > MOST_BYTES) notify(`${file.name} is too long to be a hand-in.`);
    else if (file) page.send(view, { action: "open", value: await hexOf(file) });
    picker.value = "";
  });
  view.element.addEventListener("drawn", () => {
    form.placeRemarks(view.element);
    const opened = view.memory.opened as (Work & { is_here: boolean }) | null;
    if (!opened) return;
    view.memory.opened = null;
    const theirs = opened.is_here ? drafts : draftsFor(gameIn(readLink(opened.board)));
    restore(opened, theirs);
    if (opened.is_here) {
      check();
      announce("Your answers and programs are back.");
    } else if (theirs.stored) goTo(opened.board);
    else notify("That hand-in is for another board. Open your own link first, and then the file.");
  });
}

/** Put a file's work in place. Whatever it replaces is set aside in the console's menu. */
function restore({ answers, programs }: Work, drafts: Drafts): void {
  const replaced = (name: string, text: string) => (drafts.get(name) ?? text) !== text;
  const lost = Object.keys(answers).filter((name) => replaced(stored(name), answers[name] ?? ""));
  const notes = lost.map((name) => `${name}: ${drafts.get(stored(name))}`).join("\n");
  if (notes) drafts.setAside("Answers", notes.replace(/^/gm, "# "));
  const older = [...drafts.programs].filter(([title, old]) => (programs[title] ?? old) !== old);

  for (const [name, text] of Object.entries(answers)) drafts.set(stored(name), text || null);
  for (const [title, text] of Object.entries(programs)) drafts.set(title, text);
  // Only now, since the file may itself hold a program that was set aside.
  for (const [title, old] of older) drafts.setAside(title, old);
  drafts.showChanges();
}

/** A new visit, so that this link is the one that Reset returns to. */
function goTo(board: string): void {
  const link = new URL(`?${board}#figure-hand-in`, location.href);
  if (link.search !== location.search) location.assign(link);
  else {
    history.replaceState(null, "", link);
    location.reload();
  }
}
