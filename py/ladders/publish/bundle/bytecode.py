"""Bytecode for the browser. It must come from Pyodide's version of Python, so Pyodide makes it."""

from ladders.publish.archives import Files, digest
from ladders.publish.bundle.checkout import cached, place_in_cache, read, run_script

_COMPILER = "scripts/pyodide/compile_files.py"
# Column numbers only put carets in tracebacks, which is not worth their download.
_SETTINGS = {"PYTHONNODEBUGRANGES": "1", "PYTHONHASHSEED": "0"}


def pyodide_digest() -> str:
    return digest(read("node_modules/pyodide/package.json", "scripts/pyodide.mjs"))


def compiled(sources: Files) -> Files:
    """The bytecode of each source, under the same name. Only changed files are compiled."""
    compiler = digest(pyodide_digest(), read(_COMPILER), str(_SETTINGS))
    changed = {
        name: source
        for name, source in sources.items()
        if not place_in_cache("bytecode", [compiler, name, source]).exists()
    }
    fresh = _compile(changed, compiler) if changed else {}

    def code(name: str) -> bytes:
        folder = cached("bytecode", [compiler, name, sources[name]], lambda: {"code": fresh[name]})
        return (folder / "code").read_bytes()

    # Those already cached come first: using them keeps them from being cleared out as stale.
    return {name: code(name) for name in sorted(sources, key=fresh.__contains__)}


def _compile(sources: Files, compiler: str) -> Files:
    started = cached("snapshot", [compiler], lambda: run_script("pyodide", env=_SETTINGS))
    return run_script("pyodide", sources, script=_COMPILER, snapshot=str(started / "snapshot"))
