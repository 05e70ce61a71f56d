/** The essay's questions. Each sends its attempts to Python, which writes the reply under it. */

import { Drafts } from "../../console/drafts";
import { find, findAll, on } from "../../shell/dom";
import { readLink } from "../../shell/link";
import { announce } from "../../shell/messages";
import type { Page } from "../../shell/page";
import type { View } from "../../shell/view";
import { answerTo, cellsOf, showAnswer, watchFields } from "./answers";

const solved = new Drafts("#solved");

export function watchQuestions(page: Page): void {
  const replies = page.views.filter(({ name }) => name.startsWith("self-check/"));
  const clearers = new Map(replies.map((view) => [view.element, watchQuestion(page, view)]));
  watchFields();
  showSolved();
  solved.addEventListener("change", showSolved);

  on("click", "[data-another]", (button) => {
    const chapter = button.closest<HTMLElement>(".chapter") ?? document.body;
    for (const [reply, clear] of clearers) if (chapter.contains(reply)) clear();
    page.follow(readLink(button.dataset.another ?? ""));
    if (chapter.getBoundingClientRect().top < 0) chapter.scrollIntoView();
    announce("This problem has new numbers.");
  });
}

/** It returns a function that empties the question. */
function watchQuestion(page: Page, view: View): () => void {
  const box = view.element.closest<HTMLElement>(".asked") ?? view.element;
  const why = find<HTMLDetailsElement>(".why", box);
  const question: { name: string } = JSON.parse(box.dataset.question ?? "{}");
  const forget = () => {
    view.element.replaceChildren();
    view.memory = {}; // Each attempt stands alone, so one that the build recorded always fits.
    markCells(question.name, []);
  };
  const attempt = (typed: string | null) => {
    box.classList.remove("edited");
    forget();
    page.send(view, { action: "attempt", value: { question, typed } }, true);
  };
  const check = () => attempt(answerTo(question.name));

  find(".entry button", box).addEventListener("click", check);
  find("summary", why).addEventListener("click", () => why.open || attempt(null));
  box.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) check();
  });
  box.addEventListener("input", ({ target }) => {
    (target as Element).removeAttribute("aria-invalid");
    box.classList.add("edited");
    page.python.wake();
  });
  view.element.addEventListener("drawn", () => {
    const reply = view.element.querySelector("p");
    if (reply && !reply.matches(".told")) why.open = reply.matches(".right");
    markCells(question.name, JSON.parse(reply?.dataset.off ?? "[]"));
    if (!reply?.matches(".right")) return;
    solved.set(question.name, "yes");
    showSolved();
  });
  return () => {
    forget();
    showAnswer(question.name, "");
    why.open = false;
  };
}

function markCells(name: string, off: [number, number][]): void {
  const cells = cellsOf(name);
  for (const cell of cells.flat()) cell.removeAttribute("aria-invalid");
  for (const [row, column] of off) cells[row]?.[column]?.setAttribute("aria-invalid", "true");
}

/** A chapter is solved once each of its questions has been, in whichever version. */
function showSolved(): void {
  for (const chapter of findAll(".chapter:has([data-another])")) {
    const boxes = findAll(".asked:has(.remarks)", chapter);
    const done = boxes.filter((box) => solved.get(box.id.replace("question-", "")));
    for (const box of boxes) box.classList.toggle("solved", done.includes(box));
    const [line] = findAll(`.contents a[href="#${chapter.id}"]`);
    line?.classList.toggle("solved", done.length === boxes.length);
  }
}
