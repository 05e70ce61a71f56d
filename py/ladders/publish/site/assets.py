"""A site's assets/ folder, in which every name carries a hash of its content."""

import json
from collections.abc import Callable
from pathlib import PurePosixPath

from ladders.page.templating import TEMPLATES
from ladders.publish.archives import Files, digest, inside, pack, read_tree, under
from ladders.publish.bundle.package import is_for_marking
from ladders.publish.site.kit import Assets

NOTICES = "notices.txt"
_PRELOADED_FONTS = ("source-serif-4-", "source-sans-3-")


def assets_from(parts: Files, ships: Callable[[str], bool]) -> Assets:
    """From the parts of the bundle.

    `ships` says which of our modules, templates and bundles the browser gets. It is asked about
    names such as "ladders/analysis/chain.py", "templates/figures/worth.html" and "site/main.ts".
    """
    files = inside("assets", parts)
    entries: dict[str, str] = json.loads(parts["shell.json"])["entries"]
    for source in [source for source in entries if source.endswith(".ts") and not ships(source)]:
        del files[entries.pop(source)]
    archives, contents = {}, inside("runtime", parts) | _package(parts, ships)
    if not ships("site/teach.ts"):
        del contents["workbooks"], contents["authoring"]
    for role, content in contents.items():
        # None is really a zip, but that is the one binary type that every host will serve.
        name = f"{role}-{digest(content)}.zip"
        files[name], archives[role] = content, {"name": name, "bytes": len(content)}
    # Other people's pages name this script, so its address must outlast a new build.
    lasting = {"embed/resize.js": files.pop(entries.pop("site/resize.ts")), NOTICES: parts[NOTICES]}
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
        files=under("assets", files) | lasting,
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
    archives = {
        "ladders": pack(under("site-packages", bytecode), effort=15),
        "source": pack(under("site-packages", source), effort=15),
    }
    if ships("site/teach.ts"):
        templates = under("templates", read_tree(TEMPLATES))
        archives["marking"] = pack(under("site-packages", marking) | templates, effort=15)
    return archives
