import { pointAt } from "../../shell/board";
import { find, findAll, on } from "../../shell/dom";
import { textAt } from "../../shell/heatmap";

const PAIR = ".lit-pair";

/** What Python wrote so that any row can be lit without it. */
interface Lighting {
  rows: { corner: number[]; ends: number[]; arrows: number[]; jumps: number[] }[];
  arrows: string[];
  mostLabelled: number;
}

/** Let a board and its matrix light each other. */
export function watchMatrix(): void {
  on("square", PAIR, (pair, { detail }) => light(pair, detail ?? Number(pair.dataset.example)));
  on("entry", PAIR, (pair, { detail }) => {
    pointAt(find(".squares", pair), detail?.from ?? null);
    if (detail) singleOut(pair, detail.to);
  });
}

function light(pair: HTMLElement, from: number): void {
  const { rows, arrows, mostLabelled }: Lighting = JSON.parse(find(".lighting", pair).innerHTML);
  const row = rows[from];
  if (!row) return;
  find(".lit-row", pair).setAttribute("y", String(from));
  for (const jump of findAll<SVGElement>(".jump", pair)) {
    jump.classList.toggle("faded", !row.jumps.includes(Number(jump.dataset.jump)));
  }
  find(".row-arrows", pair).setAttribute("transform", `translate(${row.corner})`);
  const fan = find(".row-arrows > g", pair);
  fan.innerHTML = row.arrows.map((number) => arrows[number]).join("");
  row.ends.forEach((to, place) => {
    const arrow = fan.children[place];
    arrow?.setAttribute("data-to", String(to));
    if (arrow && row.ends.length <= mostLabelled) {
      find("text", arrow).textContent = textAt(find(".cells", pair), { from, to });
    }
  });
}

/** If the entry under the cursor has an arrow, let the others recede. */
function singleOut(pair: HTMLElement, to: number): void {
  if (!pair.querySelector(`[data-to="${to}"]`)) return;
  for (const arrow of findAll(`[data-to]:not([data-to="${to}"])`, pair)) {
    arrow.classList.add("faded");
  }
}
