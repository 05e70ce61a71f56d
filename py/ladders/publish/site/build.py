"""The build: an edition goes in, and a folder of static files comes out."""

from collections.abc import Callable
from pathlib import Path

from ladders.page.templating import render
from ladders.publish.archives import read_tree, write_tree
from ladders.publish.authoring import student
from ladders.publish.authoring.course import read_course
from ladders.publish.authoring.edition import Edition
from ladders.publish.site.assets import write_assets
from ladders.publish.site.output import replacing
from ladders.publish.site.pages import Pages
from ladders.publish.site.preview import preview_png


def build_site(out: Path, config: Path | None = None) -> Edition:
    """Write the site to `out`. A build that fails leaves the previous site as it was."""
    edition = read_course(config) if config else Edition()
    pages = Pages(edition)
    with replacing(out) as staging:
        assets = write_assets(staging, _shipped(edition))
        files = pages.files(assets)
        if pages.has_board:
            files["preview.png"] = preview_png(edition)
        if not edition.student:
            files["teach.html"] = pages.teach_page()
        write_tree(staging, files)
        # Other people's pages name this script, so its address must outlast a new build.
        (staging / "embed").mkdir(exist_ok=True)
        (staging / assets.scripts["resize"]).rename(staging / "embed/resize.js")
        sizes = sorted((name, len(content)) for name, content in read_tree(staging).items())
        check = render("check.html", assets=assets, files=sizes)
        write_tree(staging, {"check.html": check.encode()})
    return edition


def _shipped(edition: Edition) -> Callable[[str], bool]:
    return student.may_hold if edition.student else lambda file: file != "site/student.ts"
