"""The checkout, its Node scripts, and a cache of what they make."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from ladders.errors import GameError
from ladders.publish.archives import Files, digest, read_tree, write_tree

ROOT = Path(__file__).parents[4]
CACHE = Path(os.environ.get("LADDERS_CACHE") or ROOT / ".cache").absolute()
_WEEK = 7 * 24 * 60 * 60

Inputs = Sequence[bytes | str | Mapping[str, bytes]]


def read(*paths: str) -> Files:
    """Files of the checkout, usually to tell the cache what a result depends on."""
    return {path: (ROOT / path).read_bytes() for path in paths}


def place_in_cache(kind: str, inputs: Inputs) -> Path:
    return CACHE / kind / digest(*inputs)


def cached(kind: str, inputs: Inputs, make: Callable[[], Files]) -> Path:
    """A folder of what `make` returns, made once for these inputs. Builds may run side by side."""
    folder = place_in_cache(kind, inputs)
    if not folder.exists():
        files = make()
        folder.parent.mkdir(parents=True, exist_ok=True)
        _forget_unused(folder.parent)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        write_tree(draft, files)
        try:
            draft.rename(folder)
        except OSError:
            shutil.rmtree(draft)  # Another build made the same thing first.
    os.utime(folder)
    return folder


@cache
def _forget_unused(folder: Path) -> None:
    for entry in folder.iterdir():
        with suppress(FileNotFoundError):
            if entry.stat().st_mtime < time.time() - _WEEK:
                shutil.rmtree(entry)


def run(what: str, *command: str | Path) -> None:
    """Run a tool quietly. If it fails, say `what` it was for and what it printed."""
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise GameError(f"Could not {what}:\n{(done.stdout + done.stderr).strip()[-4000:]}")


def run_script(name: str, files: Files | None = None, **options: object) -> Files:
    """Run scripts/NAME.mjs in a scratch folder, with `files` in in/. Return what is in out/."""
    node = shutil.which("node")
    if node is None or not (ROOT / "node_modules").is_dir():
        raise GameError("Building from a checkout needs Node 20 or later. Run `npm start` once.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_tree(folder / "in", files or {})
        (folder / "out").mkdir()
        run(
            f"run {name}.mjs",
            node,
            f"scripts/{name}.mjs",
            json.dumps(options | {"folder": scratch}),
        )
        return read_tree(folder / "out")
