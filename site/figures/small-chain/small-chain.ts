import { findAll, on } from "../../shell/dom";

const GROUP = ".lit-together";
const STATE = `${GROUP} :is(.state, tr[data-state])`;

/** Let the pictures of one small chain light each other: board, diagram, matrix and equations. */
export function watchSmallChain(): void {
  on("square", GROUP, (group, { detail }) => light(group, detail));
  on("entry", GROUP, (group, { detail }) => light(group, detail?.from ?? null, detail?.to));
  const point = (part: HTMLElement) => light(part.closest(GROUP), Number(part.dataset.state));
  on("pointerover", STATE, (part, { pointerType }) => pointerType !== "touch" && point(part));
  for (const type of ["click", "focusin"] as const) on(type, STATE, point);
}

/** Light a state. If it has an arrow `to` the entry under the cursor, its others recede. */
function light(group: HTMLElement | null, state: number | null, to?: number): void {
  // What was last pointed at stays lit, so that the eye can follow it to the other pictures.
  if (!group || state === null) return;
  for (const part of findAll("[data-state]", group)) {
    part.classList.toggle("lit", Number(part.dataset.state) === state);
  }
  const hasArrow = group.querySelector(`.lit [data-to="${to}"]`) !== null;
  for (const arrow of findAll("[data-to]", group)) {
    const isChosen = arrow.matches(`.lit [data-to="${to}"]`);
    arrow.classList.toggle("faded", hasArrow && !isChosen);
  }
  const row = findAll(".state", group).findIndex((part) => part.matches(".lit"));
  group.querySelector(".lit-row")?.setAttribute("y", String(row));
  group.querySelector(".lit-row")?.setAttribute("visibility", row < 0 ? "hidden" : "visible");
}
