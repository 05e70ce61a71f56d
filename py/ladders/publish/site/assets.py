"""Write a site's assets/ folder, in which every name carries a hash of its content."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from ladders.publish.archives import Files, digest, inside, pack, under, write_tree
from ladders.publish.bundle.assemble import bundle
from ladders.publish.bundle.package import is_for_marking

NOTICES = "notices.txt"
_PRELOADED_FONTS = ("source-serif-4-", "source-sans-3-")


@dataclass(frozen=True)
class Assets:
    """What a page links to, by paths from the root of the site."""

    scripts: dict[str, str]
    """Each site/NAME.ts, bundled as a classic script."""
    style: str
    fonts: list[str]
    """The fonts of the first screen, to preload."""
    manifest: dict[str, Any]
    """To embed as <script type="application/json" id="runtime">."""


def write_assets(out: Path, ships: Callable[[str], bool]) -> Assets:
    """Write out/assets/ and the notices.

    `ships` says which of our modules, templates and bundles the browser gets. It is asked about
    names such as "ladders/analysis/chain.py", "templates/figures/worth.html" and "site/main.ts".
    """
    parts = bundle()
    files = inside("assets", parts)
    entries: dict[str, str] = json.loads(parts["shell.json"])["entries"]
    for source in [source for source in entries if source.endswith(".ts") and not ships(source)]:
        del files[entries.pop(source)]
    archives, contents = {}, inside("runtime", parts) | _package(parts, ships)
    if not ships("site/teach.ts"):
        del contents["marking"], contents["workbooks"]
    for role, content in contents.items():
        # None is really a zip, but that is the one binary type that every host will serve.
        name = f"{role}-{digest(content)}.zip"
        files[name], archives[role] = content, {"name": name, "bytes": len(content)}
    write_tree(out, under("assets", files) | {NOTICES: parts[NOTICES]})

    worker = entries["site/runtime/worker.ts"]
    return Assets(
        scripts={name: f"assets/{file}" for name, file in _in_folder("site", entries).items()},
        style=f"assets/{entries['site/styles/main.css']}",
        fonts=[f"assets/{name}" for name in files if name.startswith(_PRELOADED_FONTS)],
        manifest={
            "worker": {"name": worker, "bytes": len(files[worker])},
            "archives": archives,
            "lazy": _in_folder("site/lazy", entries),
        },
    )


def _in_folder(folder: str, entries: dict[str, str]) -> dict[str, str]:
    paths = {PurePosixPath(source): bundle for source, bundle in entries.items()}
    return {path.stem: bundle for path, bundle in paths.items() if str(path.parent) == folder}


def _package(parts: Files, ships: Callable[[str], bool]) -> Files:
    """Our package: bytecode for everyone, source for the console, and the rest for teach.html."""
    source = {name: text for name, text in inside("source", parts).items() if ships(name)}
    bytecode, marking = {}, {}
    for entry, code in inside("bytecode", parts).items():
        name, path = entry.split("/site-packages/")
        if is_for_marking(name):
            marking[path] = code
        elif ships(name):
            bytecode[path] = code
    return {
        "ladders": pack(under("site-packages", bytecode), effort=15),
        "marking": pack(under("site-packages", marking) | inside("questions", parts), effort=15),
        "source": pack(under("site-packages", source), effort=15),
    }
