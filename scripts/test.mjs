// npm test: every check but the slow tests. With --slow: those. With --ci: both, in one
// session, less the lengthy ones. Other arguments go to pytest.
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fail, install, ladders, python, start } from "./tools.mjs";

const MARKERS = { "--slow": "slow", "--ci": "not lengthy" };
const BROWSERS = { "--slow": ["firefox", "webkit"], "--ci": ["firefox"] };
const [first, ...rest] = process.argv.slice(2);
const marker = MARKERS[first] ?? "not slow";
const forPytest = first in MARKERS ? rest : process.argv.slice(2);
// One more than the cores, since a browser test spends much of its time waiting.
const processes = Math.min(availableParallelism() + 1, 4);

const PYTEST = [
  ...[python, "-m", "pytest", "-q", "-m", marker],
  // Whole files go to one process, so that the tests in a file can share a started Python.
  // They keep their order, which starts with the browser's and leaves quick ones to fill the end.
  ...[`--numprocesses=${processes}`, "--dist=loadfile", "--no-loadscope-reorder", ...forPytest],
];

const CHECKS = {
  "ruff check": [python, "-m", "ruff", "check"],
  "ruff format": [python, "-m", "ruff", "format", "--check"],
  Biome: [
    process.execPath,
    "node_modules/@biomejs/biome/bin/biome",
    "check",
    "--error-on-warnings",
  ],
  tsc: [process.execPath, "node_modules/typescript/bin/tsc"],
  mypy: [python, "-m", "mypy"],
  layers: [python, "-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
};

const failed = [];

async function step(name, command, env) {
  const passed = await start(command, env);
  console.log(`── ${name}: ${passed ? "done" : "FAILED"}`);
  if (!passed) failed.push(name);
  return passed;
}

async function check() {
  for (const each of marker === "slow" ? [] : Object.entries(CHECKS)) await step(...each);
}

async function test(scratch) {
  const site = process.env.LADDERS_SITE || join(scratch, "site");
  // The tests fill every core, where NumPy's own threads would only spin.
  const env = { LADDERS_SITE: site, OPENBLAS_NUM_THREADS: "1" };
  const ready = await Promise.all([
    step("browsers", [
      process.execPath,
      "scripts/browsers.mjs",
      ...(BROWSERS[first] ?? []),
      "chromium",
    ]),
    process.env.LADDERS_SITE || step("the site", ladders("build", "--out", site), env),
  ]);
  if (ready.every(Boolean)) await step("tests", PYTEST, env);
}

install({ forTests: true });
// Browsers mostly wait for their download, so the build and the checks run meanwhile.
const scratch = mkdtempSync(join(tmpdir(), "ladders-"));
await Promise.all([check(), test(scratch)]);
rmSync(scratch, { recursive: true });
if (failed.length) fail(`\nFailed: ${failed.join(", ")}.`);
console.log("\nAll passed.");
