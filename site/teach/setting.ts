/** Choosing problems, and giving them out as a quiz or a site. */

import { download } from "../runtime/download";
import { find, findAll, on } from "../shell/dom";
import {
  ask,
  attempt,
  forgetOutcome,
  input,
  offer,
  readable,
  showOutcome,
  showProgress,
} from "./work";

interface Made {
  /** In base 64, by name. */
  files: Record<string, string>;
  steps: string[];
  warnings: string[];
}

/** As `ladders.publish.site.kit.Kit.listed`. */
const kit: Record<string, { files: Record<string, number> }> = JSON.parse(find("#kit").innerHTML);
let seen = 0;

async function askOfChoice<Answer>(request: object, more: File[] = []): Promise<Answer> {
  const own = await readable("own");
  const ticked = findAll<HTMLInputElement>("[name=ticked]:checked").map(({ value }) => value);
  const choice = { course: own.map(({ name }) => name), title: input("title").value, ticked };
  return ask<Answer>({ ...request, ...choice }, [...own, ...more]);
}

async function see(): Promise<void> {
  const { html } = await askOfChoice<{ html: string }>({ task: "preview", number: seen++ });
  find("#seen").innerHTML = html;
  find("#seen").hidden = false;
  find("#see").textContent = "See another version";
}

/** The files that every site has. This one has them too, so they come from its host. */
function fetchKit(): Promise<File[]> {
  showProgress("Fetching the site’s files");
  const sizes = Object.assign({}, ...Object.values(kit).map(({ files }) => files));
  return Promise.all(
    Object.entries<number>(sizes).map(async ([path, bytes]) => {
      const content = await download({ name: `../${path}`, bytes }).content;
      return new File([content], encodeURIComponent(path));
    }),
  );
}

function show({ files, steps, warnings }: Made): void {
  const element = <Tag extends "a" | "li" | "ol" | "p">(
    tag: Tag,
    className: string,
    ...parts: (string | Node)[]
  ) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...parts);
    return made;
  };
  const links = Object.entries(files).map(([name, content]) => {
    const link = element("a", "", `Download ${name}`);
    offer(link, name, content);
    return link;
  });
  find("#given").replaceChildren(
    element("p", "controls", ...links),
    ...warnings.map((warning) => element("p", "refusal", warning)),
    element("ol", "", ...steps.map((step) => element("li", "", step))),
  );
  showOutcome(find("#given"));
}

export function watchSetting(): void {
  on("input", "#choice", (_, { target }) => {
    // The course is either the ticked problems or the instructor's own.
    if (target === input("own")) {
      for (const box of findAll<HTMLInputElement>("[name=ticked]")) box.checked = false;
    } else if (target !== input("title")) input("own").value = "";
    for (const step of ["#choice", "#giving"]) forgetOutcome(step);
    find("#see").textContent = "See a version";
  });
  on("click", "#see", () => attempt("#choice", see));
  on("click", "[data-quiz]", ({ dataset }) =>
    attempt("#giving", async () => show(await askOfChoice({ task: "quiz", form: dataset.quiz }))),
  );
  on("click", "#build", () =>
    attempt("#giving", async () =>
      show(await askOfChoice({ task: "site", kit }, await fetchKit())),
    ),
  );
}
