/** The hand-in's fields, which stand wherever the chapters ask their questions. */

import { findAll } from "../../shell/dom";

/** Their keys under a hand-in's answers. A problem's cells come only with its numbers. */
export const names = () =>
  new Set(findAll("[data-answer]").map(({ dataset }) => `${dataset.answer}`));

/** What the page knows of each question, as `ladders.questions.question.Question`. */
export function questions(): unknown[] {
  return findAll("[data-question]").map(({ dataset }) => JSON.parse(dataset.question ?? "{}"));
}

/** Python draws every remark inside the hand-in. Copy each to its question, if it is news. */
export function placeRemarks(handIn: Element): void {
  for (const { dataset, innerHTML } of findAll("[data-remarks-on]", handIn)) {
    const [place] = findAll(`#question-${dataset.remarksOn} .remarks`);
    if (place && place.innerHTML !== innerHTML) place.innerHTML = innerHTML;
  }
}
