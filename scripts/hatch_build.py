"""The build hook that puts the templates and a ready-made bundle in the wheel."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        root = Path(self.root)
        _install_npm_packages(root)
        sys.path.insert(0, str(root / "py"))
        from ladders.publish.archives import write_zip
        from ladders.publish.bundle.assemble import READY_MADE, bundle

        archive = Path(self.scratch.name, READY_MADE.name)
        write_zip(archive, bundle())
        build_data["force_include"] |= {
            str(archive): f"ladders/publish/bundle/{READY_MADE.name}",
            str(root / "templates"): "ladders/templates",
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


def _install_npm_packages(root: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("Installing from source needs Node 20 or later. A wheel does not.")
    if not (root / "node_modules").is_dir():
        subprocess.run(
            [npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit"], cwd=root, check=True
        )
