/** The essay's questions. Each sends its attempts to Python, which writes the reply under it. */

import { find, findAll } from "../../shell/dom";
import type { Page } from "../../shell/page";

export function watchQuestions(page: Page): void {
  for (const view of page.views.filter(({ name }) => name.startsWith("self-check/"))) {
    const box = view.element.closest<HTMLElement>(".asked") ?? view.element;
    const why = find<HTMLDetailsElement>(".why", box);
    const question: unknown = JSON.parse(box.dataset.question ?? "{}");
    const attempt = (typed: string | null) => {
      box.classList.remove("edited");
      view.element.replaceChildren();
      view.memory = {}; // Each attempt stands alone, so one that the build recorded always fits.
      page.send(view, { action: "attempt", value: { question, typed } }, true);
    };
    const check = () => {
      const [field] = findAll<HTMLInputElement>("[data-answer]:is([type=text], :checked)", box);
      attempt(field?.value ?? "");
    };

    find(".entry button", box).addEventListener("click", check);
    find("summary", why).addEventListener("click", () => why.open || attempt(null));
    for (const field of findAll("[data-answer]", box)) {
      field.addEventListener("keydown", ({ key }) => key === "Enter" && check());
      field.addEventListener("input", () => {
        box.classList.add("edited");
        page.python.wake();
      });
    }
    view.element.addEventListener("drawn", () => {
      const reply = view.element.firstElementChild;
      if (reply && !reply.matches(".told")) why.open = reply.matches(".right");
    });
  }
}
