/** A question's fields: text, buttons, boxes or cells. Python has their answer as one text. */

import { findAll, on } from "../../shell/dom";

const CELL = "table[data-answer] input";
/** The box that says that no other applies. */
const NONE = "∅";

const inputsOf = (name: string) =>
  findAll<HTMLInputElement>(`[data-answer="${name}"]:not(table), [data-answer="${name}"] input`);
const isTicked = ({ type }: HTMLInputElement) => type === "radio" || type === "checkbox";

export function cellsOf(name: string): HTMLInputElement[][] {
  const rows = findAll(`table[data-answer="${name}"] tr:has(input)`);
  return rows.map((row) => findAll<HTMLInputElement>("input", row));
}

export function answerTo(name: string): string {
  const [inputs, cells] = [inputsOf(name), cellsOf(name)];
  const given = inputs.filter((input) => (isTicked(input) ? input.checked : input.value));
  if (cells.length === 0 || given.length === 0) return given.map(({ value }) => value).join("\n");
  const text = ({ value }: HTMLInputElement) => value.replaceAll("|", "¦").replaceAll(";", ",");
  return cells.map((row) => row.map(text).join(" | ")).join(" ; ");
}

export function showAnswer(name: string, answer: string): void {
  const texts = cellsOf(name).length > 0 ? answer.split(/ [|;] /) : [answer];
  for (const [index, input] of inputsOf(name).entries()) {
    if (isTicked(input)) input.checked = [answer, ...answer.split("\n")].includes(input.value);
    else input.value = texts[index] ?? "";
  }
}

export function watchFields(): void {
  on<"input", HTMLInputElement>("input", "[data-answer][type=checkbox]", (box) => {
    for (const other of box.checked ? inputsOf(box.dataset.answer ?? "") : []) {
      if ((other.value === NONE) !== (box.value === NONE)) other.checked = false;
    }
  });
  on<"keydown", HTMLInputElement>("keydown", CELL, (cell, event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const { rows, row, column } = placeOf(cell);
    if (by) rows[row + by]?.[column]?.select();
    if (by) event.preventDefault();
  });
  on<"paste", HTMLInputElement>("paste", CELL, (cell, event) => {
    const { rows, row } = placeOf(cell);
    const pasted = numbersIn(event.clipboardData?.getData("text") ?? "");
    const isWhole = pasted.length === rows.flat().length;
    if (pasted.length < 2 || !(isWhole || pasted.length === rows[row]?.length)) return;
    event.preventDefault();
    const cells = isWhole ? rows.flat() : (rows[row] ?? []);
    for (const [index, each] of cells.entries()) each.value = pasted[index] ?? "";
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

function placeOf(cell: HTMLInputElement) {
  const rows = cellsOf(cell.closest("table")?.dataset.answer ?? "");
  const row = rows.findIndex((each) => each.includes(cell));
  return { rows, row, column: rows[row]?.indexOf(cell) ?? 0 };
}

/** The numbers of a row or a matrix, from a spreadsheet, R or Python. None, if it is one sum. */
function numbersIn(text: string): string[] {
  if (text.includes("\t")) return text.replace(/\r?\n$/, "").split(/\t|\r?\n/);
  if (/\d\s*[*×·+^=]|\s[-/]\s/.test(text)) return [];
  const bare = text
    .replace(/Fraction\((-?\d+), (\d+)\)/g, "$1/$2")
    .replace(/\[,?\d+,?\](?=\s)|\bfloat\d+/g, "");
  const hasCommaPoints =
    !bare.includes(".") && /^[^,]*(\d,\d[^,]*)+$/.test(bare) && /\d[\s;]+\d/.test(bare);
  if (/^\s*-?\d+,\d+\s*$/.test(bare)) return [];
  return (
    (hasCommaPoints ? bare.replaceAll(",", ".") : bare).match(/-?\.?\d[\d./]*(e[-+]?\d+)?/gi) ?? []
  );
}
