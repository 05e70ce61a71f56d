import { find, findAll, on } from "./dom";
import { spelledOut } from "./link";
import { fill, isBeingTyped, setTyped } from "./morph";
import type { Page } from "./page";

const BOUND = ":is([data-setting], [data-memory], [data-action])";
const FIELD = "input[type=text], input[type=number]";
const LAST_NUMBER = /\d+\s*$/;

/** Turn gestures on bound controls into changes and events. */
export function watchControls(page: Page): void {
  watchTyping(page);
  document.addEventListener("wanted", () => showWanted(page));

  on<"click", HTMLButtonElement>("click", `[data-view] button${BOUND}`, (button) => {
    if (button.getAttribute("aria-disabled") === "true") return;
    page.use(button, button.hasAttribute("value") ? button.value : undefined);
    button.closest<HTMLElement>(".menu:popover-open")?.hidePopover();
  });
  on<"input", HTMLInputElement>("input", `:is(input, select, textarea)${BOUND}`, (input) => {
    if (input.type === "file" || (input.matches(FIELD) && isCleared(input))) return;
    const listed = valuesOf(input)?.[Number(input.value)];
    page.use(input, input.type === "checkbox" ? input.checked : (listed ?? input.value));
  });
  on("toggle", "details[open]", (details) => findAll("[data-key]", details).forEach(fill));
  on<"toggle", HTMLDetailsElement>("toggle", `details${BOUND}`, (details, event) => {
    if (event.target === details) page.use(details, details.open);
  });

  on("click", "[data-step]", (button) => {
    step(find("input", button.parentElement ?? button), Number(button.dataset.step));
  });
  on<"keydown", HTMLInputElement>("keydown", ".stepper input", (input, event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(input, by);
  });
}

/** When the reader has done with a field, it must show a value that was accepted. */
function watchTyping(page: Page): void {
  const finish = (input: HTMLInputElement) => {
    if (!isBeingTyped(input)) return;
    setTyped();
    if (!input.matches(BOUND) || input.value === input.defaultValue) return;
    if (isCleared(input)) input.value = input.defaultValue;
    else page.use(input, input.value);
  };
  on("input", FIELD, (input, event) => setTyped(event instanceof InputEvent ? input : undefined));
  on<"focusout", HTMLInputElement>("focusout", FIELD, finish);
  on<"keydown", HTMLInputElement>("keydown", FIELD, (input, { key }) => {
    if (key === "Enter") finish(input);
  });
  addEventListener("popstate", () => {
    const input = document.activeElement;
    if (input instanceof HTMLInputElement && isBeingTyped(input)) input.value = input.defaultValue;
    setTyped();
  });
}

/** A parameter's slider runs over the places in a list. */
function valuesOf(input: HTMLElement): string[] | undefined {
  return input.dataset.values?.split(" ");
}

function isCleared(input: HTMLInputElement): boolean {
  return input.matches("[data-setting], [data-low], [type=number]") && input.value.trim() === "";
}

/** Until Python has drawn them, set controls by hand, so that the next step is from the link's value. */
function showWanted(page: Page): void {
  if (page.python.status.state === "ready") return;
  const values = spelledOut(page.wanted);
  if ("jumps" in values) values.board = "";
  for (const view of page.views) {
    for (const input of findAll<HTMLInputElement>(`:is(input, select)${BOUND}`, view.element)) {
      const { setting, memory = "" } = input.dataset;
      const value = setting ? values[setting] : view.awaitedFields?.[memory];
      if (value !== undefined && !isBeingTyped(input) && show(input, value))
        view.needsRedraw = true;
    }
  }
}

/** Make a control show a value, and say whether it showed another. */
function show(input: HTMLInputElement, value: string): boolean {
  const before = [input.value, input.checked].join();
  if (input.type === "checkbox") input.checked = value === "1";
  else if (input.type === "radio") input.checked = value === input.value;
  else input.value = input.defaultValue = String(valuesOf(input)?.indexOf(value) ?? value);
  return before !== [input.value, input.checked].join();
}

/** Step the last number in a field, so that one more than 2d6 is 2d7. */
function step(input: HTMLInputElement, by: number): void {
  const { low, high } = input.dataset;
  const text = LAST_NUMBER.test(input.value) ? input.value : input.defaultValue;
  input.value = text.replace(LAST_NUMBER, (last) =>
    String(Math.min(Math.max(Number(last) + by, Number(low)), Number(high))),
  );
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
