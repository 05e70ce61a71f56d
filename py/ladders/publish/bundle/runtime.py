"""Pyodide and the libraries, split into what figures need and what only the console does."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path

from ladders.publish.archives import Files, pack, read_tree, read_zip, under
from ladders.publish.bundle.bytecode import compiled, pyodide_digest
from ladders.publish.bundle.checkout import ROOT, cached, read, run_script
from ladders.publish.bundle.wheels import UNWHEELED, site_packages

PYODIDE = ROOT / "node_modules/pyodide"
_TRACER = "scripts/pyodide/trace_imports.py"
_STARTUP = ROOT / "site/runtime/sitecustomize.py"

# Modules that libraries import only when some function is called, where a trace cannot see them.
_IMPORTED_LATE = {
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.unicode_escape",
    "html",
    "jinja2.debug",
    "numpy._core._methods",
}
# What turns a file's bytes into text. It has an archive of its own, since few readers open a file.
_DECODER = re.compile(r"chardet$|importlib\.(readers|resources\._adapters)|encodings\.")
_HELD_APART = ".so", ".bin"
_ONLY_IN_CONSOLE = "ladders/console"
_FOR_TEACHING = {
    "workbooks": re.compile("site-packages/(openpyxl|et_xmlfile)"),
    "authoring": re.compile("site-packages/(latex2mathml|markdown_it|mdit_py|mdurl|pygments|yaml)"),
}
_NUMPY_PACKAGES = re.compile(r"\bnp\.(fft|linalg|ma|polynomial|random)\b")


def runtime(package: Files) -> Files:
    """The archives of the runtime, fitted to what the sources in `package` import."""
    installed = site_packages() | _unwheeled() | {_STARTUP.name: _STARTUP.read_bytes()}
    packages = under("site-packages", installed)
    for_teaching = {
        role: {name: packages.pop(name) for name in list(packages) if pattern.match(name)}
        for role, pattern in _FOR_TEACHING.items()
    }
    everything = read_zip(PYODIDE / "python_stdlib.zip") | packages
    modules = set(map(_module_name, everything))
    wanted, decoder = (
        _imports(package) & modules | _IMPORTED_LATE,
        {*filter(_DECODER.match, modules)},
    )
    sources = {name: data for name, data in everything.items() if not name.endswith(_HELD_APART)}
    whole = {"engine": read_tree(PYODIDE, "*.wasm"), "library": sources, **for_teaching}
    with ThreadPoolExecutor() as threads:  # These are compressed while Pyodide traces the rest.
        packing = {role: threads.submit(_packed, files) for role, files in whole.items()}
        parts = _split(everything, *_traced(packages, figures=wanted, decoder=decoder))
        packing |= {role: threads.submit(_packed, files) for role, files in parts.items()}
    return {role: archive.result() for role, archive in packing.items()}


def _imports(package: Files) -> set[str]:
    """Every name that the sources import from outside, even inside a function."""
    names: set[str] = set()
    for path, source in package.items():
        if path.startswith(_ONLY_IN_CONSOLE):
            continue
        names.update(_imported_names(ast.parse(source, path)))
        names.update(f"numpy.{name}" for name in _NUMPY_PACKAGES.findall(source.decode()))
    known = sys.stdlib_module_names | {"jinja2", "markupsafe", "numpy"}
    return {name for name in names if name.partition(".")[0] in known}


def _imported_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _unwheeled() -> Files:
    files: Files = {}
    for name, module in UNWHEELED.items():
        files |= under(module, read_tree(Path(str(distribution(name).locate_file(module))), "*.py"))
    return files


def _traced(packages: Files, **groups: set[str]) -> list[set[str]]:
    """For each group of modules in turn, the files that Pyodide has loaded once it imports them."""
    wanted = json.dumps({group: sorted(modules) for group, modules in groups.items()})
    files = packages | {"wanted.json": wanted.encode(), "site-packages/left-out.txt": b""}
    env = {"PYTHONPATH": "/job/in/site-packages", "LADDERS_LIBRARY": "traced"}
    folder = cached(
        "trace",
        [pyodide_digest(), read(_TRACER), files],
        lambda: run_script("pyodide", files, script=_TRACER, env=env),
    )
    return [set((folder / group).read_text().split()) for group in groups]


def _split(everything: Files, needed: set[str], to_decode: set[str]) -> dict[str, Files]:
    """The files of each archive that depends on the trace."""
    extensions = {name: content for name, content in everything.items() if name.endswith(".so")}
    bytecode = compiled({name: everything[name] for name in to_decode - extensions.keys()})
    core = {name + "c": bytecode[name] for name in needed - extensions.keys()}
    core |= {name: extensions.pop(name) for name in needed & extensions.keys()}
    numpy = {name: core.pop(name) for name in list(core) if name.startswith("site-packages/numpy/")}
    left_out = (name for name in everything.keys() - needed if name.endswith((".py", ".so")))
    core["left-out.txt"] = "\n".join(sorted(map(_module_name, left_out))).encode()
    decoder = {name + "c": bytecode[name] for name in to_decode - needed}
    decoder |= {name: content for name, content in everything.items() if name.endswith(".bin")}
    return {"python": core, "numpy": numpy, "decoder": decoder, "extensions": extensions}


def _packed(files: Files) -> bytes:
    inputs = [read("py/ladders/publish/archives.py"), files]
    return (cached("archives", inputs, lambda: {"tar": pack(files)}) / "tar").read_bytes()


def _module_name(path: str) -> str:
    stem = path.removeprefix("site-packages/").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")
