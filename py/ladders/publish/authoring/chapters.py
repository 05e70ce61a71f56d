"""Chapters: Markdown files whose figures are drawn, and whose numbers are computed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from markdown_it.token import Token
from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.page import registry
from ladders.page.templating import TEMPLATES
from ladders.publish.archives import Files
from ladders.publish.authoring import mistakes
from ladders.publish.authoring.edition import Edition, is_ours, slug
from ladders.publish.authoring.markdown import markdown
from ladders.publish.authoring.questions import write_questions
from ladders.publish.authoring.references import References
from ladders.publish.authoring.sources import at, read_text, unknown
from ladders.publish.authoring.tags import BLOCKS, Tags

_BLOCK = re.compile(rf"\{{\{{\s*({'|'.join(BLOCKS)})\([^{{}}]*\)\s*\}}\}}")
_PLACED = re.compile(r"""\{\{-?\s*(figure|question)\(\s*(?:name\s*=\s*)?["']([\w-]+)""")
_ENDING = Markup('<h3 class="ending" id="{}-ending">{}</h3>\n')
_NUMERALS = ("I", "II", "III", "IV", "V")
_ID = re.compile(r"""\sid=["']([^"']+)""")


@dataclass(frozen=True)
class Part:
    """The opening of a run of chapters."""

    numeral: str
    title: str
    html: Markup

    @property
    def anchor(self) -> str:
        """In capitals, which no chapter's name has."""
        return f"Part-{self.numeral}"


@dataclass(frozen=True)
class Chapter:
    slug: str
    title: str
    html: Markup
    figures: dict[str, Markup]
    topic: str = ""
    """Its subject as a textbook would name it."""
    opens: Part | None = None


def read_chapters(edition: Edition) -> tuple[list[Chapter], Files]:
    """An edition's chapters, and the files that they need. An error names the file and the line."""
    drafts = [_Draft(path) for path in edition.chapters]
    openings = {chapter: _Draft(path) for chapter, path in edition.parts.items()}
    endings = {chapter: _Draft(path) for chapter, path in edition.endings.items()}
    places = [place for draft in drafts for place in draft.places()]
    places += [f"{slug(path)}-ending" for path in endings]
    if edition.student:
        places += _ID.findall(read_text(TEMPLATES / "parts/student.html"))
    # Our links mean our chapters, not an instructor's that happens to have the name of one.
    theirs = {slug(path) for path in edition.chapters if not is_ours(path)}
    our_places = [place for place in places if place not in theirs]
    tags, references = Tags(edition), References(edition)
    has_own_styles = any(re.search("<(style|link)", draft.text) for draft in drafts)

    def checked(draft: _Draft) -> _Draft:
        for line, token in draft.tokens():
            with at(draft.path, line):
                mistakes.check(token, has_own_styles=has_own_styles)
                references.resolve(token, draft.path.parent)
        draft.check_links(our_places if is_ours(draft.path) else places)
        return draft

    def from_markdown(text: str, path: Path, line: int, is_inline: bool) -> Markup:
        return checked(_Fragment(text, path, line, is_inline)).write(tags).html

    for draft in [*drafts, *openings.values(), *endings.values()]:
        checked(draft)
    tags.offer(write_questions(edition, places, from_markdown), places)
    chapters = {draft.path: draft.write(tags) for draft in drafts}
    for path, draft in endings.items():
        ending = _ENDING.format(slug(path), draft.title) + draft.write(tags).html
        chapters[path] = replace(chapters[path], html=chapters[path].html + ending)
    for numeral, (path, draft) in zip(_NUMERALS, openings.items(), strict=False):
        part = Part(numeral, draft.title, draft.write(tags).html)
        chapters[path] = replace(chapters[path], opens=part)
    return list(chapters.values()), references.files


class _Draft:
    """A chapter as Markdown's tokens."""

    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path)
        self.env: dict[str, Any] = {"docId": slug(path)}  # It keeps chapters' footnotes apart.
        self.body = markdown().parse(self.text, self.env)
        with at(path, 1):
            self.front_matter = self._take_front_matter()
            self.title = self._take_title()
            if slug(path) in _ID.findall(read_text(TEMPLATES / "page.html")):
                raise GameError(f"The page uses the name {quoted(slug(path))}. Rename this file.")
            mistakes.check_folds(self.body, self.text.split("\n"))
            for label, place in self.env.get("footnotes", {}).get("refs", {}).items():
                if place < 0:
                    raise GameError(f"Nothing points to the footnote [^{label[1:]}].")

    def _take_front_matter(self) -> dict[str, str]:
        """Its keys that hold text. Those that mean something only to other tools are ignored."""
        if not self.body or self.body[0].type != "front_matter":
            return {}
        try:
            keys = yaml.load(self.body.pop(0).content, yaml.BaseLoader) or {}
        except yaml.YAMLError:
            keys = None
        if not isinstance(keys, dict):
            raise GameError("The front matter must be YAML, in lines such as: title: 'My chapter'")
        return {key: text for key, text in keys.items() if isinstance(text, str)}

    def _take_title(self) -> str:
        if self.body and self.body[0].tag == "h1":
            heading, self.body = self.body[1], self.body[3:]
        else:
            [heading] = markdown().parseInline(self.front_matter.get("title", ""))
        if not heading.content:
            raise GameError("A chapter starts with its title, as in “# My chapter”.")
        parts = heading.children or []
        if any(part.type.startswith(("jinja", "math", "footnote")) for part in parts):
            raise GameError("A chapter's title cannot hold a tag, a formula or a footnote.")
        for part in parts:
            mistakes.check(part, has_own_styles=True)
        return "".join(part.content for part in parts if part.type != "html_inline")

    def blocks(self) -> Iterator[tuple[int, Token]]:
        """Each block's token, with its line."""
        line = 1
        for token in self.body:
            line = token.map[0] + 1 if token.map else line
            yield line, token

    def tokens(self) -> Iterator[tuple[int, Token]]:
        """Every token, down to words and links, with its line."""
        for line, block in self.blocks():
            for part in block.children or [block]:
                yield line, part
                line += part.type.endswith("break") + part.content.count("\n")

    def places(self) -> Iterator[str]:
        """The ids in this chapter that a link may name."""
        yield slug(self.path)
        for _, token in self.tokens():
            if token.type == "jinja":
                yield from map("-".join, _PLACED.findall(token.content))
            elif token.type.startswith("html"):
                yield from _ID.findall(token.content)
            elif "id" in token.attrs:
                yield str(token.attrs["id"])

    def check_links(self, places: list[str]) -> None:
        """A link to nowhere is the author's to mend. One of ours was to a chapter left out."""
        unlinking = False
        for line, token in self.tokens():
            target = unquote(str(token.attrs.get("href", "")))
            if target.startswith("#") and target[1:] not in places:
                if not is_ours(self.path):
                    with at(self.path, line):
                        raise GameError(unknown("place in this edition", target[1:], places))
                token.hidden = unlinking = True
            elif token.type == "link_close":
                token.hidden, unlinking = unlinking, False

    def write(self, tags: Tags) -> Chapter:
        earlier = set(tags.views)
        for index, (line, token) in enumerate(self.blocks()):
            if re.fullmatch("h[1-5]", token.tag):
                token.tag = f"h{max(int(token.tag[1]), 2) + 1}"  # The title is the page's h2.
            if any(part.type == "jinja" for part in token.children or []):
                opening, closing = self.body[index - 1], self.body[index + 1]
                alone = opening.tag == "p" and bool(_BLOCK.fullmatch(token.content))
                if alone:
                    opening.hidden = closing.hidden = True
                with at(self.path, line):
                    html = tags.write(self._as_template(token), alone=alone)
                token.children = [Token("html_inline", "", 0, content=html)]
        new = [name for name in tags.views if name in registry.FIGURES and name not in earlier]
        figures = {name: tags.views[name] for name in new}
        topic = self.front_matter.get("topic", "")
        return Chapter(slug(self.path), self.title, Markup(self._html(self.body)), figures, topic)

    def _html(self, tokens: list[Token]) -> str:
        return str(markdown().renderer.render(tokens, markdown().options, self.env))

    def _as_template(self, paragraph: Token) -> str:
        """A paragraph's HTML, in which only its tags are Jinja: braces in code stay as they are."""
        return "".join(
            part.content if part.type == "jinja" else self._html([part]).replace("{", "&#123;")
            for part in paragraph.children or []
        )


class _Fragment(_Draft):
    """Markdown with no title, such as a question's, which starts on some line of a file."""

    def __init__(self, text: str, path: Path, line: int, is_inline: bool) -> None:
        self.path, self.title, self.front_matter = path, "", {}
        self.env = {"docId": f"line-{line}"}
        self.body = markdown().parse("\n" * (line - 1) + ("text" if is_inline else text), self.env)
        if is_inline:  # So that a choice such as “1.” or “> 5” is no list or quotation.
            opening, words, closing = self.body
            opening.hidden = closing.hidden = True
            words.children = markdown().parseInline(text)[0].children
