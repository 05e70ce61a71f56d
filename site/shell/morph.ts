import { Idiomorph } from "idiomorph";
import { findAll } from "./dom";

const CONTROL = "input, select, option, textarea";
const KEYED = /( data-key="(\w+)">)(.*?)<!--\2-->/gs;

const unfilled = new WeakMap<Element, string>();
let typed: Element | undefined;

/**
 * Make an element's contents match `html`, keeping focus and whatever the reader is holding.
 *
 * Python marks two kinds of part. `data-keep` belongs to a script and is never touched.
 * `data-key` is not even parsed while its key is the same, and is swapped whole when it is not.
 * With `keepValues`, controls are left alone, since they are ahead of this markup.
 */
export function morph(element: Element, html: string, keepValues: boolean): void {
  const contents = new Map<string | null, string>();
  const outline = document.createElement("template");
  outline.innerHTML = html.replace(KEYED, (_, opening, key, markup) => {
    contents.set(key, markup);
    return opening;
  });
  Idiomorph.morph(element, [...outline.content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old: Node, fresh: Node) =>
        !(old instanceof Element && fresh instanceof Element) || shouldEnter(old, fresh),
      beforeAttributeUpdated: (name: string, target: Element) => {
        if (name === "open") return false;
        if ((name === "value" || name === "aria-invalid") && isBeingTyped(target)) return false;
        const isState = name === "value" || name === "checked" || name === "selected";
        return !(keepValues && isState && target.matches(CONTROL));
      },
    },
  });
  for (const part of findAll("[data-key]:empty", element)) {
    unfilled.set(part, contents.get(part.getAttribute("data-key")) ?? "");
    if (!part.closest("details:not([open])")) fill(part);
  }
}

/** Give a keyed part its contents. One that is folded away has none until it is needed. */
export function fill(part: Element): void {
  const markup = unfilled.get(part);
  if (markup !== undefined && part.hasAttribute("data-key")) part.innerHTML = markup;
  unfilled.delete(part);
}

function shouldEnter(old: Element, fresh: Element): boolean {
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return false;
  // A field that keeps the reader's text still notes what Python drew there.
  if (old === typed) old.setAttribute("value", fresh.getAttribute("value") ?? "");
  const key = fresh.getAttribute("data-key");
  if (key === null) {
    // Equal markup needs no work, unless it holds a control, whose state the markup does not show.
    return !old.isEqualNode(fresh) || old.matches(CONTROL) || findAll(CONTROL, old).some(mayDiffer);
  }
  if (key === old.getAttribute("data-key")) return false;
  if (old.hasAttribute("data-key")) old.replaceChildren();
  return true;
}

function mayDiffer(control: Element): boolean {
  const isText = control instanceof HTMLInputElement && control.type === "text";
  return !isText || control.value !== control.defaultValue;
}

/** Note which field the reader is part way through. Redraws leave its text alone. */
export function setTyped(field?: Element): void {
  typed?.removeAttribute("aria-invalid");
  typed = field;
}

export function isBeingTyped(target: Element): boolean {
  return target === typed || (target === document.activeElement && target.matches("textarea"));
}
