/** The hand-in's form: it stores the answers, and passes them and the code to Python's file. */

import { Drafts, NOT_STORED } from "../../console/drafts";
import { find, findAll, on } from "../../shell/dom";
import { hexOf } from "../../shell/files";
import { home, readLink } from "../../shell/link";
import { notify } from "../../shell/messages";
import type { Page } from "../../shell/page";
import { answerTo, showAnswer, watchFields } from "../question/answers";
import { ownerOf } from "../student/assignment";
import { NO_NUMBERS, type Student, visit } from "../student/student";
import { ANSWER, BOARD, CODE, ownerFor, restore, sortByBoard } from "../student/work";
import * as form from "./form";

/** As `ladders.formats.hand_in.HandIn`. */
interface Work {
  board: string;
  saved: string;
  answers: Record<string, string>;
  programs: Record<string, string>;
  numbers: Record<string, string>;
}

/** A file's work. */
interface Opened extends Work {
  /** Whether it is for the game that was set here. */
  is_here: boolean;
  /** Whether it is for the game that this link's salt gives its own code. */
  fits_salt: boolean;
  /** How many hand-ins the file held. */
  among: number;
}

/** A half-typed answer is not worth a remark. */
const PAUSE_MS = 600;
const MOST_BYTES = 2_000_000;
/** What to say of an opened file, once its own page has loaded. */
const NOTE = "#note";

export function watchHandIn(page: Page, student: Student): void {
  const view = page.view("hand-in");
  if (!view) return;
  const { drafts } = student;
  const stored = (name: string) => drafts.get(ANSWER + name) ?? "";
  const picker = find<HTMLInputElement>("[type=file]", view.element);
  const work = (): Work => ({
    board: student.board,
    saved: `${new Date().toISOString().slice(0, 19)}Z`,
    answers: {
      ...Object.fromEntries([...form.names()].map((name) => [name, stored(name)])),
      code: student.code,
    },
    programs: Object.fromEntries(drafts.programs),
    numbers: student.numbers ?? {},
  });
  const check = () => page.send(view, { action: "check", value: work() }, true);
  const fill = () => {
    for (const name of form.names()) showAnswer(name, stored(name));
    // Reading starts no Python. These are checked whenever the form is next drawn.
    const { salt, edition } = student;
    view.memory = { ...view.memory, salt, edition, questions: form.questions(), work: work() };
  };
  fill();
  drafts.addEventListener("change", fill);
  const note = drafts.get(NOTE);
  find("[data-note]").textContent = note;
  if (note) drafts.set(NOTE, null);

  let pause = 0;
  let warned = false;
  watchFields();
  on("input", "[data-answer]", ({ dataset: { answer: name = "" } }) => {
    drafts.set(ANSWER + name, answerTo(name) || null);
    student.answered();
    if (!drafts.stored && !warned) notify(NOT_STORED);
    warned = !drafts.stored;
    clearTimeout(pause);
    pause = window.setTimeout(check, PAUSE_MS);
  });
  find("[data-save]", view.element).addEventListener("click", () => {
    clearTimeout(pause);
    if (!student.code) student.ask();
    else if (!student.numbers) notify(NO_NUMBERS);
    else page.send(view, { action: "save", value: work() });
  });

  find("[data-open]", view.element).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    find("#hand-in-whose").hidden = true;
    if (file && file.size > MOST_BYTES) notify(`${file.name} is too long to be a hand-in.`);
    else if (file) page.send(view, { action: "open", value: await hexOf(file) });
    picker.value = "";
  });
  view.element.addEventListener("drawn", () => {
    form.placeRemarks(view.element);
    const opened = view.memory.opened as Opened | null;
    if (!opened) return;
    view.memory.opened = null;
    const open = (code: string) => {
      takeUp(opened, code, student);
      check();
    };
    const code = opened.answers.code?.trim() || student.code;
    if (student.code && ownerFor(code) !== ownerFor(student.code))
      askWhose(code, student.code, open);
    else open(code);
  });
}

/** Either code may be mistyped, or the last student may have left theirs in this browser. */
function askWhose(inFile: string, here: string, open: (code: string) => void): void {
  const question = find("#hand-in-whose");
  for (const button of findAll<HTMLButtonElement>("button", question)) {
    const code = button.value === "file" ? inFile : here;
    find("b", button).textContent = code;
    button.onclick = () => {
      question.hidden = true;
      find("[data-open]").focus();
      open(code);
    };
  }
  find("[data-note]").textContent = "";
  question.hidden = false;
  question.focus();
}

/** Store a file's work under a code, and go to its board if that is not the one here. */
function takeUp(file: Opened, code: string, student: Student): void {
  const { code: typed = "", ...answers } = file.answers;
  const unnamed = new Drafts(ownerOf(readLink(file.board)));
  // With a salt, the board of another code is not this student's.
  const isRenamed = typed.trim() !== "" && ownerFor(typed) !== ownerFor(code);
  const staysHere = file.is_here || (isRenamed && student.salt !== "");
  const board = staysHere ? student.board : file.board;
  if (code) sortByBoard(code, student.board);
  const owner = code ? ownerFor(code, board) : unnamed.owner;
  const isHere = staysHere && owner === student.drafts.owner;
  const drafts = isHere ? student.drafts : new Drafts(owner);

  const named = Object.entries(answers).map(([name, text]) => [ANSWER + name, text] as const);
  const texts = new Map([
    ...named,
    ...Object.entries(file.programs),
    [BOARD, isHere && file.is_here ? student.board : file.board],
  ]);
  const note = noteOn(file, restore(texts, drafts), isHere && !file.is_here);

  if (isHere) find("[data-note]").textContent = note;
  else if (drafts.stored) {
    drafts.set(NOTE, note);
    // The class's link is kept if it can be, or the next student would get this one's board.
    if (file.fits_salt) student.remember(code, file.board);
    else unnamed.set(CODE, code || null);
    visit(file.fits_salt ? home.search : `?${file.board}`, "#figure-hand-in");
  } else notify("That hand-in has another code or board. Begin with those, and open it again.");
}

function noteOn({ among }: Opened, setAside: string[], isForAnotherBoard: boolean): string {
  const kept = `It is in the console’s menu, as “${setAside.join("”, “")}”.`;
  const sentences = [
    "The file’s answers and programs are back.",
    setAside.length > 0 && `They replace other work, which may be newer. ${kept}`,
    among > 1 && `The file holds ${among} hand-ins, and this is your latest.`,
    isForAnotherBoard && "Your code has another board, so work out the answers again.",
  ];
  return sentences.filter(Boolean).join(" ");
}
