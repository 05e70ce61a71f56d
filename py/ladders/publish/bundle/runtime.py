"""Pyodide and the libraries, split into what figures need and what only the console does."""

import ast
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution
from pathlib import Path

from ladders.formats.text import ENCODINGS
from ladders.publish.archives import Files, digest, pack, read_tree, read_zip, under
from ladders.publish.bundle.bytecode import compiled, pyodide_digest
from ladders.publish.bundle.checkout import ROOT, cached, read, run_script
from ladders.publish.bundle.wheels import PINS, site_packages

PYODIDE = ROOT / "node_modules/pyodide"
_TRACER = "scripts/pyodide/trace_imports.py"
_PACKERS = ["archives", "bundle/bytecode", "bundle/runtime", "bundle/wheels"]
_STARTUP = "site/runtime/sitecustomize.py"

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
_DECODER = {"charset_normalizer", *(f"encodings.{name}" for name in ENCODINGS)}
_ONLY_IN_CONSOLE = "ladders/console"
_WORKBOOKS = ("openpyxl", "et_xmlfile")
_NUMPY_PACKAGES = re.compile(r"\bnp\.(fft|linalg|ma|polynomial|random)\b")


def runtime(package: Files) -> Files:
    """The archives of the runtime, fitted to what the sources in `package` import."""
    wanted = _imports(package) | _IMPORTED_LATE
    recipe = [digest(pyodide_digest(), read(PINS, _STARTUP, _TRACER), _markupsafe())]
    needed, to_decode = _loaded_by(wanted, recipe), _loaded_by(wanted | _DECODER, recipe)
    recipe.append(digest(read(*(f"py/ladders/publish/{name}.py" for name in _PACKERS))))
    whole = cached("library", recipe, _whole)
    split = cached(
        "runtime",
        [*recipe, needed, to_decode],
        lambda: _split(set(needed.split()), set(to_decode.split())),
    )
    return read_tree(whole) | read_tree(split)


def _imports(package: Files) -> set[str]:
    """Every outside module that the sources name, even inside a function."""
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


def _markupsafe() -> Files:
    """MarkupSafe has no wheel for the browser, but its Python files work without the C one."""
    folder = Path(str(distribution("markupsafe").locate_file("markupsafe")))
    return under("markupsafe", read_tree(folder, "*.py"))


def _packages() -> Files:
    startup = {"sitecustomize.py": (ROOT / _STARTUP).read_bytes()}
    wheels = {n: content for n, content in site_packages().items() if not n.startswith(_WORKBOOKS)}
    return under("site-packages", wheels | _markupsafe() | startup)


def _everything() -> Files:
    return read_zip(PYODIDE / "python_stdlib.zip") | _packages()


def _loaded_by(modules: set[str], recipe: list[str]) -> str:
    """The files that importing these modules loads in Pyodide, one to a line."""
    wanted = "\n".join(sorted(modules))
    return (cached("trace", [*recipe, wanted], lambda: _trace(wanted)) / "traced.txt").read_text()


def _trace(wanted: str) -> Files:
    files = _packages() | {"wanted.txt": wanted.encode(), "site-packages/left-out.txt": b""}
    env = {"PYTHONPATH": "/job/in/site-packages", "LADDERS_LIBRARY": "traced"}
    return run_script("pyodide", files, script=_TRACER, env=env)


def _whole() -> Files:
    sources = {name: content for name, content in _everything().items() if name[-3:] != ".so"}
    workbooks = {n: content for n, content in site_packages().items() if n.startswith(_WORKBOOKS)}
    engine = read_tree(PYODIDE, "*.wasm")
    return _pack_each(engine=engine, library=sources, workbooks=under("site-packages", workbooks))


def _split(needed: set[str], to_decode: set[str]) -> Files:
    everything = _everything()
    extensions = {name: content for name, content in everything.items() if name.endswith(".so")}
    bytecode = compiled({name: everything[name] for name in needed - extensions.keys()})
    core = {name + "c": code for name, code in bytecode.items()}
    core |= {name: extensions[name] for name in needed & extensions.keys()}
    numpy = {name: core.pop(name) for name in list(core) if name.startswith("site-packages/numpy/")}
    left_out = (name for name in everything.keys() - needed if name.endswith((".py", ".so")))
    core["left-out.txt"] = "\n".join(sorted(map(_module_name, left_out))).encode()
    rest = {name: extensions[name] for name in extensions.keys() - needed}
    bytecode = compiled({name: everything[name] for name in to_decode - needed})
    decoder = {name + "c": code for name, code in bytecode.items()}
    return _pack_each(python=core, numpy=numpy, decoder=decoder, extensions=rest)


def _pack_each(**archives: Files) -> Files:
    with ThreadPoolExecutor() as threads:
        return dict(zip(archives, threads.map(pack, archives.values()), strict=True))


def _module_name(path: str) -> str:
    stem = path.removeprefix("site-packages/").partition(".")[0]
    return stem.removesuffix("/__init__").replace("/", ".")
