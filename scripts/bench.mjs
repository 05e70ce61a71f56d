// npm run bench [-- NAME...]: build the site, then run those of benchmarks/NAME.py, or all of them.
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fail, install, ladders, must, python, run } from "./tools.mjs";

const all = readdirSync("benchmarks")
  .filter((name) => name.endsWith(".py"))
  .filter((name) => readFileSync(`benchmarks/${name}`, "utf8").includes('"__main__"'))
  .map((name) => name.slice(0, -".py".length));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) fail(`There is no benchmark “${unknown}”. Choose from: ${all.join(", ")}.`);

install({ forTests: true });
// QuantEcon, a baseline, brings a compiler with it, so nothing else installs it.
if (chosen.includes("chains"))
  must([python, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", ".[bench]"]);
must([process.execPath, "scripts/browsers.mjs", "chromium"]);
const site = process.env.LADDERS_SITE ?? resolve(".cache/bench-site");
if (!process.env.LADDERS_SITE) must(ladders("build", "--out", site));

const env = { LADDERS_SITE: site, PYTHONPATH: "tests" };
const failed = chosen.filter((name) => {
  console.log(`\n── ${name}`);
  return !run([python, `benchmarks/${name}.py`], { env });
});
if (failed.length) fail(`\nFailed: ${failed.join(", ")}.`);
