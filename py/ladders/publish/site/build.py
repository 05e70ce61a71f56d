"""The build: an edition goes in, and a folder of static files comes out."""

from collections.abc import Callable
from pathlib import Path

from ladders.formats.text import MAX_ZIP_BYTES
from ladders.page import registry
from ladders.page.templating import render
from ladders.publish.archives import read_tree, under, write_tree
from ladders.publish.authoring import student
from ladders.publish.authoring.chapters import Chapter, read_chapters
from ladders.publish.authoring.course import read_course
from ladders.publish.authoring.edition import Edition
from ladders.publish.authoring.tags import view
from ladders.publish.site.assets import Assets, write_assets
from ladders.publish.site.link_format import link_format
from ladders.publish.site.output import replacing
from ladders.publish.site.preview import preview_png
from ladders.publish.site.recordings import Recorder, memory_in


def build_site(out: Path, config: Path | None = None) -> Edition:
    """Write the site to `out`. A build that fails leaves the previous site as it was."""
    edition = read_course(config) if config else Edition()
    chapters, files = read_chapters(edition)
    with replacing(out) as staging:
        assets = write_assets(staging, _shipped(edition))
        recorder = Recorder(edition, chapters)
        assets.manifest["replies"] = recorder.record()
        files |= under("assets", recorder.files)
        pages = _pages(edition, chapters, assets)
        files |= {name: text.encode() for name, text in pages.items()}
        write_tree(staging, files | {"preview.png": preview_png(edition)})
        # Other people's pages name this script, so its address must outlast a new build.
        (staging / "embed").mkdir(exist_ok=True)
        (staging / assets.scripts["resize"]).rename(staging / "embed/resize.js")
        sizes = sorted((name, len(content)) for name, content in read_tree(staging).items())
        check = render("check.html", assets=assets, files=sizes)
        write_tree(staging, {"check.html": check.encode()})
    return edition


def _shipped(edition: Edition) -> Callable[[str], bool]:
    return student.may_hold if edition.student else lambda file: file != "site/student.ts"


def _pages(edition: Edition, chapters: list[Chapter], assets: Assets) -> dict[str, str]:
    settings = edition.settings
    bar = {"shows_answers": not edition.student}
    shared = {
        "edition": edition,
        "assets": assets,
        "script": assets.scripts["student" if edition.student else "main"],
        "link_format": link_format(edition),
    }
    figures = {name: (each.slug, html) for each in chapters for name, html in each.figures.items()}
    challenge = None
    # The whole essay opens with the challenge, unless an author has placed it in a chapter.
    if edition.parts and "challenge" not in figures:
        challenge = view("challenge", settings)
        figures["challenge"] = "figure-challenge", challenge
    essay = {"chapters": chapters, "challenge": challenge, "bar": view("bar", settings, bar)}
    pages: dict[str, str] = {
        "index.html": render("essay.html", root="", **essay, **shared),
        "icon.svg": render("parts/icon.svg"),
    }
    for name, (place, html) in figures.items():
        figure = registry.create(name, settings, memory_in(html))
        its_bar = view("bar", settings, bar | {"instead": figure.own_game})
        own = {"title": figure.title, "figure": html, "bar": its_bar, "place": place}
        pages[f"embed/{name}.html"] = render("embed.html", root="../", **own, **shared)
    if not edition.student:
        pages["teach.html"] = render("teach.html", most_bytes=MAX_ZIP_BYTES, **shared)
    return pages
