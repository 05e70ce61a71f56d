"""Just enough WebDriver to use WebKitGTK, which has Safari's engine, on a virtual screen."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from support.browsers import find_browser, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_open = build_opener(ProxyHandler({})).open


class Window:
    def __init__(self, address):
        self.address = address
        assert wait_until(self._is_listening)
        self.address += f"/session/{self.send('session', capabilities={})['sessionId']}"

    def _is_listening(self):
        with suppress(URLError):
            return _open(f"{self.address}/status").status == 200

    def send(self, command, **body):
        request = Request(f"{self.address}/{command}", json.dumps(body).encode())
        try:
            return json.load(_open(request, timeout=120))["value"]
        except HTTPError as refusal:
            raise AssertionError(f"{command} {body}: {refusal.read().decode()}") from None

    def goto(self, url):
        self.send("url", url=url)

    def evaluate(self, expression):
        return self.send("execute/sync", script=f"return {expression}", args=[])

    def find(self, selector):
        """The first match, once there is one, scrolled clear of the bar."""
        query = f"document.querySelector({json.dumps(selector)})"
        assert wait_until(lambda: self.evaluate(query)), f"There is no {selector}."
        self.evaluate(f"{query}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        return self.evaluate(query)

    def click(self, selector):
        self.send(f"element/{self.find(selector)[ELEMENT]}/click")

    def click_at(self, selector):
        """Click on an element's place, whatever lies over it."""
        move = {"type": "pointerMove", "origin": self.find(selector), "x": 0, "y": 0}
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send(
            "actions", actions=[{"type": "pointer", "id": "mouse", "actions": [move, *clicks]}]
        )

    def type(self, selector, keys):
        self.send(f"element/{self.find(selector)[ELEMENT]}/value", text=keys)

    def wait_for_text(self, selector, text):
        read = f"document.querySelector({json.dumps(selector)})?.textContent ?? ''"
        found = wait_until(lambda: text in self.evaluate(read))
        assert found, f"{selector} reads {self.evaluate(read)!r}"


@contextmanager
def webkit():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    driver = [find_browser("WEBKIT"), f"--port={port}"]
    process = subprocess.Popen([*screen, *driver], start_new_session=True)
    try:
        yield Window(f"http://127.0.0.1:{port}")
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
