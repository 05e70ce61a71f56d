// Installs and runs the project's tools. It may use nothing but Node, as nothing else is there yet.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const windows = process.platform === "win32";

export const python = resolve(windows ? ".venv/Scripts/python.exe" : ".venv/bin/python");

// Some images forbid Python to keep its bytecode. Every process would then compile NumPy and SciPy.
const environment = { PYTHONUTF8: "1", ...process.env, PYTHONDONTWRITEBYTECODE: "" };

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Whether the command succeeded. */
export function run([command, ...args], options = {}) {
  const env = { ...environment, ...options.env };
  return spawnSync(command, args, { stdio: "inherit", ...options, env }).status === 0;
}

/** As `run`, but the answer comes later, and other commands may run meanwhile. */
export function start([command, ...args], env) {
  const child = spawn(command, args, { stdio: "inherit", env: { ...environment, ...env } });
  return new Promise((done) => child.on("exit", (status) => done(status === 0)));
}

export const works = (command, options) => run(command, { ...options, stdio: "ignore" });

export function must(command, options) {
  if (!run(command, options)) fail(`Failed: ${command.join(" ")}`);
}

/** Do `install` unless it was last done with these same files. */
function unlessCurrent(stamp, files, install) {
  const hash = createHash("sha256").update(process.cwd());
  for (const file of files) hash.update(readFileSync(file));
  const wanted = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  install();
  writeFileSync(stamp, wanted);
}

function systemPython() {
  const recentEnough = ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"];
  const names = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
  const commands = [process.env.PYTHON, ...names].filter(Boolean).map((name) => [name]);
  const found = [...commands, ["py", "-3"]].find((command) => works([...command, ...recentEnough]));
  return found ?? fail("Python 3.11 or later is needed. Install it, or set PYTHON to its path.");
}

/** Install the npm packages, and the Python package in .venv. `forTests` adds the checkers. */
export function install({ forTests = false } = {}) {
  unlessCurrent("node_modules/.installed", ["package-lock.json"], () => {
    console.log("Installing npm packages…");
    // On Windows npm is a batch file, which only a shell can run.
    must(["npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], {
      shell: windows,
    });
  });
  if (!works([python, "-c", "import pip"]))
    must([...systemPython(), "-m", "venv", "--clear", ".venv"]);
  const [stamp, target] = forTests ? [".venv/.tools", ".[dev]"] : [".venv/.installed", "."];
  unlessCurrent(stamp, ["pyproject.toml", "constraints.txt"], () => {
    console.log("Installing Python packages…");
    const options = ["--quiet", "--no-compile", "--disable-pip-version-check"];
    must([python, "-m", "pip", "install", ...options, "-c", "constraints.txt", "-e", target]);
  });
}

export const ladders = (...args) => [python, "-m", "ladders.cli", ...args];
