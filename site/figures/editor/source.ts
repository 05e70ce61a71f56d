/** Hands a pasted text, or the bytes of an opened or dropped file, to the editor. */

import { find, on } from "../../shell/dom";
import { hexOf } from "../../shell/files";
import type { Send } from "./gesture";

export function watchBoardSource(name: string, send: Send): void {
  const SOURCE = `#${name}-source`;
  let isAwaited = false;
  const read = (source: object) => {
    isAwaited = true;
    send("read", source);
  };
  // The result may be far from the button that asked for it.
  on("drawn", `#figure-${name}`, (figure) => {
    const result = figure.querySelector(`#${name}-unread, #${name}-offer`);
    if (!isAwaited || !result) return;
    isAwaited = false;
    for (const part of [figure.querySelector(".offered"), result]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  });

  const readFile = async (file?: File) => {
    if (!file || !fits(find(SOURCE), file.name, file.size)) return;
    try {
      read({ hex: await hexOf(file) });
    } catch {
      refuse(find(SOURCE), `The browser could not read ${file.name}.`);
    }
  };
  on("click", `${SOURCE} [data-read]`, () => {
    const text = find<HTMLTextAreaElement>(`${SOURCE} textarea`).value;
    if (fits(find(SOURCE), "The text", text.length)) read({ text });
  });
  on("click", `${SOURCE} [data-open]`, () => find(`${SOURCE} input`).click());
  on<"change", HTMLInputElement>("change", `${SOURCE} input`, async (input) => {
    await readFile(input.files?.[0]);
    input.value = ""; // So that the same file, once mended, can be opened again.
  });
  for (const type of ["dragover", "drop"] as const) {
    on(type, SOURCE, (_, event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") readFile(event.dataTransfer.files[0]);
    });
  }
}

function fits(source: HTMLElement, name: string, bytes: number): boolean {
  const most = Number(source.dataset.mostBytes);
  const limit = `the page reads at most ${most.toLocaleString("en")} bytes`;
  refuse(source, bytes > most ? `${name} is too long: ${limit}.` : "");
  return bytes <= most;
}

function refuse(source: HTMLElement, problem: string): void {
  const refusal = find(".refusal", source);
  refusal.textContent = problem && `${problem} Your board has not changed.`;
  refusal.hidden = !problem;
}
