import { findAll } from "./dom";

/** Show one figure and nothing else of the essay; or, given none, the whole essay again. */
export function solo(figure?: Element): void {
  for (const element of findAll(".solo, .around-solo")) {
    element.classList.remove("solo", "around-solo");
  }
  figure?.classList.add("solo");
  for (let around = figure?.parentElement; around; around = around.parentElement) {
    around.classList.add("around-solo");
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
}
