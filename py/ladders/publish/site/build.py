"""The build: an edition goes in, and a folder of static files comes out."""

from pathlib import Path

from ladders.publish.archives import inside, write_tree
from ladders.publish.authoring import student
from ladders.publish.authoring.course import read_course
from ladders.publish.authoring.edition import Edition
from ladders.publish.bundle.assemble import bundle
from ladders.publish.site.assets import assets_from
from ladders.publish.site.kit import Kit
from ladders.publish.site.output import replacing
from ladders.publish.site.pages import Pages
from ladders.publish.site.preview import preview_png
from ladders.publish.site.whole import site_files


def build_site(out: Path, config: Path | None = None) -> Edition:
    """Write the site to `out`. A build that fails leaves the previous site as it was."""
    pages = Pages(read_course(config) if config else Edition())
    edition = pages.edition
    with replacing(out) as staging:
        parts = bundle()
        assets = for_students = assets_from(parts, student.may_hold)
        if not edition.student:
            assets = assets_from(parts, lambda file: file != "site/student.ts")
        preview = preview_png(edition, inside("fonts", parts)) if pages.has_board else b""
        write_tree(staging, site_files(pages, assets, Kit(assets, for_students), preview))
    return edition
