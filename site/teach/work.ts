/** What the steps of teach.html share: one Python, its progress, and its refusals. */

import { Python, Stopped } from "../runtime/python";
import { find, findAll, on } from "../shell/dom";

const python = new Python({ full: true });
const [working, refusal] = [find("#working"), find("#refusal")];
let stopped = new AbortController();

export const input = (name: string) => find<HTMLInputElement>(`[name=${name}]`);

export function showProgress(label: string, fraction?: number): void {
  find("span", working).textContent = label;
  if (fraction === undefined) find("progress", working).removeAttribute("value");
  else find<HTMLProgressElement>("progress", working).value = fraction;
}

/** The files of an input. A browser cannot read one that has changed since it was chosen. */
export async function readable(name: string): Promise<File[]> {
  const files = [...(input(name).files ?? [])];
  for (const file of files) {
    try {
      await file.slice(0, 1).arrayBuffer();
    } catch {
      input(name).value = "";
      throw new Error(`“${file.name}” has changed or moved since you chose it. Choose it again.`);
    }
  }
  return files;
}

export async function ask<Answer>(request: object, files: File[]): Promise<Answer> {
  stopped.signal.throwIfAborted();
  if (python.status.state === "ready") showProgress("Working");
  const reply = await python
    .teach<Answer & { error?: string }>(request, files, (doing, done, total) =>
      showProgress(
        `${doing}: ${done}${total ? ` of ${total}` : ""}`,
        total ? done / total : undefined,
      ),
    )
    .catch((error: Error) => {
      if (error instanceof Stopped) throw error;
      python.stop(); // The next try gets a fresh one.
      throw new Error(error.message.trim().split("\n").at(-1));
    });
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** Do a step's work. Controls are locked meanwhile, so that what is shown fits what is chosen. */
export async function attempt(step: string, work: () => Promise<void>, locked = "fieldset") {
  const focused = document.activeElement as HTMLElement | null;
  const setBusy = (isBusy: boolean) => {
    for (const control of findAll<HTMLInputElement>(locked)) control.disabled = isBusy;
    working.hidden = !isBusy;
  };
  stopped = new AbortController();
  find(step).after(find("#news"));
  forgetOutcome(step);
  setBusy(true);
  await work().catch((error: Error) => {
    refusal.textContent = error.message;
  });
  setBusy(false);
  if (document.activeElement === document.body) focused?.focus({ preventScroll: true });
}

export function forgetOutcome(step: string): void {
  refusal.textContent = "";
  const outcome = find(`${step} ~ .outcome`);
  outcome.hidden = true;
  for (const link of findAll<HTMLAnchorElement>("[download]", outcome))
    URL.revokeObjectURL(link.href);
}

export function showOutcome(outcome: HTMLElement): void {
  outcome.hidden = false;
  outcome.focus({ preventScroll: true });
  outcome.scrollIntoView({ block: "nearest" });
}

export function offer(link: HTMLAnchorElement, name: string, base64: string): void {
  const content = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
}

export function watchWork(): void {
  python.watch((status) => {
    document.documentElement.dataset.python = status.state;
    if (status.state === "loading") showProgress(status.label, status.fraction);
    else showProgress("Working");
  });
  on("click", "#stop", () => {
    stopped.abort(new Stopped("Python was stopped."));
    python.stop();
  });
  // Python can start while the choice is being made. If it fails, the first use says why.
  on("click", "[type=file], [name=ticked]", () => python.start().catch(() => {}));
}
