import { find } from "./dom";
import { framed } from "./frame";

const TOAST_MS = 2500;

/** Show text for the reader to select, since a frame may refuse the clipboard and downloads. */
export function offerText(title: string, text: string, note: string): void {
  const dialog = find<HTMLDialogElement>("#offer");
  const field = find<HTMLTextAreaElement>("textarea", dialog);
  const outcome = find("output", dialog);
  find("h2", dialog).textContent = title;
  find("p", dialog).textContent = note;
  field.value = text;
  outcome.textContent = "";
  find("[data-close]", dialog).onclick = () => dialog.close();
  find("[data-copy]", dialog).onclick = async () => {
    field.select();
    // The old command works in some frames that refuse the clipboard.
    const done = (await copied(text)) || document.execCommand("copy");
    outcome.textContent = done ? "Copied." : "Press Ctrl+C or ⌘C to copy.";
  };
  dialog.showModal();
  field.select();
  field.scrollTop = 0;
}

export async function offerCopy(title: string, text: string): Promise<void> {
  if (await copied(text)) {
    const toast = find("#toast");
    toast.textContent = `${title} copied.`;
    setTimeout(() => toast.replaceChildren(), TOAST_MS);
  } else offerText(title, text, "This page may not use the clipboard. Copy the selected text.");
}

export function offerFile(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // A sandbox drops a download without a word, so a frame always shows the text too.
  if (framed) offerText(name, text, "If no download began, copy this into a file of that name.");
}

async function copied(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
