"""Installing into a clean environment outside the checkout gives a working essay."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ladders.publish.bundle.checkout import CACHE, ROOT
from ladders.publish.site.server import running, site_server
from support.essay import live, open_running

pytestmark = pytest.mark.slow


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    """Make an environment in `folder`, and return the folder of its commands."""
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=folder)
    pip = [sys.executable, "-m", "pip", "--python", "env", "install", "--no-compile"]
    # The cache is keyed by content, so sharing it spares time and hides nothing.
    run(*pip, "-c", ROOT / "constraints.txt", requirement, cwd=folder, LADDERS_CACHE=str(CACHE))
    return folder / "env" / Path(sys.executable).parent.name


def build_with_nothing_else(commands, folder):
    """With no Node on PATH, no package index, and no cache."""
    bare = {"PATH": str(commands), "PIP_NO_INDEX": "1", "LADDERS_CACHE": str(folder / "cache")}
    run(shutil.which("ladders", path=commands), "build", cwd=folder, **bare)
    assert not (folder / "cache").exists()
    return folder / "dist"


def names(site):
    return {path.relative_to(site) for path in site.rglob("*")}


def test_a_wheel_builds_an_essay_that_runs_in_a_browser(tmp_path, new_page):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    commands = install(next(tmp_path.glob("*.whl")), tmp_path)
    with running(site_server(build_with_nothing_else(commands, tmp_path))) as url:
        page = new_page(base_url=url)
        open_running(page, "spinner=15")
        assert live(page, "mean").text_content() == "25.81"


@pytest.mark.lengthy
def test_a_git_address_builds_the_same_files_as_the_checkout(tmp_path, site):
    repository = tmp_path / "repository"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in (name for name in listed.split("\0") if (ROOT / name).is_file()):
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    anybody = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=0",
    ]
    for command in (["init"], ["add", "."], [*anybody, "commit", "-m", "Copy"]):
        run("git", *command, cwd=repository)

    commands = install(f"git+{repository.as_uri()}", tmp_path)
    # An asset's name holds its hash, so equal names mean equal scripts, styles and runtime.
    assert names(build_with_nothing_else(commands, tmp_path)) == names(site)
