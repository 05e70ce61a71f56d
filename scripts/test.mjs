// npm test: every check but the slow tests. npm run test:slow: those. Other arguments go to pytest.
import { availableParallelism } from "node:os";
import { ensureBrowser } from "./browsers.mjs";
import { fail, install, python, run, start, works } from "./tools.mjs";

const slow = process.argv[2] === "--slow";
const forPytest = process.argv.slice(slow ? 3 : 2);
// One more than the cores, since a browser test spends much of its time waiting.
const processes = Math.min(availableParallelism() + 1, 4);

const pytest = (marker) => [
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

install({ forTests: true });
ensureBrowser("chromium");
if (slow) ensureBrowser("firefox");
// Only Debian and its kin are known to package the driver. Elsewhere its test is skipped.
if (slow && works(["apt-get", "--version"])) ensureBrowser("webkit");

// The tests begin by waiting for the site's build, which leaves a core for the other checks.
// After that they fill every core, where NumPy's own threads would only spin.
const tests = start(pytest(slow ? "slow" : "not slow"), { OPENBLAS_NUM_THREADS: "1" });
const failed = [];
for (const [name, command] of Object.entries(slow ? {} : CHECKS)) {
  console.log(`\n── ${name}`);
  if (!run(command)) failed.push(name);
}
console.log("\n── tests");
if (!(await tests)) failed.push("tests");
if (failed.length) fail(`\nFailed: ${failed.join(", ")}.`);
console.log("\nAll passed.");
