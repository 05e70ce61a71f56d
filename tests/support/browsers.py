"""Finding and starting browsers, and watching what a page does that it should not.

Run with "chromium", "firefox" or "webkit", this file succeeds if that browser starts.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

PLACES = {
    "CHROMIUM": [
        *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "C:/Program Files/Google/Chrome/Application/chrome.exe",
    ],
    "FIREFOX": [
        *("firefox-esr", "firefox"),
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        "C:/Program Files/Mozilla Firefox/firefox.exe",
    ],
    "WEBKIT": ["WebKitWebDriver"],
}
FEATURES_OFF = [
    # The address bar's menus cost half a second for each page, though nobody sees them.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # Naming any feature replaces Playwright's own list, so here that is.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "ThirdPartyStoragePartitioning"),
]


def find_browser(setting):
    """The path in that environment variable, else a browser on PATH or in its usual place."""
    found = filter(None, map(shutil.which, PLACES[setting]))
    return os.environ.get(setting) or next(found, None)


def launch_chromium(playwright, *flags):
    """With no Chromium to be found, Playwright uses its own."""
    path = find_browser("CHROMIUM")
    options = ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(FEATURES_OFF)}"]
    return playwright.chromium.launch(executable_path=path, args=[*options, *flags])


def origin(url):
    return "{}://{}".format(*urlsplit(url))


def watch_for_problems(context, origins):
    """A growing list of console errors, uncaught exceptions and requests beyond `origins`."""
    problems = []

    def check_request(request):
        if request.url.startswith("http") and origin(request.url) not in origins:
            problems.append(f"request to another origin: {request.url}")

    def check_message(message):
        if message.type == "error":
            problems.append(f"console error: {message.text} ({message.location.get('url')})")
        elif message.text.startswith("Fetching the whole library"):
            problems.append(f"the trace of imports missed a module: {message.text}")

    context.on("request", check_request)
    context.on("console", check_message)
    context.on("weberror", lambda error: problems.append(f"uncaught: {error.error}"))
    return problems


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return met


def wait_for_python(page, state="ready"):
    """Wait until Python is in `state`. If it fails instead, say why at once."""
    settled = page.locator(f"html[data-python={state}], html[data-python=failed]")
    settled.wait_for(state="attached", timeout=120_000)
    found = page.locator("html").get_attribute("data-python")
    assert found == state, page.locator("[data-status]").first.text_content()


def start_python_alone(page):
    """Open the check page, which leaves a whole Python running, with no figures to disturb it."""
    page.goto("check.html")
    page.locator("[data-verdict]").wait_for(timeout=120_000)
    assert page.locator("[data-outcome=fail]").all_text_contents() == []


def run_python(page, code):
    """Run code in the page's first worker, and return its last expression by way of JSON."""
    script = """code => {
        const globals = pyodide.toPy({ code });
        return pyodide.runPython(
            "import json, pyodide.code; json.dumps(pyodide.code.eval_code(code, {}))", { globals });
    }"""
    return json.loads(page.workers[0].evaluate(script, code))


if __name__ == "__main__":
    if sys.argv[1] == "firefox":
        subprocess.run([find_browser("FIREFOX"), "--version"], check=True)
    elif sys.argv[1] == "webkit":
        sys.exit(not all([find_browser("WEBKIT"), shutil.which("xvfb-run"), shutil.which("xauth")]))
    else:
        with sync_playwright() as playwright:
            launch_chromium(playwright).close()
