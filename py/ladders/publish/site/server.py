"""A web server for looking at a built site on one's own computer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from sys import exc_info, platform
from threading import Thread
from typing import Any

# Python asks the system for types, and some systems call JavaScript "text/plain".
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class SiteHandler(SimpleHTTPRequestHandler):
    extensions_map = TYPES
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet."""


class LoopbackServer(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would let two servers share one port.
    allow_reuse_address = platform != "win32"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up in the middle of a file is no error."""
        if not isinstance(exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


def site_server(site: Path, port: int = 0) -> LoopbackServer:
    """A server that only this computer can reach. Port 0 means any free port."""
    return LoopbackServer(("127.0.0.1", port), partial(SiteHandler, directory=str(site)))


@contextmanager
def running(server: LoopbackServer) -> Iterator[str]:
    """Serve in the background, and give the address."""
    with server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()
