"""Chapters: Markdown files whose figures are drawn, and whose numbers are computed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from markdown_it.token import Token
from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.publish.archives import Files
from ladders.publish.authoring.edition import Edition, is_ours, slug
from ladders.publish.authoring.markdown import markdown, mathml
from ladders.publish.authoring.references import References
from ladders.publish.authoring.sources import at, read_text, unknown
from ladders.publish.authoring.tags import BLOCKS, Tags
from ladders.views import registry
from ladders.views.facts import Facts
from ladders.views.templating import TEMPLATES

_BLOCK = re.compile(rf"\{{\{{\s*({'|'.join(BLOCKS)})\([^{{}}]*\)\s*\}}\}}")
_KNOWN = rf"({'|'.join(sorted({*BLOCKS, *Facts.names(), 'of', 'load'}))})\b(?=\s*[^\w\s,])"
"""A name that tags may use, unless it is merely the first word of a phrase or a list."""
_FIGURE = re.compile(r"""\{\{\s*figure\(\s*["']([\w-]+)""")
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
    opens: Part | None = None


def read_chapters(edition: Edition) -> tuple[list[Chapter], Files]:
    """An edition's chapters, and the files that they need. An error names the file and the line."""
    drafts = [_Draft(path) for path in edition.chapters]
    openings = {chapter: _Draft(path) for chapter, path in edition.parts.items()}
    places = [place for draft in drafts for place in draft.places()]
    # Our links mean our chapters, not an instructor's that happens to have the name of one.
    theirs = {slug(path) for path in edition.chapters if not is_ours(path)}
    our_places = [place for place in places if place not in theirs]
    tags, references = Tags(edition), References(edition)
    for draft in [*drafts, *openings.values()]:
        for line, token in draft.tokens():
            with at(draft.path, line):
                _check_formula(token)
                _check_for_stray_tag(token)
                references.resolve(token, draft.path.parent)
        draft.check_links(our_places if is_ours(draft.path) else places)
    chapters = {draft.path: draft.write(tags) for draft in drafts}
    for numeral, (path, draft) in zip(_NUMERALS, openings.items(), strict=False):
        part = Part(numeral, draft.title, draft.write(tags).html)
        chapters[path] = replace(chapters[path], opens=part)
    return list(chapters.values()), references.files


class _Draft:
    """A chapter as Markdown's tokens."""

    def __init__(self, path: Path) -> None:
        self.path = path
        tokens = markdown().parse(read_text(path))
        with at(path, 1):
            if not tokens or tokens[0].tag != "h1" or not tokens[1].content:
                raise GameError("A chapter starts with its title, as in “# My chapter”.")
            if any(part.type in ("jinja", "math_inline") for part in tokens[1].children or []):
                raise GameError("A chapter's title cannot hold a tag or a formula.")
            if slug(path) in _ID.findall(read_text(TEMPLATES / "page.html")):
                raise GameError(f"The page uses the name {quoted(slug(path))}. Rename this file.")
        words = (part for part in tokens[1].children or [] if part.type != "html_inline")
        self.title, self.body = "".join(part.content for part in words), tokens[3:]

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
                yield from (f"figure-{name}" for name in _FIGURE.findall(token.content))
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
                    html = tags.write(_as_template(token), alone=alone)
                token.children = [Token("html_inline", "", 0, content=html)]
        new = [name for name in tags.views if name in registry.FIGURES and name not in earlier]
        figures = {name: tags.views[name] for name in new}
        return Chapter(slug(self.path), self.title, Markup(_html(self.body)), figures)


def _html(tokens: list[Token]) -> str:
    return str(markdown().renderer.render(tokens, markdown().options, {}))


def _as_template(paragraph: Token) -> str:
    """A paragraph's HTML, in which only its tags are Jinja: braces in code stay as they are."""
    return "".join(
        part.content if part.type == "jinja" else _html([part]).replace("{", "&#123;")
        for part in paragraph.children or []
    )


def _check_for_stray_tag(token: Token) -> None:
    if token.type == "text" and re.search(r"\{[{%]", token.content):
        raise GameError("A tag is not closed. End {{ with }}, and {% with %}, in one paragraph.")
    if token.type == "text" and (tag := re.search(rf"\{{\s*{_KNOWN}[^{{}}]*\}}", token.content)):
        raise GameError(f"A tag needs two braces on each side, and {quoted(tag[0])} has one.")
    if token.type == "code_block" and re.search(rf"\{{%|\{{\{{\s*{_KNOWN}", token.content):
        raise GameError(
            "A tag that is indented four spaces is shown as code. Remove the spaces or, "
            "to show it, put it between lines of ```."
        )
    if token.type == "container_fold_open" and re.search(r"\{[{%]", token.info):
        raise GameError("A fold's title cannot hold a tag. Put it in the text below.")
    markup = re.sub(r"<!--.*?-->", "", token.content, flags=re.DOTALL)
    if token.type.startswith("html") and re.search(r"\{[{%]", markup):
        raise GameError("A tag cannot stand inside HTML. Leave a blank line on each side of it.")


def _check_formula(token: Token) -> None:
    """The converter lets much through, so look at what goes in and at what comes out."""
    if not token.type.startswith("math"):
        return
    latex = token.content
    if set(re.findall(r"\{\{\s*(\w+)", latex)) & Facts.names():
        raise GameError("A live value cannot stand inside a formula. Put it just after.")
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        raise GameError(f"The braces in the formula {quoted(latex.strip())} do not pair up.")
    try:
        markup = mathml(latex)
    except Exception:  # Its errors have no common base, and no messages.
        raise GameError(f"The formula {quoted(latex.strip())} is incomplete.") from None
    if command := re.search(r"<mi[^>]*>(\\[A-Za-z]+)", markup):
        raise GameError(f"A formula cannot use {quoted(command[1])}.")
