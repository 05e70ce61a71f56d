"""The recipes in docs/instructors/embedding.md, followed word for word."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.frames import expect_fitted, spin_once
from support.hosts import hosting

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


def start_recipe(name, site, project):
    """Put the site where the recipe builds it, and return the recipe's blocks by language."""
    manual = (ROOT / "docs/instructors/embedding.md").read_text("utf-8")
    recipe = manual.split(f"### {name}\n")[1].split("\n### ")[0]
    shutil.copytree(site, project / re.search(r"`ladders build --out (\S+)`", recipe)[1])
    return dict(re.findall(r"```(\w+)\n(.*?)```", recipe, re.DOTALL))


def use_the_figure(new_page, built, address):
    with hosting(built, folder="/my-course/") as host:
        page = new_page(base_url=host.url)
        # Their themes may ask other sites for scripts and fonts.
        page.route(lambda url: not url.startswith(host.url), lambda route: route.abort())
        page.goto(address)
        spin_once(page.frames[1])
        expect_fitted(page)
        page.problems[:] = [problem for problem in page.problems if "/ladders/" in problem]


def test_the_sphinx_recipe_gives_a_live_figure(site, tmp_path, new_page):
    blocks = start_recipe("Sphinx", site, tmp_path)
    (tmp_path / "conf.py").write_text(blocks["python"])
    (tmp_path / "index.rst").write_text(f"Games\n=====\n\n{blocks['rst']}")
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", ".", "_build"], cwd=tmp_path, check=True)
    use_the_figure(new_page, tmp_path / "_build", "index.html")


def test_the_mkdocs_recipe_gives_a_live_figure(site, tmp_path, new_page):
    blocks = start_recipe("MkDocs", site, tmp_path)
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: A course\ntheme: {name: mkdocs, highlightjs: false}"
    )
    (tmp_path / "docs/games.md").write_text(f"# Games\n\n{blocks['html']}")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    use_the_figure(new_page, tmp_path / "site", "games/index.html")
