"""A chapter as Markdown's tokens, to be checked and then written out."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from markdown_it.token import Token
from markupsafe import Markup

from ladders.errors import GameError, quoted
from ladders.page.templating import TEMPLATES
from ladders.prose.sources import at, read_text, slug, unknown
from ladders.publish.authoring import mistakes
from ladders.publish.authoring.edition import is_ours
from ladders.publish.authoring.formulas import with_tags, without_tags
from ladders.publish.authoring.markdown import markdown
from ladders.publish.authoring.references import References

Writer = Callable[[str, Path, int, bool], Markup]
"""Renders a paragraph's template, given its file, its line, and whether it stands alone."""

BLOCKS = {"diagram", "figure", "guess", "plot", "question", "source"}
_BLOCK = re.compile(rf"\{{\{{\s*({'|'.join(BLOCKS)})\(.*\)\s*\}}\}}", re.DOTALL)
_PLACED = re.compile(r"""\{\{-?\s*(figure|question)\((?:.*\bname\s*=)?\s*["']([\w-]+)""", re.DOTALL)
_SET = re.compile(r"\{%-?\s*(?:set|for)\s([\w\s,]+)")
_ID = re.compile(r"""\sid=["']([^"']+)""")


def ids_in(template: str) -> list[str]:
    return _ID.findall(read_text(TEMPLATES / template))


class Draft:
    def __init__(self, path: Path) -> None:
        self.path, self.text = path, read_text(path)
        self.env: dict[str, Any] = {"docId": slug(path)}  # It keeps chapters' footnotes apart.
        self.body = markdown().parse(self.text, self.env)
        with at(path, 1):
            self.front_matter = self._take_front_matter()
            self.title = self._take_title()
            if slug(path) in ids_in("page.html"):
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

    def prepare(
        self, names: Collection[str], references: References, *, has_own_styles: bool = True
    ) -> None:
        """Check each token, and resolve it. `names` are those that the chapter has from outside."""
        known = {*names, *re.findall(r"\w+", " ".join(_SET.findall(self.text)))}
        for line, token in self.tokens():
            if token.type.startswith("math"):
                token.content, token.meta["tags"] = without_tags(token.content, known)
            with at(self.path, line):
                mistakes.check(token, has_own_styles=has_own_styles)
                references.resolve(token, self.path.parent)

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

    def write(self, write_tags: Writer) -> Markup:
        for index, (line, token) in enumerate(self.blocks()):
            if re.fullmatch("h[1-5]", token.tag):
                token.tag = f"h{max(int(token.tag[1]), 2) + 1}"  # The title is the page's h2.
            parts = token.children or [token]
            if not any(part.type == "jinja" or part.meta.get("tags") for part in parts):
                continue
            is_paragraph = bool(token.children) and self.body[index - 1].tag == "p"
            is_block = is_paragraph and len(parts) == 1 and bool(_BLOCK.fullmatch(token.content))
            with at(self.path, line):
                alone = is_block or not token.children
                html = write_tags(self._as_template(parts), self.path, line, alone)
            if is_block or (is_paragraph and not html.strip()):
                self.body[index - 1].hidden = self.body[index + 1].hidden = True
            token.type, token.children = "inline", [Token("html_inline", "", 0, content=html)]
        return Markup(self._html(self.body))

    def _html(self, tokens: list[Token]) -> str:
        return str(markdown().renderer.render(tokens, markdown().options, self.env))

    def _as_template(self, parts: list[Token]) -> str:
        """A paragraph's HTML, in which only its tags are Jinja: braces in code stay as they are."""
        return "".join(
            part.content
            if part.type == "jinja"
            else with_tags(
                self._html([part]).replace("{", "&#123;"),
                part.meta.get("tags", ()),
                keeps_latex=bool(self.env.get("keeps_latex")),
            )
            for part in parts
        )


class Fragment(Draft):
    """Markdown with no title, such as a question's, which starts on some line of a file."""

    def __init__(self, text: str, path: Path, line: int, is_inline: bool) -> None:
        self.path, self.text, self.title, self.front_matter = path, text, "", {}
        self.env = {"docId": f"line-{line}"}
        self.body = markdown().parse("\n" * (line - 1) + ("text" if is_inline else text), self.env)
        if is_inline:  # So that a choice such as “1.” or “> 5” is no list or quotation.
            opening, words, closing = self.body
            opening.hidden = closing.hidden = True
            words.children = markdown().parseInline(text)[0].children
