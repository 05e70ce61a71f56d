import { find } from "./dom";
import type { Page } from "./page";

const WITHOUT_PYTHON =
  "Whatever stays faded needs Python, and still shows the game named under it.";

/** Show Python's progress, or why it failed. */
export function showStatus({ python }: Page): void {
  find("[data-unscripted]").remove();
  const panel = find("[data-status]");
  const progress = find<HTMLProgressElement>("progress", panel);
  const retry = find('[data-action="retry"]', panel);

  const show = () => {
    const { status } = python;
    document.documentElement.dataset.python = status.state;
    panel.hidden = status.state === "idle" || status.state === "ready" || python.isUnasked;
    progress.hidden = status.state !== "loading";
    retry.hidden = status.state !== "failed" || status.retry === null;
    if (status.state === "loading") progress.value = status.fraction;
    const text =
      "label" in status
        ? status.label
        : "message" in status
          ? `${status.message} ${document.querySelector("[data-veiled]") ? "" : WITHOUT_PYTHON}`
          : "";
    if (find("p", panel).textContent !== text) find("p", panel).textContent = text;
  };
  python.watch(show);
  show();

  retry.addEventListener("click", () => {
    if (python.status.state === "failed" && python.status.retry === "reload") location.reload();
    else python.start().catch(show);
  });
}
