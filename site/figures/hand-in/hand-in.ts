/** The hand-in's form: it stores the answers, and passes them and the code to Python's file. */

import { Drafts, NOT_STORED } from "../../console/drafts";
import { find } from "../../shell/dom";
import { hexOf } from "../../shell/files";
import { readLink } from "../../shell/link";
import { notify } from "../../shell/messages";
import type { Page } from "../../shell/page";
import { ownerOf } from "../student/assignment";
import { type Student, visit } from "../student/student";
import { ANSWER, BOARD, CODE, ownerFor, restore } from "../student/work";
import * as form from "./form";

/** As `ladders.formats.hand_in.HandIn`. */
interface Work {
  board: string;
  saved: string;
  answers: Record<string, string>;
  programs: Record<string, string>;
}

/** A file's work, and whether it is for the game that was set here. */
type Opened = Work & { is_here: boolean };

/** A half-typed answer is not worth a remark. */
const PAUSE_MS = 600;
const MOST_BYTES = 2_000_000;
/** What to say of an opened file, once its own page has loaded. */
const NOTE = "#note";

export function watchHandIn(page: Page, student: Student): void {
  const view = page.view("hand-in");
  if (!view) return;
  const { drafts } = student;
  const fields = form.fields();
  const answerIn = ({ dataset }: HTMLElement) => drafts.get(ANSWER + dataset.answer) ?? "";
  const picker = find<HTMLInputElement>("[type=file]", view.element);
  const work = (): Work => ({
    board: student.board,
    saved: `${new Date().toISOString().slice(0, 19)}Z`,
    answers: {
      ...Object.fromEntries(fields.map((field) => [field.dataset.answer, answerIn(field)])),
      code: student.code,
    },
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
  const note = drafts.get(NOTE);
  find("[data-note]").textContent = note;
  if (note) drafts.set(NOTE, null);

  let pause = 0;
  let warned = false;
  for (const field of fields) {
    field.addEventListener("input", () => {
      drafts.set(ANSWER + field.dataset.answer, field.value || null);
      student.answered();
      if (!drafts.stored && !warned) notify(NOT_STORED);
      warned = !drafts.stored;
      clearTimeout(pause);
      pause = window.setTimeout(check, PAUSE_MS);
    });
  }
  find("[data-save]", view.element).addEventListener("click", () => {
    clearTimeout(pause);
    if (student.code) page.send(view, { action: "save", value: work() });
    else student.ask();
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
    const opened = view.memory.opened as Opened | null;
    if (!opened) return;
    view.memory.opened = null;
    takeUp(opened, student);
    check();
  });
}

/** Store a file's work under its own code, and go to its board if that is not the one here. */
function takeUp(file: Opened, student: Student): void {
  const { code: typed = "", ...answers } = file.answers;
  const code = typed.trim() || student.code;
  const unnamed = new Drafts(ownerOf(readLink(file.board)));
  const owner = code ? ownerFor(code) : unnamed.owner;
  if (student.code && owner !== student.drafts.owner) {
    notify(`That hand-in has the code ${code}. If it is yours, press “Not you?” and type that.`);
    return;
  }
  const isHere = file.is_here && owner === student.drafts.owner;
  const drafts = isHere ? student.drafts : new Drafts(owner);

  const named = Object.entries(answers).map(([name, text]) => [ANSWER + name, text] as const);
  const texts = new Map([
    ...named,
    ...Object.entries(file.programs),
    [BOARD, isHere ? student.board : file.board],
  ]);
  const note = noteOn(restore(texts, drafts));

  if (isHere) find("[data-note]").textContent = note;
  else if (drafts.stored) {
    drafts.set(NOTE, note);
    unnamed.set(CODE, code || null);
    visit(`?${file.board}`, "#figure-hand-in");
  } else notify("That hand-in has another code or board. Begin with those, and open it again.");
}

function noteOn(setAside: string[]): string {
  const back = "The file’s answers and programs are back.";
  if (setAside.length === 0) return back;
  const kept = `It is in the console’s menu, as “${setAside.join("”, “")}”.`;
  return `${back} They replace other work, which may be newer. ${kept}`;
}
