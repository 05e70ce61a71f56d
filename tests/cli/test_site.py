import re
import subprocess
import sys
from http.client import HTTPConnection

from ladders.publish.site.server import site_server
from support.commands import run


def test_serve_prints_its_address_and_serves_only_the_site(tmp_path):
    (tmp_path / "dist").mkdir()
    (tmp_path / "dist/index.html").write_text("the essay")
    (tmp_path / "dist/main.js").touch()
    (tmp_path / "outside.txt").touch()
    command = [sys.executable, "-m", "ladders.cli", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://(127\.0\.0\.1:\d+)/", server.stdout.readline())[1]

            def get(path):
                connection = HTTPConnection(address)
                connection.request("GET", path, headers={"Connection": "close"})
                return connection.getresponse()

            assert get("/").read() == b"the essay"
            assert get("/main.js").headers["Content-Type"] == "text/javascript"
            assert get("/../outside.txt").status == 404
        finally:
            server.terminate()


def test_a_port_that_is_taken_or_impossible_is_explained(tmp_path):
    with site_server(tmp_path) as other:
        taken = run("serve", "--port", other.server_address[1])
    assert (taken.status, "cannot be used" in taken.err) == (2, True)
    impossible = run("serve", "--port", 70_000)
    assert (impossible.status, "0 to 65,535" in impossible.err) == (2, True)
