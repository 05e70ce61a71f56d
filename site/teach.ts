/** teach.html: marks a class from the instructor's own files, which never leave the browser. */

import { Python } from "./runtime/python";
import { find, findAll, on } from "./shell/dom";

interface Column {
  heading: string;
  maximum: number | null;
}

interface Listed {
  columns: Column[];
  /** The heading of the one column that is plainly meant for these marks, if there is one. */
  likely: string | null;
}

interface Marked {
  overview: string;
  report: string;
  name: string;
  /** In base 64. */
  gradebook: string;
}

const python = new Python({ full: true });
const input = (name: string) => find<HTMLInputElement>(`[name=${name}]`);
const chosen = (name: string) => [...(input(name).files ?? [])];
const into = find<HTMLSelectElement>("[name=into]");
const [working, refusal, results] = [find("#working"), find("#refusal"), find("#results")];
/** Those of the chosen gradebook, once it has been read. */
let columns: Column[] | undefined;

function showProgress(label: string, fraction?: number): void {
  find("span", working).textContent = label;
  if (fraction === undefined) find("progress", working).removeAttribute("value");
  else find<HTMLProgressElement>("progress", working).value = fraction;
}

/** The files of an input. A browser cannot read one that has changed since it was chosen. */
async function readable(name: string): Promise<File[]> {
  for (const file of chosen(name)) {
    try {
      await file.slice(0, 1).arrayBuffer();
    } catch {
      input(name).value = "";
      throw new Error(`“${file.name}” has changed or moved since you chose it. Choose it again.`);
    }
  }
  return chosen(name);
}

async function ask<Answer>(request: object, files: File[]): Promise<Answer> {
  if (python.status.state === "ready") showProgress("Working");
  const reply = await python
    .teach<Answer & { error?: string }>(request, files, (doing, done, total) =>
      showProgress(
        `${doing}: ${done}${total ? ` of ${total}` : ""}`,
        total ? done / total : undefined,
      ),
    )
    .catch((error: Error) => {
      python.stop(); // The next try gets a fresh one.
      throw new Error(error.message.trim().split("\n").at(-1));
    });
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** Lock the controls on which the work depends, so that what is shown fits what is chosen. */
async function attempt(work: () => Promise<void>, locked: string): Promise<void> {
  const focused = document.activeElement as HTMLElement | null;
  const setBusy = (isBusy: boolean) => {
    for (const control of findAll<HTMLInputElement>(locked)) control.disabled = isBusy;
    working.hidden = !isBusy;
  };
  forgetResults();
  setBusy(true);
  await work().catch(refuse);
  setBusy(false);
  if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
}

function refuse(error: Error): void {
  refusal.textContent = error.message;
}

function forgetResults(): void {
  refusal.textContent = "";
  results.hidden = true;
  for (const link of findAll<HTMLAnchorElement>("a", results)) URL.revokeObjectURL(link.href);
}

async function listColumns(): Promise<void> {
  const files = await readable("gradebook");
  for (const option of findAll("option:not([data-always])", into)) option.remove();
  into.selectedIndex = 0;
  columns = undefined;
  if (!files[0]) return;
  const listed = await ask<Listed>({ class_list: files[0].name }, files);
  columns = listed.columns;
  into.options[0]?.after(...columns.map(({ heading }) => new Option(heading, heading)));
  if (listed.likely) into.value = listed.likely;
  if (columns.length === 0) into.selectedIndex = 1; // A plain list can only gain columns.
  takeMaximum();
}

function takeMaximum(): void {
  const column = columns?.[into.selectedIndex - 1];
  input("out_of").value = String(column?.maximum ?? "");
  input("replace").checked = false;
  input("out_of").disabled = input("replace").disabled = !column;
}

async function chosenZip(): Promise<File | undefined> {
  const [zip] = await readable("hand_ins");
  const most = Number(input("hand_ins").dataset.mostBytes);
  if (zip && zip.size > most)
    throw new Error(`“${zip.name}” is over the limit of ${most / 1e9} GB.`);
  return zip;
}

async function mark(): Promise<void> {
  const [zip, [gradebook], course] = await Promise.all([
    chosenZip(),
    readable("gradebook"),
    readable("course"),
  ]);
  if (!zip) throw new Error("Choose the zip of hand-ins.");
  if (!gradebook) throw new Error("Choose the gradebook.");
  if (!columns) await listColumns(); // It failed before, perhaps for want of Python.
  if (into.selectedIndex === 0) throw new Error("Choose the column for the marks.");
  if (input("out_of").validity.badInput) throw new Error("“Out of” must be a number.");
  const request = {
    hand_ins: zip.name,
    class_list: gradebook.name,
    course: (course.find(({ name }) => name.endsWith(".toml")) ?? course[0])?.name ?? null,
    salt: input("salt").value,
    into: into.value || null,
    out_of: input("out_of").value ? input("out_of").valueAsNumber : null,
    replace: input("replace").checked,
  };
  const marked = await ask<Marked>(request, [zip, gradebook, ...course]);
  offer(
    "gradebook",
    marked.name,
    Uint8Array.from(atob(marked.gradebook), (c) => c.charCodeAt(0)),
  );
  offer("report", "report.html", marked.report);
  find("#overview").innerHTML = marked.overview;
  results.hidden = false;
  results.focus({ preventScroll: true });
  results.scrollIntoView({ block: "nearest" });
}

function offer(id: string, name: string, content: BlobPart): void {
  const link = find<HTMLAnchorElement>(`#${id}`);
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
}

python.watch((status) => {
  document.documentElement.dataset.python = status.state;
  if (status.state === "loading") showProgress(status.label, status.fraction);
  else showProgress("Working");
});
on("input", "fieldset", forgetResults);
on("change", "[name=into]", takeMaximum);
on("change", "[name=gradebook]", () =>
  attempt(listColumns, "[name=gradebook], [name=into], #mark"),
);
on("change", "[name=hand_ins]", () => chosenZip().catch(refuse));
on("click", "#mark", () => attempt(mark, "fieldset"));
// Python can start while the files are being found. If it fails, the first use says why.
on("click", "[type=file]", () => python.start().catch(() => {}));
find("#unscripted").remove();
find<HTMLFieldSetElement>("fieldset").disabled = false;
