"""The Python packages that run in the browser, each pinned to one file."""

import sys
import tempfile
from pathlib import Path

from ladders.publish.archives import Files, read_tree, read_zip
from ladders.publish.bundle.checkout import cached, read, run

PINS = "site/runtime/requirements.txt"
UNWHEELED = {"markupsafe": "markupsafe", "pyyaml": "yaml"}
"""Each one's module. They have no wheel for the browser, but work without their C."""
_TARGET = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def download_wheels() -> list[Path]:
    """The wheels, from whichever index pip is set to use. pip checks their hashes."""
    return sorted(cached("wheels", [read(PINS)], _download).iterdir())


def _download() -> Files:
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        run("download the browser's wheels", *pip, *_TARGET, "-r", PINS, "--dest", folder)
        return read_tree(Path(folder))


def site_packages() -> Files:
    """What installing the wheels would give, less tests, type stubs and files for C compilers."""
    files: Files = {}
    for wheel in download_wheels():
        files |= {name: content for name, content in read_zip(wheel).items() if _runs(name)}
    return files


def _runs(name: str) -> bool:
    if ".dist-info/" in name:
        return name.endswith("/METADATA")
    return name.endswith((".py", ".so", ".bin", "symbols.txt")) and "/tests/" not in name
