/** Marking a class from the instructor's own files. */

import { find, findAll, on } from "../shell/dom";
import { ask, attempt, forgetOutcome, input, offer, readable, showOutcome } from "./work";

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
  name: string;
  /** These two are in base 64. */
  gradebook: string;
  report: string;
}

const STEP = "#marking";
const into = find<HTMLSelectElement>("[name=into]");
/** Those of the chosen gradebook, once it has been read. */
let columns: Column[] | undefined;

async function listColumns(): Promise<void> {
  const files = await readable("gradebook");
  for (const option of findAll("option:not([data-always])", into)) option.remove();
  into.selectedIndex = 0;
  columns = undefined;
  if (!files[0]) return;
  const listed = await ask<Listed>({ task: "columns", class_list: files[0].name }, files);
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
    task: "mark",
    hand_ins: zip.name,
    class_list: gradebook.name,
    course: course.map(({ name }) => name),
    salt: input("salt").value,
    into: into.value || null,
    out_of: input("out_of").value ? input("out_of").valueAsNumber : null,
    replace: input("replace").checked,
  };
  const marked = await ask<Marked>(request, [zip, gradebook, ...course]);
  offer(find("#gradebook"), marked.name, marked.gradebook);
  offer(find("#report"), "report.html", marked.report);
  find("#overview").innerHTML = marked.overview;
  showOutcome(find("#results"));
}

export function watchMarking(): void {
  on("input", STEP, () => forgetOutcome(STEP));
  on("change", "[name=into]", takeMaximum);
  on("change", "[name=gradebook]", () =>
    attempt(STEP, listColumns, "[name=gradebook], [name=into], button:not(#stop)"),
  );
  on("change", "[name=hand_ins]", () =>
    chosenZip().catch((error) => attempt(STEP, () => Promise.reject(error))),
  );
  on("click", "#mark", () => attempt(STEP, mark));
}
