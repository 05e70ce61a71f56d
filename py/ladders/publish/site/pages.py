"""An edition's pages: the essay, and an embed for each of its figures."""

from dataclasses import replace

from markupsafe import Markup

from ladders.book import Entry, opened
from ladders.formats.text import MAX_ZIP_BYTES
from ladders.page.templating import render
from ladders.publish.archives import Files, digest, pack, under
from ladders.publish.authoring.chapters import read_chapters
from ladders.publish.authoring.edition import Edition
from ladders.publish.site.assets import Assets
from ladders.publish.site.link_format import link_format
from ladders.publish.site.recordings import Recorder, memory_in


class Pages:
    """Making one writes the chapters, so an author's mistakes show before any slow work."""

    def __init__(self, edition: Edition) -> None:
        self.chapters, self.own_files, self.tags = read_chapters(edition)
        self.book, self.has_board = self.tags.book, self.tags.has_board
        self.edition = edition if self.has_board else edition.without_board(self.chapters[0].title)

    def files(self, assets: Assets) -> Files:
        figures = {name: (c.slug, html) for c in self.chapters for name, html in c.figures.items()}
        challenge = None
        # The whole essay opens with the challenge, unless an author has placed it in a chapter.
        if self.edition.parts and "challenge" not in figures:
            challenge = self.tags.view("challenge")
            figures["challenge"] = "figure-challenge", challenge
        embeds = {name: self._embed(name, *placed) for name, placed in figures.items()}
        essay = {"chapters": self.chapters, "challenge": challenge, "bar": self._bar()}

        with opened(self.book):
            recorder = Recorder(self.edition, self.chapters, self.book, self.has_board)
            manifest = assets.manifest | {"replies": recorder.record()}
        book = pack({"site-packages/ladders/book.json": self.book.to_json().encode()})
        archive = {"name": f"book-{digest(book)}.zip", "bytes": len(book)}
        manifest["archives"] = manifest["archives"] | {"book": archive}
        self.shared = {
            "edition": self.edition,
            "has_board": self.has_board,
            "assets": replace(assets, manifest=manifest),
            "script": assets.scripts["student" if self.edition.student else "main"],
            "link_format": link_format(self.edition, self.book, self.has_board),
        }
        pages = {
            "index.html": render("essay.html", root="", **essay, **self.shared),
            "icon.svg": render("parts/icon.svg", has_board=self.has_board),
        }
        for name, embed in embeds.items():
            pages[f"embed/{name}.html"] = render("embed.html", root="../", **embed, **self.shared)
        made = under("assets", recorder.files | {str(archive["name"]): book})
        return self.own_files | made | {name: text.encode() for name, text in pages.items()}

    def teach_page(self) -> bytes:
        return render("teach.html", most_bytes=MAX_ZIP_BYTES, **self.shared).encode()

    def _bar(self, instead: str = "") -> Markup:
        if not self.has_board:
            return render("parts/plain-bar.html", edition=self.edition)
        return self.tags.view(
            "bar", {"shows_answers": not self.edition.student, "instead": instead}
        )

    def _embed(self, name: str, place: str, html: Markup) -> dict[str, object]:
        settings, entry = self.edition.settings, self.book.entry(name)
        figure = self.book.figure(name, settings, {}, memory_in(html))
        bar = self._bar("" if entry.sees_game else figure.own_game)
        controls = Markup()
        if entry.sources and self.book.run(entry.chapter, {}).parameters:
            each = Entry(entry.chapter, ("{{ every_control() }}",))
            controls = self.tags.live(each, self.book.write(each, settings, {}), "div")
        own = {"figure": html, "controls": controls, "bar": bar, "place": place}
        return {"title": figure.title, **own}
