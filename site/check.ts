/** The check page: tries everything that the essay needs from its host, and lists the results. */

import { download, STALL } from "./runtime/download";
import { obstacle } from "./runtime/failure";
import { loadLazy, manifest, within } from "./runtime/manifest";
import { Python } from "./runtime/python";

/** A failure stops live figures. A warning is something that readers can do without. */
type Outcome = "pass" | "warn" | "fail";

interface Check {
  title: string;
  severity: Outcome;
  /** Throws to say what is wrong. */
  run: () => void | Promise<void>;
}

const WORDS = { pass: "Good", warn: "Note", fail: "Problem" };
const VERDICTS = {
  pass: "This host runs the essay.",
  warn: "This host runs the essay, but read the notes below.",
  fail: "The essay can be read on this host, but not all of it will work.",
};

function insist(condition: unknown, otherwise: string): void {
  if (!condition) throw new Error(otherwise);
}

async function headersOf(url: string): Promise<Headers> {
  return (await within(STALL, fetch(url, { cache: "no-store" }))).headers;
}

function pythonIsAllowed(): void {
  const reason = obstacle();
  if (reason) throw reason;
}

/** Every file that the build wrote, with its size, by its path from the top of the site. */
const FILES: [string, number][] = JSON.parse(document.getElementById("files")?.textContent ?? "");
const MOST_NAMED = 5;

const isFont = (path: string) => path.endsWith(".woff2");

async function fileArrives([path, bytes]: [string, number]): Promise<void> {
  if (path.startsWith("assets/")) {
    return void (await download({ name: path.replace("assets/", ""), bytes }).content);
  }
  // Hosts add to pages and rewrite text, so these are not held to their size.
  const address = path.split("/").map(encodeURIComponent).join("/");
  const response = await within(STALL, fetch(address, { cache: "no-store" })).catch(() => {});
  insist(response?.ok, `The file ${path} is missing from this site.`);
  const sign = path === "embed/resize.js" ? "frameResize" : 'id="runtime"';
  if (path === "index.html" || path.startsWith("embed/")) {
    insist((await response?.text())?.includes(sign), `The host sent something else for ${path}.`);
  }
}

async function allArrive(files: [string, number][]): Promise<void> {
  const results = await Promise.allSettled(files.map(fileArrives));
  const faults = results.flatMap((result) => ("reason" in result ? result.reason.message : []));
  const more = faults.length > MOST_NAMED ? [`${faults.length} files are at fault in all.`] : [];
  insist(faults.length === 0, [...faults.slice(0, MOST_NAMED), ...more].join(" "));
}

async function scriptsLoad(): Promise<void> {
  await Promise.all(Object.keys(manifest().lazy).map(loadLazy));
}

async function pythonStarts(): Promise<void> {
  await new Python({ full: true }).start().catch((error: Error) => {
    const explained = document.getElementById("checks")?.textContent?.includes(error.message);
    throw explained ? new Error("So Python cannot start.") : error;
  });
}

function stylesApply(): void {
  const linked = getComputedStyle(document.body).getPropertyValue("--font-text");
  insist(linked, "The style sheet is missing, or is not labelled text/css.");
  const probe = document.querySelector<HTMLElement>("[data-probe]");
  insist(
    probe?.style.display === "none",
    "The security policy forbids the style attributes that place a chart’s marks. " +
      "Add 'unsafe-inline' to its style-src.",
  );
}

async function fontsLoad(): Promise<void> {
  const faces = await within(STALL, document.fonts.load('1em "Text"')).catch(() => []);
  insist(faces.length, "The host does not serve .woff2 files, so readers will see plainer type.");
  await allArrive(FILES.filter(([path]) => isFont(path)));
}

async function framesAreAllowed(): Promise<void> {
  const headers = await headersOf(location.href);
  const ancestors = headers.get("Content-Security-Policy")?.match(/frame-ancestors([^;]*)/)?.[1];
  const limited = ancestors ? !/\s\*(\s|$)/.test(ancestors) : headers.has("X-Frame-Options");
  insist(!limited, "X-Frame-Options or frame-ancestors limits which sites may embed a figure.");
}

async function updatesShowSoon(): Promise<void> {
  const caching = (await headersOf(location.href)).get("Cache-Control") ?? "";
  const hours = Number(caching.match(/\bmax-age=(\d+)/)?.[1] ?? 0) / 3600;
  insist(
    hours <= 1,
    `Browsers may show an old page for ${Math.round(hours)} hours after an update.`,
  );
}

const CHECKS: Check[] = [
  { title: "The page may run Python", severity: "fail", run: pythonIsAllowed },
  { title: "Styles apply", severity: "fail", run: stylesApply },
  { title: "Fonts load", severity: "warn", run: fontsLoad },
  { title: "Other sites may embed figures", severity: "warn", run: framesAreAllowed },
  { title: "Updates reach readers within an hour", severity: "warn", run: updatesShowSoon },
  { title: "Scripts load on demand", severity: "fail", run: scriptsLoad },
  {
    title: "Every file arrives whole",
    severity: "fail",
    run: () => allArrive(FILES.filter(([path]) => !isFont(path))),
  },
  { title: "Python starts and gets a known answer", severity: "fail", run: pythonStarts },
];

async function show({ title, severity, run }: Check, list: Element): Promise<Outcome> {
  const row = list.appendChild(document.createElement("li"));
  row.textContent = `${title}…`;
  const fault = await (async () => run())().catch((error: Error) => error.message);
  const outcome = fault ? severity : "pass";
  const word = document.createElement("strong");
  word.textContent = `${WORDS[outcome]}: `;
  row.replaceChildren(word, fault || `${title}.`);
  row.dataset.outcome = outcome;
  return outcome;
}

async function checkHost(verdict: HTMLElement, list: Element): Promise<void> {
  const megabytes = Math.round(FILES.reduce((total, [, bytes]) => total + bytes, 0) / 1e6);
  verdict.textContent = `Checking this host, which downloads about ${megabytes} MB…`;
  const outcomes: Outcome[] = [];
  for (const check of obstacle() ? CHECKS.slice(0, 1) : CHECKS) {
    outcomes.push(await show(check, list));
  }
  const worst = (["fail", "warn"] as const).find((kind) => outcomes.includes(kind)) ?? "pass";
  verdict.textContent = VERDICTS[worst];
  verdict.dataset.verdict = worst;
}

const [verdict, list] = [document.getElementById("verdict"), document.getElementById("checks")];
if (verdict && list) void checkHost(verdict, list);
