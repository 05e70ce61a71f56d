"""Gather the bundle."""

import json
from pathlib import Path

from ladders.publish.archives import Files, read_zip, under
from ladders.publish.bundle import package
from ladders.publish.bundle.notices import notices
from ladders.publish.bundle.runtime import runtime
from ladders.publish.bundle.shell import shell

READY_MADE = Path(__file__).with_name("bundle.zip")


def bundle() -> Files:
    """shell.json, notices.txt, assets/, fonts/, runtime/, source/ and bytecode/."""
    if READY_MADE.exists():
        return read_zip(READY_MADE)
    bundled, sources = shell(), package.sources()
    for_readers = {name: text for name, text in sources.items() if not package.is_for_marking(name)}
    npm_packages = json.loads(bundled["shell.json"])["packages"]
    return {
        **bundled,
        "notices.txt": notices(npm_packages).encode("utf-8-sig"),
        **under("runtime", runtime(for_readers)),
        **under("source", for_readers),
        **under("bytecode", package.bytecode()),
    }
