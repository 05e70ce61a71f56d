"""An imitation web host on loopback, whose habits a test chooses and can change as it runs."""

import gzip
import threading
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import BaseHTTPRequestHandler
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from ladders.publish.site.server import TYPES, LoopbackServer, running

LOGIN_PAGE = b"<!doctype html><title>Log in</title><form>Your session has ended.</form>"
STRICT_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'"
)


@dataclass
class Host:
    site: Path
    folder: str = "/"
    """Where the site is. There is never a directory index."""
    pages: dict[str, str] = field(default_factory=dict)
    """More HTML by name, such as a parent for a frame."""
    serves: Callable[[PurePosixPath], bool] = lambda path: True
    types: dict[str, str] = field(default_factory=TYPES.copy)
    headers: dict[str, str] = field(default_factory=dict)
    cookie: str | None = None
    """A request without it gets the login page."""
    compresses: bool = False
    sends_length: bool = True
    bytes_per_second: float | None = None
    """Shared among all connections."""
    faults: dict[str, str] = field(default_factory=dict)
    """By the start of a name: "missing", "cut", "damaged", "dropped", "stalled" or "login"."""

    requests: list[str] = field(default_factory=list, init=False)
    """The names asked for so far."""
    bytes_sent: int = field(default=0, init=False)
    url: str = field(default="", init=False)
    link: threading.Lock = field(default_factory=threading.Lock, init=False)

    @property
    def cross_site_url(self):
        """The same folder under another name, so that a frame from here is cross-site."""
        return self.url.replace("127.0.0.1", "localhost")

    def content(self, name):
        if name in self.pages:
            return self.pages[name].encode()
        path = self.site / name
        inside = path.resolve().is_relative_to(self.site.resolve())
        served = inside and path.is_file() and self.serves(PurePosixPath(name))
        return path.read_bytes() if served else None

    def fault(self, name):
        file = PurePosixPath(name).name
        return next((fault for start, fault in self.faults.items() if file.startswith(start)), None)


class Handler(BaseHTTPRequestHandler):
    """It speaks HTTP/1.0, so a body with no length ends when the connection does."""

    def __init__(self, host, *args):
        self.host = host
        super().__init__(*args)

    def do_GET(self):
        host, path = self.host, unquote(urlsplit(self.path).path)
        name = path.removeprefix(host.folder)
        host.requests.append(name)
        body = host.content(name) if path.startswith(host.folder) else None
        kind = host.types.get(PurePosixPath(name).suffix, "application/octet-stream")
        fault = host.fault(name)
        if fault == "login" or (host.cookie and host.cookie not in self.headers.get("Cookie", "")):
            self.answer(200, "text/html", LOGIN_PAGE)
        elif body is None or fault == "missing":
            self.answer(404, "text/html", b"<h1>Not found</h1>")
        elif fault == "cut":
            self.answer(200, kind, body[: len(body) // 2])
        elif fault == "damaged":
            self.answer(200, kind, body[:1000] + bytes([body[1000] ^ 1]) + body[1001:])
        else:
            self.answer(200, kind, body, whole=fault is None)
            if fault == "stalled":
                self.rfile.read()  # Until the browser hangs up.

    def answer(self, status, kind, body, whole=True):
        headers = {"Content-Type": kind, **self.host.headers}
        if status != 200:
            headers["Cache-Control"] = "no-store"
        if self.host.compresses:
            body, headers["Content-Encoding"] = gzip.compress(body, 6), "gzip"
        if self.host.sends_length:
            headers["Content-Length"] = str(len(body))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.send(body if whole else body[: len(body) // 2])

    def send(self, body):
        step = 16_384 if self.host.bytes_per_second else len(body) + 1
        for start in range(0, len(body), step):
            chunk = body[start : start + step]
            with self.host.link:
                self.host.bytes_sent += len(chunk)
                if self.host.bytes_per_second:
                    time.sleep(len(chunk) / self.host.bytes_per_second)
            self.wfile.write(chunk)

    def log_message(self, format, *args):
        pass


@contextmanager
def hosting(site, **habits):
    """Serve `site` with the given fields of Host. `host.url` is the address of its folder."""
    host = Host(site, **habits)
    with running(LoopbackServer(("127.0.0.1", 0), partial(Handler, host))) as url:
        host.url = url.rstrip("/") + quote(host.folder)
        yield host
