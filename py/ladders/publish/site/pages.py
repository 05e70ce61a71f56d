"""An edition's pages: the essay, and an embed for each of its figures."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from ladders.book import Entry, opened
from ladders.page.templating import render
from ladders.progress import Progress, no_progress
from ladders.publish.archives import Files, digest, pack
from ladders.publish.authoring.chapters import read_chapters
from ladders.publish.authoring.edition import Edition
from ladders.publish.site.kit import Assets
from ladders.publish.site.link_format import link_format
from ladders.publish.site.recordings import Recorder, memory_in


class Pages:
    """Making one writes the chapters, so an author's mistakes show before any slow work."""

    def __init__(self, edition: Edition, progress: Progress = no_progress) -> None:
        self.chapters, self.made, tags, warnings = read_chapters(edition, progress)
        self.views, self.book, self.versions = tags.views, tags.book, tags.versions
        self.has_board = tags.has_board
        edition = replace(edition, warnings=(*edition.warnings, *warnings))
        self.edition = edition if self.has_board else edition.without_board(self.chapters[0].title)

    def files(
        self, assets: Assets, name: str = "index.html", *, has_preview: bool = False
    ) -> Files:
        figures = {name: (c.slug, html) for c in self.chapters for name, html in c.figures.items()}
        challenge = None
        # The whole essay opens with the challenge, unless an author has placed it in a chapter.
        if self.edition.is_whole_essay and "challenge" not in figures:
            challenge = self.views.drawn("challenge")
            figures["challenge"] = "figure-challenge", challenge
        embeds = {name: self._embed(name, *placed) for name, placed in figures.items()}
        self.manifest = self._manifest(assets)
        shared = {
            "edition": self.edition,
            "has_board": self.has_board,
            "problems": list(self.versions),
            "assets": replace(assets, manifest=self.manifest),
            "script": assets.scripts["student" if self.edition.student else "main"],
            "link_format": link_format(self.edition, self.book, self.has_board),
        }
        essay = {"chapters": self.chapters, "challenge": challenge, "bar": self._bar()}
        pages = {
            name: render(
                "essay.html",
                root="",
                page=name,
                has_preview=has_preview,
                **essay,
                **shared,
            )
        }
        for figure, embed in embeds.items():
            pages[f"embed/{figure}.html"] = render("embed.html", root="../", **embed, **shared)
        return self.made | {path: text.encode() for path, text in pages.items()}

    def _manifest(self, assets: Assets) -> dict[str, Any]:
        with opened(self.book):
            recorder = Recorder(self.edition, self.chapters, self.book, self.has_board)
            replies = recorder.record()
        self.made |= {f"assets/{name}": content for name, content in recorder.files.items()}
        book = pack({"site-packages/ladders/book.json": self.book.to_json().encode()})
        return assets.manifest | {
            "archives": assets.manifest["archives"] | {"book": self._asset("book-{}.zip", book)},
            "replies": replies,
            "versions": {
                problem: [self._asset("versions/{}.json", file) for file in versions.files()]
                for problem, versions in self.versions.items()
            },
        }

    def _asset(self, pattern: str, content: bytes) -> dict[str, object]:
        name = pattern.format(digest(content))
        self.made[f"assets/{name}"] = content
        return {"name": name, "bytes": len(content)}

    def _bar(self, instead: str = "") -> Markup:
        if not self.has_board:
            return render("parts/plain-bar.html", edition=self.edition)
        memory = {"shows_answers": not self.edition.student, "instead": instead}
        return self.views.drawn("bar", memory)

    def _embed(self, name: str, place: str, html: Markup) -> dict[str, object]:
        settings, entry = self.edition.settings, self.book.entry(name)
        figure = self.book.figure(name, settings, {}, memory_in(html))
        bar = self._bar("" if entry.sees_game else figure.own_game)
        controls = Markup()
        if entry.sources and self.book.run(entry.chapter, {}).parameters:
            each = Entry(entry.chapter, ("{{ every_control() }}",))
            controls = self.views.passage(each, self.book.write(each, settings, {}), "div")
        own = {"figure": html, "controls": controls, "bar": bar, "place": place}
        return {"title": figure.title, **own}
