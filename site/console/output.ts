/** Shows what a program emits. A program can emit anything, so only a picture's parts get in. */

import { findAll } from "../shell/dom";

const PAUSE_MS = 100;
const STREAMS = ["text", "warning"];
const TEXT_KINDS = [...STREAMS, "value", "error", "note", "ending"];
const PARTS =
  "div, span, p, details, summary, table, thead, tbody, tr, th, td, svg, g, path, line, rect, circle, text";
const ATTRIBUTES =
  /^(class|role|tabindex|hidden|scope|aria-\w+|data-(keep|stops|readout|hint)|viewBox|preserveAspectRatio|overflow|visibility|transform|text-anchor|(stroke-)?width|height|d|r|[cdr]?[xy][12]?)$/;
const SIZING = /^(--(columns|rows|units|width|height): [\w.]+(; |$))+$/;

export class Output {
  #ending?: HTMLElement;
  /** Shown a few times a second: laying out a flood line by line would keep Stop waiting. */
  #waiting: [kind: string, text: string][] = [];

  constructor(readonly element: HTMLElement) {}

  /** Empty it, but keep its height for now, so that the page does not jump at every run. */
  clear(): void {
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.element.replaceChildren();
    this.#waiting = [];
  }

  settle(): void {
    this.#show();
    this.element.style.minHeight = "";
  }

  add(kind: string, text: string): void {
    const last = this.#waiting.at(-1);
    if (!last) setTimeout(() => this.#show(), PAUSE_MS);
    if (last?.[0] === kind && kind === "ending") last[1] = text;
    else if (last?.[0] === kind && STREAMS.includes(kind)) last[1] += text;
    else this.#waiting.push([kind, text]);
  }

  /** The last thing printed, for a screen reader. */
  get lastLine(): string {
    this.#show();
    const text = findAll("pre", this.element).at(-1)?.textContent ?? "";
    return text.trimEnd().split("\n").at(-1)?.slice(0, 200) ?? "";
  }

  #show(): void {
    for (const [kind, text] of this.#waiting.splice(0)) {
      if (kind === "picture") this.element.append(picture(text));
      else if (TEXT_KINDS.includes(kind)) this.#write(kind, text);
    }
  }

  /** Text between two pictures shares one box, which scrolls with its end in view. */
  #write(kind: string, text: string): void {
    const last = this.element.lastElementChild;
    const box = last instanceof HTMLPreElement ? last : this.element.appendChild(textBox());
    const previous = box.firstElementChild?.lastElementChild;
    // Of an output that was cut, each ending replaces the last.
    if (kind === "ending") this.#ending?.remove();
    else if (previous?.className === `emitted-${kind}` && STREAMS.includes(kind)) {
      append(previous.firstChild as Text, text);
      return;
    }
    const piece = document.createElement("span");
    piece.className = `emitted-${kind}`;
    append(piece.appendChild(new Text()), text);
    box.firstElementChild?.append(piece);
    if (kind === "ending") this.#ending = piece;
  }
}

/** Whatever follows a carriage return takes the place of its line. */
function append(written: Text, text: string): void {
  const start = written.data.lastIndexOf("\n") + 1;
  const lines = (written.data.slice(start) + text).split("\n");
  const shown = lines.map((line) => line.replace(/^.*\r(?=[^\r])/s, ""));
  written.replaceData(start, written.length, shown.join("\n"));
}

function textBox(): HTMLElement {
  const box = document.createElement("pre");
  box.tabIndex = 0;
  box.append(document.createElement("samp"));
  return box;
}

function picture(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const part of findAll<Element>("*", template.content)) {
    if (!part.matches(PARTS)) part.remove();
    for (const { name, value } of [...part.attributes]) {
      if (!(name === "style" ? SIZING.test(value) : ATTRIBUTES.test(name))) {
        part.removeAttribute(name);
      }
    }
  }
  return template.content;
}
