// Installs the browsers that the tests need. tests/support/browsers.py decides where to look.
import { fail, python, run, works } from "./tools.mjs";

const asRoot = process.getuid?.() === 0 ? [] : ["sudo"];

const DEBIAN_NAMES = { firefox: "firefox-esr", webkit: ["webkit2gtk-driver", "xvfb", "xauth"] };

const INSTALLERS = {
  "apt-get": (browser) => [
    [...asRoot, "apt-get", "update", "-qq"],
    [...asRoot, "apt-get", "install", "-qq", "--no-install-recommends", "fonts-liberation"].concat(
      DEBIAN_NAMES[browser] ?? browser,
    ),
  ],
  dnf: (browser) => [[...asRoot, "dnf", "install", "-y", browser]],
  pacman: (browser) => [[...asRoot, "pacman", "-S", "--noconfirm", browser]],
  brew: (browser) => [["brew", "install", "--cask", browser]],
  winget: (browser) => [
    ["winget", "install", "--id", browser === "firefox" ? "Mozilla.Firefox" : "Google.Chrome"],
  ],
};

const starts = (browser) => works([python, "tests/support/browsers.py", browser]);

function installFromSystem(browser) {
  const manager = Object.keys(INSTALLERS).find((name) => works([name, "--version"]));
  for (const command of INSTALLERS[manager]?.(browser) ?? []) {
    console.log(command.join(" "));
    run(command, { env: { DEBIAN_FRONTEND: "noninteractive" } });
  }
}

/** Playwright's Firefox is a patched one, so only Chromium may come from there. */
function installFromPlaywright(browser) {
  if (browser !== "chromium") return;
  const env = { PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: "8000" };
  works([python, "-m", "playwright", "install", "--only-shell", "chromium"], { env });
}

/** Make sure that "chromium", "firefox" or "webkit" starts. */
export function ensureBrowser(browser) {
  if (starts(browser)) return;
  const setting = browser.toUpperCase();
  if (process.env[setting]) fail(`${setting} is ${process.env[setting]}, which does not start.`);
  console.log(`Installing ${browser}…`);
  for (const install of [installFromPlaywright, installFromSystem]) {
    install(browser);
    if (starts(browser)) return;
  }
  fail(`Could not install ${browser}. Install it, then put it on PATH or set ${setting} to it.`);
}
