"""Serving a built site, and reading its pages."""

import re
import shutil
import subprocess
import sysconfig
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect


@contextmanager
def served(folder):
    program = shutil.which("ladders", path=sysconfig.get_path("scripts"))
    command = [program, "serve", "--out", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def bar(page):
    """The page's game, as a script reads it."""
    controls = ("spinner", "finish", "players")
    return {name: page.locator(f"[name={name}]").input_value() for name in controls} | {
        name: page.locator(f"[data-value={name}]").first.text_content()
        for name in ("mean", "mean-rounds")
    }


def wait_until_drawn(page):
    expect(page.locator("html")).to_have_attribute("data-python", "ready", timeout=120_000)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def words(element):
    return " ".join(element.text_content().split())


def parameters(link):
    return {(name, text.removesuffix(".0")) for name, text in parse_qsl(urlsplit(link).query)}
