"""What chapters point to: places in the page, and the author's own images and files."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from markdown_it.token import Token

from ladders.errors import GameError
from ladders.prose.sources import read_bytes, slug
from ladders.publish.archives import Files, digest
from ladders.publish.authoring.edition import Edition

_IMAGE_SOURCE = re.compile(r"""(<img\b[^>]*?\ssrc=)("[^"]*"|'[^']*'|[^\s>]+)""", re.IGNORECASE)


class References:
    """Points a chapter's links and images at the site, and gathers the files that they need."""

    def __init__(self, edition: Edition) -> None:
        self.chapters = {path.resolve(): slug(path) for path in edition.chapters}
        self.files: Files = {}

    def resolve(self, token: Token, folder: Path) -> None:
        if token.type == "image":
            token.attrs["src"] = self._image(str(token.attrs["src"]), folder)
        elif token.type == "link_open":
            token.attrs["href"] = self._link(str(token.attrs["href"]), folder)
        elif token.type in ("html_block", "html_inline") and not token.content.startswith("<!--"):
            token.content = _IMAGE_SOURCE.sub(
                lambda tag: f'{tag[1]}"{self._image(_unquoted(tag[2]), folder)}"', token.content
            )

    def _image(self, address: str, folder: Path) -> str:
        path = _beside(address, folder)
        return self._copy(path) if path else address

    def _link(self, address: str, folder: Path) -> str:
        path = _beside(address, folder)
        if path and path.suffix == ".md":
            if path.resolve() not in self.chapters:
                raise GameError(f"{path} is not a chapter of this edition.")
            return f"#{urlsplit(address).fragment or self.chapters[path.resolve()]}"
        if not path or path.suffix in ("", ".html"):  # A page is the host's, as is ../week7/.
            return address
        _, mark, fragment = address.partition("#")
        return self._copy(path) + mark + fragment

    def _copy(self, path: Path) -> str:
        content = read_bytes(path)
        # Some hosts drop names that start with a dot or an underscore.
        stem = re.sub(r"[\W_]+", "-", path.stem).strip("-") or "file"
        name = f"assets/{stem}-{digest(content)}{path.suffix.lower()}"
        self.files[name] = content
        return quote(name)


def _beside(address: str, folder: Path) -> Path | None:
    """The file that a relative address names."""
    if re.match(r"[a-z][a-z0-9+.-]*:|[/?#]|$", address, re.IGNORECASE):
        return None
    return folder / unquote(urlsplit(address).path)


def _unquoted(attribute: str) -> str:
    return unescape(attribute.strip("\"'"))
