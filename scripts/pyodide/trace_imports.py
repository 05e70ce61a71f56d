"""List the files that Python has loaded once it has started, and imported each group of modules.

wanted.json gives the groups by name, in order. Each group's files go to /job/out/NAME.
"""

import importlib
import json
import sys
from contextlib import suppress
from pathlib import Path

from sitecustomize import LibraryNeeded

for group, modules in json.loads(Path("/job/in/wanted.json").read_text()).items():
    for name in modules:
        # Some modules do not exist in Pyodide, and some need the whole library.
        with suppress(ImportError, LibraryNeeded):
            importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    paths = [spec.origin for spec in specs if spec and spec.has_location]
    names = {path.removeprefix("/job/in/").removeprefix("/lib/python314.zip/") for path in paths}
    Path("/job/out", group).write_text("\n".join(sorted(names)))
