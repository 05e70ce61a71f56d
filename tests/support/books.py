"""What a built page's Python knows of its chapters."""

import html
import io
import json
import re
import tarfile

import zstandard

from ladders import browser
from ladders.book import Book, opened
from ladders.page.templating import TEMPLATES
from ladders.prose.models import Model
from ladders.publish.archives import read_tree


def manifest_of(site, page="index.html"):
    html = (site / page).read_text("utf-8")
    return json.loads(re.search(r'id="runtime">(.*?)</script>', html)[1])


def essay_book(site, page="index.html"):
    name = manifest_of(site, page)["archives"]["book"]["name"]
    packed = zstandard.decompress((site / "assets" / name).read_bytes())
    with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        return Book.from_json(tar.extractfile(tar.getmembers()[0]).read().decode())


def unpacked(site):
    """Every file of a site, and every file in its archives."""
    files = read_tree(site)
    for name in [name for name in files if name.endswith(".zip")]:
        content = zstandard.decompress(files.pop(name))
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            files |= {entry.name: archive.extractfile(entry).read() for entry in archive}
    return files


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", str(markup))).split())


def passages(book, query):
    """The markup of every live passage, as the page would ask for it."""
    names = [name for name, entry in book.entries.items() if not entry.kind]
    with opened(book):
        return [browser.draw(name, query, {}, {}, [])["html"] for name in names]


def prose(site, settings):
    return words(" ".join(passages(essay_book(site), settings.to_query())))


def model_names(name):
    """Those of one of the essay's models."""
    path = TEMPLATES / f"essay/models/{name}.py"
    return Model(str(path), path.read_text("utf-8")).run().names
