"""Just enough WebDriver BiDi to use the system's Firefox, which Playwright cannot drive."""

import itertools
import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from support.browsers import find_browser, wait_until

# The tests need only 127.0.0.1, and Firefox would otherwise call home.
PREFERENCES = 'user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);'
PATIENCE = 90


class Tab:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        asked = next(self.ids)
        self.socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE))).get("id") != asked:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.context}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self.send("input.performActions", context=self.context, actions=[keyboard])

    def wait_for_text(self, selector, text):
        read = f"document.querySelector({json.dumps(selector)})?.textContent ?? ''"
        found = wait_until(lambda: text in self.evaluate(read))
        assert found, f"{selector} reads {self.evaluate(read)!r}, and the log has {self.errors}"


@contextmanager
def firefox(profile):
    (profile / "user.js").write_text(PREFERENCES)
    options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    process = subprocess.Popen([find_browser("FIREFOX"), *options])
    try:
        address = profile / "WebDriverBiDiServer.json"
        assert wait_until(lambda: address.exists() and address.stat().st_size)
        port = json.loads(address.read_text())["ws_port"]
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()
