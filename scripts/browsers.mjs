// node scripts/browsers.mjs NAME...: install those of chromium, firefox and webkit that do not start.
// tests/support/browsers.py decides where to look for them.
import { fail, python, run, works } from "./tools.mjs";

const isRoot = process.getuid?.() === 0;
const asRoot = isRoot ? [] : ["sudo"];

const DEBIAN_NAMES = { firefox: "firefox-esr", webkit: ["webkit2gtk-driver", "xvfb", "xauth"] };
const WINGET_NAMES = { firefox: "Mozilla.Firefox", chromium: "Google.Chrome" };

const INSTALLERS = {
  "apt-get": (browsers) => [
    [...asRoot, "apt-get", "update", "-qq"],
    [...asRoot, "apt-get", "install", "-qq", "--no-install-recommends", "fonts-liberation"].concat(
      ...browsers.map((browser) => DEBIAN_NAMES[browser] ?? browser),
    ),
  ],
  dnf: (browsers) => [[...asRoot, "dnf", "install", "-y", ...browsers]],
  pacman: (browsers) => [[...asRoot, "pacman", "-S", "--noconfirm", ...browsers]],
  brew: (browsers) => [["brew", "install", "--cask", ...browsers]],
  winget: (browsers) => browsers.map((name) => ["winget", "install", "--id", WINGET_NAMES[name]]),
};
const manager = Object.keys(INSTALLERS).find((name) => works([name, "--version"]));

const starts = (browser) => works([python, "tests/support/browsers.py", browser]);

function installFromSystem(browsers) {
  for (const command of INSTALLERS[manager]?.(browsers) ?? []) {
    console.log(command.join(" "));
    run(command, { env: { DEBIAN_FRONTEND: "noninteractive" } });
  }
}

/** Playwright's Firefox is a patched one, so only Chromium may come from there. */
function installFromPlaywright(browsers) {
  if (!browsers.includes("chromium")) return;
  const env = { PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: "8000" };
  works([python, "-m", "playwright", "install", "--only-shell", "chromium"], { env });
}

// Only Debian and its kin are known to package WebKit's driver. Elsewhere its test is skipped.
const wanted = process.argv.slice(2).filter((name) => name !== "webkit" || manager === "apt-get");
let missing = wanted.filter((browser) => !starts(browser));
for (const setting of missing.map((browser) => browser.toUpperCase())) {
  if (process.env[setting]) fail(`${setting} is ${process.env[setting]}, which does not start.`);
}
// Playwright's download is first only where the system's would ask for a password.
const sources = [installFromPlaywright, installFromSystem];
for (const install of isRoot ? sources.reverse() : sources) {
  if (missing.length === 0) break;
  console.log(`Installing ${missing.join(", ")}…`);
  install(missing);
  missing = missing.filter((browser) => !starts(browser));
}
for (const name of missing) {
  fail(`Could not install ${name}. Install it, and put it on PATH or in ${name.toUpperCase()}.`);
}
