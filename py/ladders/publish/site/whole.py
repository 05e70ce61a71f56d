"""Every file of a site. `ladders build` and teach.html both make theirs here."""

from dataclasses import replace

from ladders.formats.text import MAX_ZIP_BYTES
from ladders.page.templating import render
from ladders.publish.archives import Files
from ladders.publish.authoring.chapters import outline
from ladders.publish.authoring.edition import practice_edition
from ladders.publish.site.kit import Assets, Kit
from ladders.publish.site.pages import Pages


def site_files(pages: Pages, assets: Assets, kit: Kit, preview: bytes = b"") -> Files:
    edition = pages.edition
    files = assets.files | pages.files(assets, has_preview=bool(preview))
    files["icon.svg"] = render("parts/icon.svg", has_board=pages.has_board).encode()
    if preview:
        files["preview.png"] = preview
    if edition.is_whole_essay:
        files |= Pages(practice_edition(edition)).files(assets, "practice.html")
    context = {"assets": replace(assets, manifest=pages.manifest), "edition": edition}
    if not edition.student:
        about = {"kit": kit.listed(), "bank": outline(practice_edition(edition))}
        teach = render("teach.html", most_bytes=MAX_ZIP_BYTES, **about, **context)
        files |= kit.files | {"teach.html": teach.encode()}
    sizes = sorted((name, len(content)) for name, content in files.items())
    return files | {"check.html": render("check.html", files=sizes, **context).encode()}
