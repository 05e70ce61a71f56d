/** The console: Run and Stop. Programs get a worker of their own, which Stop throws away. */

import { Code } from "../../console/code";
import { Drafts } from "../../console/drafts";
import { Output } from "../../console/output";
import { index, notice, packagesFor } from "../../console/packages";
import { Failure } from "../../runtime/failure";
import type { Outcome } from "../../runtime/programs";
import { Python } from "../../runtime/python";
import { find } from "../../shell/dom";
import { announce } from "../../shell/messages";
import type { Page } from "../../shell/page";

/** Only the end of its worker gives Python's memory back. */
const MOST_BYTES_HELD = 500e6;

export function watchConsole(page: Page, drafts = new Drafts()): void {
  const frame = document.getElementById("console-frame");
  if (!frame) return;
  const python = new Python({ full: true });
  const output = new Output(find(".console-output", frame));
  const say = (text: string) => {
    find(".console-state", frame).textContent = text;
  };
  let current: object | undefined;
  /** The run whose output is shown. What it printed before Stop may still be on its way. */
  let shown: object | undefined;

  const setRunning = (run?: object) => {
    current = run;
    frame.dataset.state = run ? "running" : "done";
    find("[data-stop]", frame).setAttribute("aria-disabled", String(!run));
  };
  const end = (verdict: string, detail = "") => {
    setRunning();
    output.settle();
    say(verdict);
    announce(`${verdict} ${detail}`);
  };

  const run = async () => {
    const starting = python.status.state === "loading";
    if (current && !starting) python.stop();
    const mine = {};
    const request = { code: code.text, earlier: code.earlier, query: page.wanted, index: index() };
    const texts = [request.code, ...request.earlier.flat()].join();
    setRunning(mine);
    shown = mine;
    output.clear();
    try {
      const [packages] = await Promise.all([packagesFor(texts), python.start()]);
      if (current !== mine) return;
      say("Running…");
      const outcome = await python.run({ request, packages }, (kind, text) => {
        if (shown === mine) output.add(kind, text);
      });
      if (current !== mine) return;
      if (outcome.bytes > MOST_BYTES_HELD) {
        python.stop();
        output.add("note", "That took a lot of memory. The next run gets a fresh Python.");
      }
      end(verdict(outcome), output.lastLine);
    } catch (error) {
      if (current !== mine) return;
      const started = python.status.state === "ready";
      python.stop();
      output.add("error", started ? brokeDown(error) : (error as Error).message);
      end("It could not finish. Your code is kept: Run tries again.", output.lastLine);
    }
  };
  const code = new Code(frame, drafts, { run, say });

  find("[data-run]", frame).addEventListener("click", run);
  find("[data-stop]", frame).addEventListener("click", () => {
    if (!current) return;
    end("Stopped.");
    python.stop();
  });
  python.watch((status) => {
    if (status.state === "loading") say(`${status.label}… ${Math.round(100 * status.fraction)}%`);
  });
  find("#console-packages").textContent = notice();
}

function verdict({ failed, rules, seconds }: Outcome): string {
  if (failed) return "It ended with an error.";
  return `Ran in ${seconds.toFixed(2)} s. The page’s game: ${rules}.`;
}

function brokeDown(error: unknown): string {
  const cause = error instanceof Failure ? "" : `\n${(error as Error).message.slice(-2000)}`;
  return `The program brought Python down. The next run gets a fresh one.${cause}`;
}
